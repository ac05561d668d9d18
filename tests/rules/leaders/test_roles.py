import pytest

from rules.base.terms import Commodity, Degree, Role, Skill
from rules.derived.control_dc import control_dc
from rules.derived.leader_roles import free_roles, leader_text
from rules.embeds.leaders import leader_pages
from rules.gm.events import StartEvent
from rules.leaders.absence import MissDowntime
from rules.leaders.assignment import AssignLeader
from rules.leaders.invested_roles import InvestRole
from rules.model.leaders import Leader
from rules.model.turn import Phase
from rules.orders.allowances import leadership_left
from tests.support.checks import bonus
from tests.support.kingdoms import RULER, WARDEN, a_kingdom

ONE_OF_EACH = ("arts", "trade", "politics", "defense")  # Culture, Economy, Loyalty, Stability


def without(*roles, **fields):
    game = a_kingdom(**fields)
    for role in roles:
        game.play(AssignLeader(role))
    return game


def bonuses(game, *tags):
    return [bonus(game, skill, *tags) for skill in ONE_OF_EACH]


@pytest.mark.parametrize(
    ("role", "invested", "vacant"),
    [
        ("ruler", [0, 0, 1, 0], [-1, -1, -1, -1]),
        ("counselor", [1, 0, 0, 0], [-1, 0, 0, 0]),
        ("general", [0, 0, 0, 1], [0, 0, 0, 0]),
        ("emissary", [0, 0, 1, 0], [0, 0, -1, 0]),
        ("magister", [1, 0, 0, 0], [0, 0, 0, 0]),
        ("treasurer", [0, 1, 0, 0], [0, -1, 0, 0]),
        ("viceroy", [0, 1, 0, 0], [0, 0, 0, -1]),
        ("warden", [0, 0, 0, 1], [0, 0, 0, 0]),
    ],
)
def test_an_invested_role_helps_its_ability_and_an_empty_one_brings_only_its_penalty(role, invested, vacant):
    assert bonuses(a_kingdom(invested=[Role(role)])) == invested
    assert bonuses(without(role, invested=[Role(role)])) == vacant


def test_two_invested_roles_of_one_ability_do_not_add():
    assert bonus(a_kingdom(invested=[Role.RULER, Role.EMISSARY]), Skill.POLITICS) == 1


def test_only_the_worst_vacancy_counts_but_the_rulers_adds_to_it():
    assert bonuses(without("warden", "treasurer"), "region") == [-4, -4, -4, -4]
    assert bonuses(without("warden", "treasurer", "ruler"), "region") == [-5, -5, -5, -5]


@pytest.mark.parametrize(("turn", "unrest"), [(0, 0), (1, 3)])
def test_a_vacant_ruler_raises_the_dc_and_brings_unrest_after_the_first_turn(turn, unrest):
    game = without("ruler", turn=turn)
    game.kingdom.commodities[Commodity.FOOD] = 4
    game.next_turn(d4=3)

    assert (control_dc(game.realm), game.kingdom.unrest) == (16, unrest)


def test_a_character_who_takes_another_role_leaves_their_own():
    game = a_kingdom(players=True)
    game.play(AssignLeader("general", "Mira", 1))
    game.play(AssignLeader("emissary", "npc viceroy"))

    assert set(Role) - set(game.kingdom.leaders) == {Role.RULER, Role.VICEROY}
    assert game.kingdom.leaders[Role.GENERAL] == Leader("Mira", 1)
    assert "already vacant" in game.refusal(AssignLeader("ruler"))


def test_the_gm_can_invest_a_fifth_role():
    game = a_kingdom(invested=list(Role)[:4])
    game.play(InvestRole("warden"))

    assert len(game.kingdom.invested) == 5
    assert "already invested" in game.refusal(InvestRole("warden"))


def test_a_player_who_missed_downtime_loses_an_activity_unless_they_choose_the_vacancy():
    game = a_kingdom(players=True, invested=[Role.WARDEN])
    game.play(MissDowntime("warden"), WARDEN)
    assert (leadership_left(game.realm, Role.WARDEN), bonus(game, "defense", "region")) == (1, 1)

    game.answer("vacancy", WARDEN)

    assert (leadership_left(game.realm, Role.WARDEN), bonus(game, "defense", "region")) == (2, -3)
    assert "already paying" in game.refusal(MissDowntime("warden"), WARDEN)


def test_an_npc_who_missed_downtime_brings_the_penalty_for_one_turn():
    game = a_kingdom()
    game.end_turn()
    game.play(MissDowntime("counselor"))
    seen = []
    for _ in range(2):
        game.kingdom.commodities[Commodity.FOOD] = 4
        game.next_turn()
        seen.append(bonus(game, "arts"))

    assert seen == [-1, 0]


def test_next_months_missed_downtime_cannot_end_this_turns_vacancy_early():
    game = a_kingdom()
    game.play(MissDowntime("counselor"))
    game.kingdom.turn.phase = Phase.EVENTS

    assert "once this turn is over" in game.refusal(MissDowntime("counselor"))


def test_a_player_reports_only_their_own_missed_downtime():
    assert "or the GM can report that" in a_kingdom(players=True).refusal(MissDowntime("warden"), RULER)


def test_what_a_rest_leaves_with_a_leader_does_not_pass_to_their_successor():
    game = a_kingdom(players=True)
    game.do_at(Degree.CRITICAL_FAILURE, "rest-and-relax", RULER)
    game.play(AssignLeader("ruler", "Kesh", 3))

    assert game.kingdom.modifiers == []


@pytest.mark.parametrize(
    ("name", "about", "beside"),
    [
        ("NPC Viceroy", "NPC Viceroy", "NPC Viceroy"),
        ("New Viceroy 2", "New Viceroy 2", "New Viceroy 2"),
        ("NPC General", "NPC General, the Viceroy", "NPC General (Viceroy)"),
        ("Ada", "Ada, the Viceroy", "Ada (Viceroy)"),
    ],
)
def test_a_role_is_not_repeated_after_an_npc_who_is_named_for_it(name, about, beside):
    game = a_kingdom()
    game.kingdom.leaders[Role.VICEROY] = Leader(name)
    assert game.play(MissDowntime("viceroy")).report.title == f"{beside} missed their downtime"
    assert (
        game.play(StartEvent("public-scandal", about="viceroy")).report.changes[0].what == f"Public Scandal ({about})"
    )


def test_a_new_npc_takes_office_without_the_role_said_twice():
    result = a_kingdom().do_at(Degree.SUCCESS, "new-leadership", choice="general", name="New General")
    assert result.report.title == "New Leadership: New General"
    assert "New General takes office" in [change.what for change in result.report.changes]


def test_the_list_of_leaders_marks_an_npc_once():
    game = a_kingdom()
    game.play(AssignLeader("general", "Ada"))
    assert {"**Ruler**: NPC Ruler", "**General**: Ada (NPC)"} <= set(
        leader_pages(game.realm)[0].description.splitlines()
    )


@pytest.mark.parametrize(("name", "is_free"), [("NPC General", True), ("New General 2", True), ("General Ordo", False)])
def test_an_npc_whom_the_gm_has_named_keeps_their_role_even_with_its_title_in_their_name(name, is_free):
    game = a_kingdom()
    game.play(AssignLeader(Role.GENERAL, name))
    assert (Role.GENERAL in free_roles(game.realm), leader_text(game.realm, Role.GENERAL)) == (is_free, name)
