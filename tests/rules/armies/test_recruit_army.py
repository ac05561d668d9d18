import pytest

from rules.armies.figures import figures_of, free_slots
from rules.base.terms import Commodity, Degree, Role, Ruin, Skill
from rules.core.secrets import campaign_for_players
from rules.gm.affairs import EditGroup
from rules.gm.armies import EditArmy
from rules.gm.hexes import LoseLand
from rules.model.event_subjects import RivalSettlement
from rules.model.events import RunningEvent
from rules.upkeep.consumption import consumption_parts
from tests.support.armies import a_host, an_army, an_enemy, army_of, modifiers_of
from tests.support.checks import check_of
from tests.support.kingdoms import CAPITAL, RULER, WARDEN
from tests.support.settlements import stand

CF, F, S, CS = Degree


def recruit(game, degree=S, kind="infantry", name="First Foot", by=RULER, **order):
    return game.do_at(degree, "recruit-army", by, choice=kind, name=name, **order)


def refusal(game, kind="infantry", name="First Foot", by=RULER, **order):
    return game.refuses("recruit-army", by, choice=kind, name=name, **order)


def with_rangers_for_hire(level=5, relations=True):
    game = a_host(level, players=True)
    game.play(EditGroup("Elves", relations=relations))
    game.play(EditArmy("Rangers", "skirmishers", hex="8.8", group="Elves", figures="recruitment +2, unique Woodcraft"))
    return game


def test_cavalry_is_recruited_with_a_barracks_two_vacancies_and_the_control_penalty():
    game = stand(a_host(4, "4.0..4.9, 5.4, 5.5", players=True), "barracks", "E1")
    game.kingdom.scores["loyalty"] = 14
    del game.kingdom.leaders[Role.GENERAL], game.kingdom.leaders[Role.MAGISTER]

    check = check_of(game.do("recruit-army", RULER, choice="cavalry", name="Lancers", dice={"d20": 15}))

    found = figures_of(game.realm, army_of(game, "a1"))
    assert (check.bonus, check.dc, check.degree) == (8 + 1 - 4 - 1, 19, S)
    assert (found.statistics["ac"].total, found.statistics["melee"].total) == (21, 14)
    assert free_slots(game.realm, army_of(game, "a1")) == 1
    assert (2, "Lancers") in consumption_parts(game.realm, 2)


@pytest.mark.parametrize(("degree", "conditions"), [(CS, [{"efficient": 1}]), (S, [{}]), (F, []), (CF, [])])
def test_a_success_recruits_and_a_critical_one_makes_the_army_efficient(degree, conditions):
    game = a_host(players=True)

    recruit(game, degree)

    assert [army.conditions for army in game.campaign.forces.armies.values()] == conditions
    assert (game.kingdom.unrest, game.kingdom.rp) == (degree is CF, 99)


def test_after_a_critical_failure_nobody_recruits_until_next_turn():
    game = a_host(players=True)
    recruit(game, CF)

    assert "barred until turn 2" in refusal(game, by=WARDEN)


def test_each_leader_recruits_once_a_turn():
    game = a_host(players=True)
    recruit(game)

    assert "each leader gets one try" in refusal(game, name="Second Foot")
    assert "already an army called First Foot" in refusal(game, by=WARDEN, name="first foot")


def test_a_new_army_fills_every_slot_free_with_tactics_that_it_qualifies_for():
    game = a_host(4, players=True)
    recruit(game)
    assert {"Hold the Line", "Defensive Tactics"} <= set(game.options())
    assert not {"Merciless", "Ambush", "Overrun"} & set(game.options())

    game.answer("Hold the Line")
    assert "Hold the Line" not in game.options()
    game.answer("Toughened")

    assert (army_of(game, "a1").tactics, army_of(game, "a1").hp) == (["hold-the-line", "toughened-soldiers"], 5)
    assert not game.campaign.decisions


def test_an_innate_tactic_fills_the_first_slot():
    game = a_host(3, players=True)

    recruit(game, kind="cavalry")

    assert (army_of(game, "a1").tactics, game.campaign.decisions) == ([], [])


@pytest.mark.parametrize(("kind", "level"), [("cavalry", 3), ("skirmishers", 5), ("siege", 7)])
def test_no_army_is_recruited_below_its_lowest_level(kind, level):
    assert f"from level {level}" in refusal(a_host(level - 1, players=True), kind)


