import pytest

from rules.base.terms import Degree, Rank, Role, Skill, Step
from rules.gm.allowances_and_lockouts import ChangeAllowance, LockOut
from rules.model.settlements import Building
from rules.model.turn import Attempt
from rules.orders.allowances import civic_left, leadership_left, region_left
from tests.support.kingdoms import RULER, STRANGER, WARDEN, a_kingdom

TOWN_HALL = Building("town-hall", ("E1", "E2"))


def roll_of(result):
    return next(change.check for change in result.report.changes if change.check)


def test_each_player_leader_has_two_leadership_activities_of_their_own():
    game = a_kingdom(players=True)
    game.do("provide-care", RULER)
    game.do("rest-and-relax", RULER)

    assert "no Leadership activities left" in game.refuses("quell-unrest", RULER)
    assert leadership_left(game.realm, Role.WARDEN) == 2
    game.next_turn()
    assert leadership_left(game.realm, Role.RULER) == 2


@pytest.mark.parametrize(("hex_id", "left"), [("4.4", 3), ("4.5", 2)])
def test_a_town_hall_gives_a_third_only_in_the_capital(hex_id, left):
    game = a_kingdom("4.5", players=True).settle(hex_id, "Seat", buildings=[TOWN_HALL])

    assert leadership_left(game.realm, Role.RULER) == left


def test_no_leader_repeats_an_activity_but_another_may_take_it():
    game = a_kingdom(players=True)
    game.do("provide-care", RULER)

    assert "each leader gets one try" in game.refuses("provide-care", RULER)
    game.do("provide-care", WARDEN)
    assert leadership_left(game.realm, Role.WARDEN) == 1


def test_npc_leaders_and_strangers_take_no_leadership_activities():
    game = a_kingdom(players=True)

    assert "NPC leaders take no activities" in game.refuses("provide-care", leader="general")
    assert "Only the players" in game.refuses("provide-care", STRANGER)


def test_the_gm_acts_for_an_absent_player_from_that_leaders_allowance():
    game = a_kingdom(players=True)

    assert "Whose Leadership activity" in game.refuses("provide-care")
    game.do("provide-care", leader="warden")
    assert [leadership_left(game.realm, role) for role in (Role.RULER, Role.WARDEN)] == [2, 1]


@pytest.mark.parametrize("activity", ["quell-unrest", "create-a-masterpiece"])
def test_some_activities_come_once_a_turn_for_the_whole_kingdom(activity):
    game = a_kingdom(players=True, ranks={Skill.ARTS: Rank.TRAINED})
    game.do(activity, RULER)

    assert "this turn's only attempt" in game.refuses(activity, WARDEN)


def test_the_party_shares_three_region_activities():
    game = a_kingdom(players=True)
    for actor in (RULER, WARDEN, RULER):
        game.do("harvest-crops", actor)

    assert "all of this turn's Region activities" in game.refuses("gather-livestock", WARDEN)
    game.play(ChangeAllowance("region", 1))
    assert region_left(game.realm) == 1


def test_each_settlement_has_one_civic_activity_and_a_spare_goes_to_whichever_takes_it():
    game = a_kingdom("4.5").settle("4.5", "Ford")
    attempts, build = game.kingdom.turn.attempts, Attempt("build-structure", Step.CIVIC, hex="4.4")

    def left():
        return civic_left(game.realm, "4.4"), civic_left(game.realm, "4.5")

    attempts.append(build)
    assert left() == (0, 1)
    game.kingdom.turn.extra[Step.CIVIC] = 1
    assert left() == (1, 2)
    attempts.append(build)
    assert left() == (0, 1)


def test_each_commerce_step_allows_one_activity():
    game = a_kingdom()
    game.do("improve-lifestyle")

    assert "Improve Lifestyle has used this one" in game.refuses("tap-treasury")
    game.play(ChangeAllowance("commerce", 1))
    game.do("tap-treasury")
    assert "allows one activity" in game.refuses("improve-lifestyle")


def test_the_steps_come_in_any_order_unless_the_table_plays_strictly():
    free, strict = a_kingdom(), a_kingdom().house_rules("[settings]\nstrict_order = true")
    for game in (free, strict):
        game.do("harvest-crops")

    assert free.do("improve-lifestyle").report.title == "Improve Lifestyle"
    assert "strict order" in strict.refuses("improve-lifestyle")
    assert strict.do("gather-livestock").report.title == "Gather Livestock"


