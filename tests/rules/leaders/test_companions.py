"""A member who plays two leaders, and an NPC whom the GM gives something to do."""

import pytest

from rules.advice.steward import Steward
from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Degree, Role
from rules.core.actor import Actor, roles_of
from rules.core.decisions import may_answer
from rules.core.game import Context
from rules.gm.allowances_and_lockouts import ChangeAllowance
from rules.gm.checks import CallForCheck
from rules.gm.modifiers import ImposeModifier
from rules.leaders.absence import MissDowntime
from rules.leaders.assignment import AssignLeader
from rules.model.leaders import Leader
from rules.model.orders import Order
from rules.orders.allowances import allowances_text, leadership_left
from rules.orders.guidance import guide
from rules.turn.mark_done import MarkDone
from tests.support.kingdoms import GM, RULER, WARDEN, a_kingdom, fixed_dice

LINZI = Leader("Linzi", 1, companion=True)


def with_linzi(player=1):
    """The Counselor is Linzi: the companion of the Ruler's player or, with no player, an NPC."""
    game = a_kingdom(players=True, unrest=3)
    game.kingdom.leaders[Role.COUNSELOR] = Leader("Linzi", player, companion=bool(player))
    return game


def who_took(game, activity, by=RULER, **order):
    game.do(activity, by, dice={"d20": 15}, **order)
    return game.kingdom.turn.attempts[-1].leader


def bonus_of(result):
    check = next(change.check for change in result.report.changes if change.check)
    return check.total - check.die


def test_a_seated_member_isnt_given_another_role_until_the_gm_says_how():
    game = a_kingdom(players=True)

    assert "Do they move" in game.refusal(AssignLeader("general", seat=1, companion=None))

    game.play(AssignLeader("general", "Amiri", 1, companion=True))
    assert roles_of(game.realm, RULER) == [Role.RULER, Role.GENERAL]


def test_moving_takes_the_members_own_character_and_leaves_their_companion():
    game = with_linzi()

    game.play(AssignLeader("treasurer", seat=1, companion=False))

    assert roles_of(game.realm, RULER) == [Role.TREASURER, Role.COUNSELOR]
    assert Role.RULER not in game.kingdom.leaders


def test_naming_a_members_companion_moves_only_the_companion():
    game = with_linzi()

    game.play(AssignLeader("general", "Linzi", 1, companion=None))

    assert roles_of(game.realm, RULER) == [Role.RULER, Role.GENERAL]
    assert Role.COUNSELOR not in game.kingdom.leaders


@pytest.mark.parametrize("companion", [None, True])
def test_a_members_own_role_is_only_renamed(companion):
    game = with_linzi()

    game.play(AssignLeader("ruler", "Amiri", 1, companion=companion))

    assert game.kingdom.leaders[Role.RULER] == Leader("Amiri", 1)


def test_an_unnamed_companion_is_the_npc_in_the_role_or_gets_a_name_of_their_own():
    game = with_linzi(None)

    for role in ("counselor", "general", "viceroy"):
        game.play(AssignLeader(role, seat=1, companion=True))

    names = [game.kingdom.leaders[role].name for role in roles_of(game.realm, RULER)[1:]]
    assert names == ["Linzi", "Ruler's character's companion", "Ruler's character's companion 2"]


@pytest.mark.parametrize("seat", [None, 2])
def test_the_gm_is_warned_before_a_companions_name_takes_them_from_their_player(seat):
    with pytest.raises(NeedsConfirmation, match="would lose them"):
        with_linzi().play(AssignLeader("general", "Linzi", seat, companion=bool(seat)), confirm=False)


@pytest.mark.parametrize("assignment", [AssignLeader("counselor", seat=1), AssignLeader("ruler", "Linzi", 1)])
def test_the_gm_is_warned_before_one_of_a_members_leaders_displaces_the_other(assignment):
    assert "one leader fewer" in with_linzi().refusal(assignment)


def test_each_character_has_their_own_activities_and_may_take_the_same_one():
    game = with_linzi()

    takers = [who_took(game, it) for it in ("celebrate-holiday", "celebrate-holiday", "creative-solution")]

    assert takers == [Role.RULER, Role.COUNSELOR, Role.RULER]
    assert "0 Leadership as Ruler · 1 Leadership as Counselor" in allowances_text(game.realm, RULER)
    assert who_took(game, "creative-solution") is Role.COUNSELOR
    assert "no Leadership activities left" in game.refuses("provide-care", RULER)


@pytest.mark.parametrize(("activity", "order"), [("celebrate-holiday", {}), ("claim-hex", {"hex": "4.5"})])
def test_the_leader_who_rolls_it_best_acts_unless_the_member_names_another(activity, order):
    for named, taker in (("", Role.COUNSELOR), ("ruler", Role.RULER), ("Ruler's character", Role.RULER)):
        game = with_linzi()
        game.play(ImposeModifier(2, "Linzi"))

        assert who_took(game, activity, leader=named, **order) is taker