def test_a_basic_army_appears_in_any_of_the_kingdoms_settlements_but_no_freehold():
    game = a_host(1, "4.5", players=True).settle("4.5", "Elmford").settle("7.7", "Farwater", freehold=True)
    assert "is a freehold" in refusal(game, settlement="Farwater")

    recruit(game, settlement="Elmford")

    assert army_of(game, "a1").hex == "4.5"


def test_with_no_settlement_armies_still_eat_but_none_is_raised():
    game = a_host(players=True)
    an_army(game, "Old Guard")

    game.play(LoseLand(CAPITAL))

    assert consumption_parts(game.realm, 2) == [(1, "Old Guard")]
    assert "the kingdom has none" in refusal(game)


def test_neither_settlement_of_a_failed_feud_recruits():
    game = a_host(1, "4.5, 4.6", players=True).settle("4.5", "Elmford").settle("4.6", "Ashby")
    game.kingdom.events.running.append(RunningEvent("e1", "feud", 1, CAPITAL, RivalSettlement("4.5"), last=F))
    assert "Feud" in refusal(game, settlement="Oakhold")
    assert "Feud" in refusal(game, settlement="Elmford")

    recruit(game)

    assert army_of(game, "a1").hex == "4.6"


def test_a_specialized_army_is_won_with_statecraft_and_appears_where_it_was_met_with_no_bonus_from_home():
    game = stand(with_rangers_for_hire(), "barracks", "E1")

    result = recruit(game, kind="Rangers", name="Rangers")

    assert (check_of(result).skill, check_of(result).dc, check_of(result).bonus) == (Skill.STATECRAFT, 22, 7)
    assert (army_of(game, "a1").hex, game.campaign.forces.for_hire, game.campaign.decisions) == ("8.8", {}, [])


@pytest.mark.parametrize("relations", [False, True])
def test_a_specialized_army_is_unknown_until_there_are_relations_and_its_hex_is_explored(relations):
    game = with_rangers_for_hire(relations=relations).describe("8.8", explored=not relations)

    assert "Rangers" not in refusal(game, "a1")
    assert not campaign_for_players(game.campaign).forces.for_hire


def test_each_group_gives_one_army_at_most():
    game = with_rangers_for_hire()
    recruit(game, kind="Rangers", name="Rangers")
    game.play(EditArmy("Wardens", hex="8.8", group="Elves"))

    assert "one army at most" in refusal(game, "Wardens", by=WARDEN)


def test_a_specialized_army_learns_more_only_once_it_has_gained_a_level():
    game = with_rangers_for_hire()
    recruit(game, kind="Rangers", name="Rangers")
    assert "gained a level" in game.refuses("train-army", choice="keen-eyed")

    game.kingdom.level += 1
    game.do_at(S, "train-army", choice="keen-eyed")

    assert army_of(game, "a1").tactics == ["keen-eyed"]


def test_the_rulers_palace_helps_recruiting():
    game = stand(a_host(15, players=True), "palace", "E1+E2+E3+E4")

    assert modifiers_of(recruit(game))["the Ruler's Palace"] == 3


def test_a_rested_leader_recruits_better():
    game = a_host(players=True)
    game.do_at(CS, "rest-and-relax", RULER)

    assert check_of(recruit(game)).bonus == 3 + 2


def test_the_first_basic_and_specialized_armies_are_milestones_at_the_brisk_pace():
    game = with_rangers_for_hire().house_rules('settings.pace = "brisk"')
    before = game.kingdom.xp

    recruit(game)
    assert game.kingdom.xp == before + 40
    recruit(game, kind="Rangers", name="Rangers", by=WARDEN)
    assert game.kingdom.xp == before + 100


def test_war_as_story_has_no_armies_and_a_turn_at_war_starts_with_unrest_and_ruin():
    game = a_host(players=True).house_rules("variants.war_as_story = true")
    game.kingdom.commodities[Commodity.FOOD], game.kingdom.affairs.at_war = 4, True
    assert "war as story" in refusal(game)

    game.next_turn(d6=4)
    game.answer("Crime")

    assert (game.kingdom.unrest, game.kingdom.ruins[Ruin.CRIME].points) == (4 + 1, 1)


def test_a_new_army_cannot_take_the_name_of_a_seen_enemy_and_an_unseen_one_is_not_given_away():
    game = a_host(players=True)
    an_enemy(game, "Raiders", hex="4.5")
    an_enemy(game, "Wolves", hex="9.9", seen=False)

    assert "already an army called Raiders" in game.refuses("recruit-army", RULER, choice="infantry", name="raiders")
    game.do_at(S, "recruit-army", RULER, choice="infantry", name="Wolves")
    assert army_of(game, "a3").name == "Wolves"
