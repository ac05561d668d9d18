import pytest

from rules.base.terms import Commodity, Degree, Role, Skill
from rules.core.decisions import Answer
from rules.derived.leader_roles import vacant_roles
from rules.leaders.absence import MissDowntime
from rules.leaders.assignment import AssignLeader
from rules.model.leaders import Leader
from rules.model.orders import Order
from rules.orders.allowances import leadership_left
from rules.orders.legal_options import legal_options
from tests.support.checks import bonus, check_of, follow_up
from tests.support.kingdoms import RULER, WARDEN, a_kingdom

FOUR = [Role.RULER, Role.COUNSELOR, Role.GENERAL, Role.EMISSARY]


def warden_turns_general(degree):
    game = a_kingdom(players=True, invested=list(FOUR))
    return game, game.do_at(degree, "new-leadership", WARDEN, choice="general", name="me")


def next_turn(game):
    game.kingdom.commodities[Commodity.FOOD] = 4
    return game.next_turn()


@pytest.mark.parametrize(
    ("degree", "own_checks", "unrest", "vacant"),
    [
        (Degree.CRITICAL_SUCCESS, 1, 0, [Role.WARDEN]),
        (Degree.SUCCESS, 0, 0, [Role.WARDEN]),
        (Degree.FAILURE, -1, 0, [Role.WARDEN]),
        (Degree.CRITICAL_FAILURE, 0, 1, [Role.GENERAL, Role.WARDEN]),
    ],
)
def test_each_degree_of_new_leadership(degree, own_checks, unrest, vacant):
    game, result = warden_turns_general(degree)
    others = bonus(game, "trade", "leader:ruler", "leadership")

    assert game.kingdom.leaders[Role.GENERAL].player == 2
    assert bonus(game, "trade", "leader:general", "leadership") - others == own_checks
    assert (game.kingdom.unrest, vacant_roles(game.realm)) == (unrest, vacant)
    assert leadership_left(game.realm, Role.GENERAL) == 2
    assert bool(result.report.follow_ups) is (degree is not Degree.CRITICAL_FAILURE)


@pytest.mark.parametrize(("degree", "unrest"), list(zip(Degree, (2, 1, 1, 0), strict=True)))
def test_a_new_ruler_is_harder_to_seat_and_brings_unrest(degree, unrest):
    game = a_kingdom()
    game.kingdom.scores["loyalty"] = 18

    check = check_of(game.do_at(degree, "new-leadership", choice="ruler", name="Kesh"))

    assert (check.skill, check.bonus, game.kingdom.unrest) == (Skill.POLITICS, 4 + 2 - 4, unrest)


@pytest.mark.parametrize(
    ("role", "skill"),
    [
        *(("emissary", "intrigue"), ("treasurer", "intrigue"), ("counselor", "politics")),
        *(("magister", "statecraft"), ("viceroy", "statecraft"), ("general", "warfare"), ("warden", "warfare")),
    ],
)
def test_the_skill_that_suits_the_role_gets_plus_2(role, skill):
    check = check_of(a_kingdom().do("new-leadership", choice=role, name="Kesh"))

    assert (check.skill, check.bonus) == (skill, 2)


def test_acclaim_lasts_through_the_next_turn():
    game, _ = warden_turns_general(Degree.CRITICAL_SUCCESS)
    seen = []
    for _ in range(2):
        next_turn(game)
        seen.append(bonus(game, "trade", "leader:general"))

    assert seen == [1, 0]


@pytest.mark.parametrize(
    ("die", "on_probation", "rejected"), [(20, False, False), (13, False, False), (12, True, False), (3, False, True)]
)
def test_probation_can_be_rolled_off_from_the_end_of_the_next_turn(die, on_probation, rejected):
    game, _ = warden_turns_general(Degree.FAILURE)
    assert bonus(game, "trade", "leader:general", "commerce") == 0
    assert game.end_turn().asked == []
    next_turn(game)
    game.end_turn()

    game.answer("Roll", WARDEN, d20=die)

    general = game.kingdom.leaders[Role.GENERAL]
    assert (general.probation_since is not None, general.rejected) == (on_probation, rejected)
    assert game.kingdom.unrest == rejected


@pytest.mark.parametrize(("answer", "name"), [("again", "Warden's character"), ("A new NPC", "New General")])
def test_a_rejection_must_be_followed_by_a_new_attempt_as_the_next_turn_starts(answer, name):
    game, _ = warden_turns_general(Degree.CRITICAL_FAILURE)
    assert "one attempt" in game.refuses("new-leadership", choice="general", name="Kesh")
    next_turn(game)

    assert game.answer(answer, WARDEN, d20=15).report.degree is Degree.SUCCESS
    assert (game.kingdom.leaders[Role.GENERAL].name, vacant_roles(game.realm)) == (name, [Role.WARDEN])


def test_between_turns_only_an_empty_role_can_be_filled():
    game = a_kingdom()
    game.end_turn()
    assert "only fill an empty role" in game.refuses("new-leadership", choice="warden", name="Kesh")

    game.play(AssignLeader("warden"))
    result = game.do_at(Degree.SUCCESS, "new-leadership", choice="warden", name="Kesh")

    assert (game.kingdom.leaders[Role.WARDEN], result.report.footer) == (Leader("Kesh"), "")