def test_anarchy_allows_only_quell_unrest_and_one_degree_worse():
    game = a_kingdom(players=True, unrest=20)

    assert "Only Quell Unrest" in game.refuses("provide-care", RULER)
    assert roll_of(game.do("quell-unrest", RULER, dice={"d20": 19})).degree is Degree.FAILURE


def test_relocating_the_capital_takes_every_leadership_activity():
    def ready():
        game = a_kingdom("4.5", players=True, ranks={Skill.INDUSTRY: Rank.TRAINED})
        return game.settle("4.5", "Seat", buildings=[TOWN_HALL])

    moved, late = ready(), ready()
    assert roll_of(moved.do_at(Degree.SUCCESS, "relocate-capital", RULER)).dc == 19
    assert "no Leadership activities left" in moved.refuses("provide-care", WARDEN)

    late.do("provide-care", WARDEN)
    assert "one is spent" in late.refuses("relocate-capital", RULER)


@pytest.mark.parametrize("leader", ["", "warden"])
def test_the_gm_can_give_leadership_activities_after_the_capital_has_moved(leader):
    game = a_kingdom("4.5", players=True, ranks={Skill.INDUSTRY: Rank.TRAINED})
    game.settle("4.5", "Seat", buildings=[TOWN_HALL]).do_at(Degree.SUCCESS, "relocate-capital", RULER)

    game.play(ChangeAllowance("leadership", 1, leader))
    game.do("provide-care", WARDEN)

    assert "no Leadership activities left" in game.refuses("rest-and-relax", WARDEN)


def test_a_lock_out_made_between_turns_names_the_turn_that_it_bars():
    game = a_kingdom()
    game.end_turn()

    assert "barred through turn 2" in game.play(LockOut("harvest-crops", 0)).explained()[0]
    game.next_turn()
    assert "barred until turn 3" in game.refuses("harvest-crops")


def test_no_activity_is_taken_between_turns():
    game = a_kingdom()
    game.end_turn()

    assert "No turn is open" in game.refuses("harvest-crops")


def a_forest_kingdom():
    return a_kingdom("4.5, 4.6").describe("4.5, 4.6", terrain="forest")


def test_favored_land_gives_two_activities_in_one_hex_for_one_allowance_both_at_minus_two():
    game = a_forest_kingdom()

    first = game.do("build-roads", hex="4.5", favored_land=True)
    second = game.do("fortify-hex", hex="4.5")

    assert (roll_of(first).bonus, roll_of(second).bonus, region_left(game.realm)) == (-2, -2, 2)
    assert "used Favored Land this turn" in game.refuses("build-roads", hex="4.6", favored_land=True)
    assert roll_of(game.do("build-roads", hex="4.6")).bonus == 0


def test_the_second_of_a_favored_pair_is_open_when_no_other_region_activity_is():
    game = a_forest_kingdom()
    game.do("harvest-crops")
    game.do("harvest-crops")
    game.do("build-roads", hex="4.5", favored_land=True)

    assert "all of this turn's Region" in game.refuses("fortify-hex", hex="4.6")
    assert roll_of(game.do("harvest-crops", favored_land=True)).bonus == -2


def test_favored_land_needs_the_heartlands_terrain_and_a_region_activity():
    game = a_forest_kingdom()

    assert "heartland" in game.refuses("build-roads", hex="4.4", favored_land=True)
    assert "for Region activities" in game.refuses("improve-lifestyle", favored_land=True)


def test_an_activity_with_no_hex_of_its_own_finishes_a_favored_pair_unasked():
    game = a_forest_kingdom()
    game.do("build-roads", hex="4.5", favored_land=True)

    assert (roll_of(game.do("harvest-crops")).bonus, region_left(game.realm)) == (-2, 2)


def test_a_favored_pair_begun_outside_the_kingdom_isnt_finished_by_work_at_home():
    game = a_forest_kingdom().describe("4.7", terrain="forest")
    game.do("clear-hex", hex="4.7", favored_land=True)

    assert (roll_of(game.do("harvest-crops")).bonus, region_left(game.realm)) == (0, 1)
