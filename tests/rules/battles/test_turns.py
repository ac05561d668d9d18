"""Conditions, rout checks, and how a battle ends."""

import pytest

from rules.base.terms import Degree
from rules.battles.figures import armor_class, maneuver_dc, morale_dc, value_of
from rules.model.armies import ArmyProfile, Garrison
from rules.model.battles import Outcome, Setup
from tests.support.battles import Field, ours, theirs

CF, F, S, CS = Degree


def test_each_army_has_three_actions_in_order_and_the_defeated_have_none():
    field = Field(ours(), ours("Fallen"), theirs())
    field["Fallen"].hp = 0
    for _ in range(3):
        assert field.up == "Foot"
        field.get(F, "guard", "Foe")
    assert (field.up, field.battle.round) == ("Foe", 1)
    field.end()
    assert (field.up, field.battle.round) == ("Foot", 2)


@pytest.mark.parametrize(("die", "shaken", "routed"), [(10, 0, False), (9, 1, False), (1, 0, True)])
def test_a_rout_check_is_against_the_best_morale_among_the_enemy(die, shaken, routed):
    field = Field(ours(hp=2), ours("Ally"), theirs("Horse", "cavalry"), theirs(), level=3)
    (rolled,) = field.end(4, d20=die)
    assert (rolled.bonus, rolled.dc, field["Foot"].shaken, field["Foot"].routed) == (12, 22, shaken, routed)


def test_a_critical_rout_check_is_the_last():
    field = Field(ours(hp=2), theirs())
    field.end(2, d20=20)
    assert field.end(2) == []


def test_the_fearless_and_the_defeated_make_no_rout_check_and_the_defeated_set_no_dc():
    field = Field(
        ours(hp=2), ours("Dead men", hp=1, profile=ArmyProfile(fearless=True)), theirs("Horse", "cavalry"), theirs()
    )
    field["Foe"].hp = 0
    assert [rolled.dc for rolled in field.end(3, d20=10)] == [14]


def test_rout_dcs_are_fixed_before_any_is_rolled_and_both_sides_can_break():
    field = Field(ours(hp=2), theirs(hp=2))
    assert [rolled.dc for rolled in field.end(2, d20=[1, 1])] == [20, 20]
    assert field.battle.outcome is Outcome.DRAW


def test_a_taunt_lasts_through_the_rout_check_and_a_rise_moves_every_value():
    field = Field(ours("Foot", "infantry", "focused-devotion"), ours("Ally"), theirs(hp=2))
    field.get(CS, "taunt", "Foe")
    assert field.end(3, d20=11)[0].bonus == 8
    assert value_of(field["Foe"], "shaken") == 1


@pytest.mark.parametrize(("die", "shaken"), [(11, 3), (10, 4)])
def test_damage_can_shake_a_shaken_army_further_and_4_routs_it(die, shaken):
    field = Field(ours(), theirs(conditions={"shaken": 3})).engage("Foot", "Foe")
    field.get(CS, "battle", "Foe", then=[die])
    assert (field["Foe"].shaken, field.battle.outcome) == (shaken, Outcome.VICTORY if shaken == 4 else None)


@pytest.mark.parametrize(("die", "gone"), [(16, ""), (15, "destroyed")])
def test_a_defeated_army_is_still_a_target_but_holds_nobody(die, gone):
    field = Field(ours(), theirs(hp=1), theirs("Other")).engage("Foot", "Foe")
    field.get(CS, "battle", "Foe")
    assert (field["Foe"].hp, "disengage" in field.actions()) == (0, False)
    field.get(S, "battle", "Foe", then=[die])
    assert field["Foe"].gone == gone


def test_conditions_change_dcs_and_only_the_worst_penalty_counts():
    field = Field(ours(conditions={"weary": 1, "mired": 2, "shaken": 1}), theirs(), setup=Setup(pcs=("a1",)))
    army = field["Foot"]
    assert (armor_class(army), maneuver_dc(army), morale_dc(army)) == (15, 12, 20)
    army.routed = True
    assert morale_dc(army) == 19


@pytest.mark.parametrize("conditions", [{"pinned": 1}, {"mired": 4}])
def test_a_pinned_army_is_outflanked_and_can_neither_maneuver_nor_retreat(conditions):
    field = Field(ours(conditions=conditions, gear=["additional-weapon"]), theirs())
    assert (armor_class(field["Foot"]), field.actions()) == (14, {"battle"})
    assert Field(ours(conditions=conditions), theirs()).up == "Foe"


def routed(*, engaged, **options):
    field = Field(theirs(), ours(conditions=options.pop("conditions", None)), ours("Ally"), **options)
    field["Foot"].routed = True
    if engaged:
        field.engage("Foot", "Foe")
    field.end()
    return field


def test_a_routed_army_that_is_free_retreats_by_itself():
    field = routed(engaged=False)
    assert (field["Foot"].distant, field.up) == (True, "Ally")
    field.end(2)
    assert field["Foot"].gone == "fled"


def test_a_routed_army_that_is_held_can_only_break_away_or_rally():
    assert routed(engaged=True).actions() == {"disengage", "rally"}
    assert routed(engaged=False, conditions={"pinned": 1}).actions() == {"rally"}


def test_a_table_can_let_cornered_armies_fight():
    rules = "settings.cornered_armies_fight = true"
    assert "battle" in routed(engaged=True, rules=rules).actions()
    assert routed(engaged=False, rules=rules)["Foot"].distant


def test_four_rounds_with_no_damage_are_a_draw():
    field = Field(ours(garrison=Garrison("settlement")), theirs())
    field.end(7)
    assert not field.battle.outcome
    field.end()
    assert (field.battle.outcome, field.battle.ending, field.battle.round) == (Outcome.DRAW, "stall", 4)


def test_a_battle_lasts_24_rounds_at_most():
    field = Field(ours(), theirs(profile=ArmyProfile(hp=100))).engage("Foot", "Foe")
    while not field.battle.outcome:
        field.get(S, "battle", "Foe")
        field.end(2)
    assert (field.battle.outcome, field.battle.ending, field.battle.round) == (Outcome.DRAW, "time", 24)


def test_a_routed_army_makes_no_rout_check_and_takes_no_reaction():
    field = Field(ours(), theirs("Foe", "infantry", "flexible-tactics", hp=2), theirs("Other")).engage("Foot", "Foe")
    field["Foe"].routed = True
    assert len(field.play("guard", "Foe", d20=5)) == 1
    assert field.end(3) == []