def test_a_member_who_covers_spends_their_own_activities_first():
    game = with_linzi()
    game.play(ImposeModifier(2, "Linzi"))

    assert who_took(game, "celebrate-holiday", Actor("Cover", seats=(2, 1))) is Role.WARDEN


def test_the_menus_offer_the_choice_of_leader_only_to_a_member_with_two():
    realm, order = with_linzi().realm, Order("celebrate-holiday")

    assert [question.blank for question in guide(realm, RULER, order).optional] == ["leader"]
    assert guide(realm, WARDEN, order).is_settled


def test_one_characters_missed_downtime_is_their_own():
    game = with_linzi()

    game.play(MissDowntime("counselor"), RULER)

    assert [leadership_left(game.realm, role) for role in roles_of(game.realm, RULER)] == [2, 1]
    assert [may_answer(game.realm, actor, game.campaign.decisions[0]) for actor in (RULER, WARDEN)] == [True, False]


def test_done_covers_both():
    game = with_linzi()

    game.play(MarkDone(), RULER)

    assert game.kingdom.turn.done == [Role.RULER, Role.COUNSELOR]


def test_new_leadership_moves_a_companion_with_what_they_have_spent():
    game = with_linzi()
    who_took(game, "celebrate-holiday", leader="Linzi")

    game.do_at(Degree.SUCCESS, "new-leadership", RULER, choice="general", name="Linzi")

    assert game.kingdom.leaders[Role.GENERAL] == LINZI
    assert [leadership_left(game.realm, role) for role in roles_of(game.realm, RULER)] == [2, 1]


def test_another_player_moves_a_companion_only_with_one_consent_from_their_player():
    game = with_linzi()
    game.do("new-leadership", WARDEN, choice="general", name="Linzi")

    game.answer("Agree", RULER, d20=18)

    assert roles_of(game.realm, RULER) == [Role.RULER, Role.GENERAL]
    assert game.kingdom.leaders[Role.GENERAL] == LINZI


@pytest.mark.parametrize(
    ("role", "name", "warning"), [("general", "me", "leave that role vacant"), ("ruler", "Linzi", "one leader fewer")]
)
def test_new_leadership_warns_a_player_who_would_lose_a_role(role, name, warning):
    assert warning in with_linzi().refuses("new-leadership", RULER, choice=role, name=name)


@pytest.mark.parametrize("actor", [RULER, GM])
def test_the_steward_plays_both_and_each_only_their_allowance(actor):
    game = with_linzi()
    game.kingdom.unrest = 9
    steward = Steward(game.campaign, fixed_dice(d20=15), Context(actor, 1))

    list(steward.finish_turn())

    turn = steward.realm.kingdom.turn
    for role in (Role.RULER, Role.COUNSELOR):
        assert role in turn.done
        assert leadership_left(steward.realm, role) in (0, 1)


@pytest.mark.parametrize("named", ["Linzi", "counselor", "Linzi (Counselor)", "linz"])
def test_an_npc_takes_just_the_activities_that_the_gm_gives_them_with_their_own_modifier(named):
    game = with_linzi(None)
    assert "NPC leaders take no activities" in game.refuses("celebrate-holiday", leader=named)
    game.play(ChangeAllowance("leadership", 1))  # for each player's leader, and no NPC
    game.play(ChangeAllowance("leadership", 1, named))
    game.play(ImposeModifier(3, named))
    assert "Only the GM can act for Linzi" in game.refuses("celebrate-holiday", RULER, leader=named)

    assert bonus_of(game.do("celebrate-holiday", leader=named)) == bonus_of(game.do("celebrate-holiday", RULER)) + 3

    assert "no Leadership activities left" in game.refuses("creative-solution", leader=named)


def test_an_npcs_activity_lapses_with_the_turn_and_nobody_waits_for_it():
    game = with_linzi(None)
    game.play(ChangeAllowance("leadership", 1, "Linzi"))
    game.play(MarkDone(), WARDEN)
    assert game.play(MarkDone(), RULER).report.follow_ups

    game.next_turn()

    assert "NPC leaders take no activities" in game.refuses("celebrate-holiday", leader="Linzi")


def test_an_npc_cant_lose_an_activity_that_they_never_had_and_an_empty_role_gets_none():
    game = with_linzi(None)
    game.play(AssignLeader("general"))

    assert "no more can be taken away" in game.refusal(ChangeAllowance("leadership", -1, "Linzi"))
    assert "Nobody is the General" in game.refusal(ChangeAllowance("leadership", 1, "general"))


def test_any_player_rolls_a_check_that_is_called_for_an_npc_with_only_the_npcs_modifiers():
    game = with_linzi(None)
    game.play(ImposeModifier(3, "Linzi", "status"))
    game.play(ImposeModifier(1, "Warden"))
    game.play(CallForCheck("arts", leader="Linzi"))

    assert bonus_of(game.answer("Roll", WARDEN)) == 3 - 1  # Unrest takes 1