@pytest.mark.parametrize(("answer", "warden"), [("Agree", "Kesh"), ("Decline", "Warden's character")])
def test_another_player_is_displaced_only_if_they_agree(answer, warden):
    game = a_kingdom(players=True)
    (asked,) = game.do("new-leadership", RULER, choice="warden", name="Kesh").asked
    assert "for the Warden" in game.refusal(Answer(asked.number, "yes"), RULER)

    game.answer(answer, WARDEN, d20=15)

    assert game.kingdom.leaders[Role.WARDEN].name == warden


def test_another_players_character_is_moved_only_if_they_agree():
    game = a_kingdom(players=True)

    result = game.do("new-leadership", RULER, choice="general", name="Warden's character")

    assert ([asked.role for asked in result.asked], result.report.degree) == ([Role.WARDEN], None)
    assert game.kingdom.leaders[Role.GENERAL].player is None


def test_a_leader_who_is_out_of_action_can_be_replaced_but_cannot_take_another_role():
    game = a_kingdom()
    game.kingdom.leaders[Role.WARDEN].absent_through = 2
    assert "no role until turn 3" in game.refuses("new-leadership", choice="general", name="NPC Warden")

    game.do_at(Degree.SUCCESS, "new-leadership", choice="warden", name="Kesh")

    assert vacant_roles(game.realm) == []


def test_a_new_npc_is_never_taken_for_one_who_is_out_of_action():
    game = a_kingdom()
    game.kingdom.leaders[Role.WARDEN] = Leader("New Warden", absent_through=2)
    game.do_at(Degree.CRITICAL_FAILURE, "new-leadership", choice="warden", name="Kesh")
    next_turn(game)
    game.answer("A new NPC", d20=18)

    assert (game.kingdom.leaders[Role.WARDEN].name, vacant_roles(game.realm)) == ("New Warden 2", [])


def test_a_leader_who_is_out_of_action_cannot_come_back_early_by_being_replaced():
    game = a_kingdom()
    game.kingdom.leaders[Role.WARDEN].absent_through = 2
    game.do_at(Degree.SUCCESS, "new-leadership", choice="warden", name="Kesh")
    assert "no role until turn 3" in game.refuses("new-leadership", choice="general", name="NPC Warden")

    next_turn(game)
    next_turn(game)
    game.do_at(Degree.SUCCESS, "new-leadership", choice="general", name="NPC Warden")

    assert (vacant_roles(game.realm), game.kingdom.former_leaders) == ([], [])


@pytest.mark.parametrize(
    ("cost", "left", "vacant"), [("activity", 1, [Role.WARDEN]), ("vacancy", 2, [Role.GENERAL, Role.WARDEN])]
)
def test_missed_downtime_follows_a_leader_into_a_new_role(cost, left, vacant):
    game = a_kingdom(players=True)
    game.play(MissDowntime("warden"), WARDEN)
    game.answer(cost, WARDEN)

    game.do_at(Degree.SUCCESS, "new-leadership", WARDEN, choice="general", name="me")

    assert (leadership_left(game.realm, Role.GENERAL), vacant_roles(game.realm)) == (left, vacant)


def test_an_appointment_lets_the_invested_roles_be_picked_anew_once():
    game, result = warden_turns_general(Degree.FAILURE)
    game.play(follow_up(result, "invested"), WARDEN)
    game.answer("Treasurer for Emissary", WARDEN)
    game.answer("Keep these", WARDEN)

    assert game.kingdom.invested == [*FOUR[:3], Role.TREASURER]
    assert "allowed once" in game.refusal(follow_up(result, "invested"), WARDEN)


@pytest.mark.parametrize("degree", Degree)
def test_roles_can_be_reinvested_with_no_appointment_on_anything_but_a_critical_failure(degree):
    game = a_kingdom(invested=list(FOUR))

    result = game.do_at(degree, "new-leadership", choice="invest")

    assert bool(result.asked) is (degree is not Degree.CRITICAL_FAILURE)
    assert game.kingdom.leaders == a_kingdom().kingdom.leaders


def test_the_list_of_roles_calls_only_an_empty_one_vacant():
    game = a_kingdom(players=True)
    leaders = game.kingdom.leaders
    del leaders[Role.COUNSELOR]
    leaders[Role.GENERAL] = Leader("Ada", absent_through=2)
    leaders[Role.EMISSARY] = Leader("Bel", idle_in=1)
    leaders[Role.MAGISTER] = Leader("Cal", rejected=True)
    leaders[Role.TREASURER] = Leader("Dov", absent_through=0)

    assert [option.hint for option, _ in legal_options(game.realm, RULER, Order("new-leadership"), "choice")][:5] == [
        "vacant",
        "replaces Ada, who is away through turn 2",
        "replaces Bel, who missed their downtime",
        "replaces Cal, whom the people rejected",
        "replaces Dov",
    ]
