"""What tactics and gear do in a battle."""

import pytest

from rules.base.terms import Degree
from rules.battles.figures import armor_class, maneuver_dc, morale_bonus, morale_dc
from rules.model.battles import Setup
from tests.support.battles import Field, ours, theirs

CF, F, S, CS = Degree
BOW = ["additional-weapon"]


def test_ambush_engages_at_once_and_helps_the_first_attack():
    field = Field(ours("Ally"), ours("Foot", "skirmishers", "ambush"), theirs(), theirs("Other"))
    field.end()
    field.play("ambush", "Foe")
    assert not field.can("ambush", "Other")
    assert [field.play("battle", "Foe", d20=2)[0].bonus for _ in range(3)] == [11, 4, -1]


@pytest.mark.parametrize("tactic", ["ambush", "opening-salvo"])
def test_an_opening_needs_the_first_action_ahead_of_every_enemy(tactic):
    army = ours("Foot", "skirmishers", tactic)
    late = Field(theirs(), army)
    late.end()
    busy = Field(army, theirs())
    assert tactic in busy.actions()
    busy.get(S, "guard", "Foe")
    assert tactic not in late.actions() | busy.actions()
    busy.end(2)
    assert tactic not in busy.actions()


def test_opening_salvo_starts_an_army_distant_for_no_action():
    field = Field(ours("Guns", "siege", "opening-salvo"), theirs())
    field.play("opening-salvo")
    assert (field["Guns"].distant, field.battle.actions_left) == (True, 3)
    assert "opening-salvo" not in field.actions()


@pytest.mark.parametrize(("level", "bonus"), [(9, 1), (10, 2)])
def test_bloodied_but_unbroken_raises_rolls_and_dcs_at_the_rout_threshold(level, bonus):
    def figures():
        army = field["Foot"]
        return [armor_class(army), maneuver_dc(army), morale_dc(army), field.figures("battle", "Foe")[0]]

    field = Field(ours("Foot", "infantry", "bloodied-but-unbroken", hp=3), theirs(), level=level)
    whole = figures()
    field["Foot"].hp = 2
    assert figures() == [figure + bonus for figure in whole]


def test_status_bonuses_dont_add_up():
    army = ours("Foot", "skirmishers", "bloodied-but-unbroken", "hold-the-line", "ambush", hp=1)
    field = Field(army, theirs(), setup=Setup(pcs=("a1",)))
    field.play("ambush", "Foe")
    assert (morale_bonus(field["Foot"], "rout"), field.figures("battle", "Foe")[0]) == (7, 11)


@pytest.mark.parametrize(("tactics", "bonus"), [((), 1), (("cavalry-experts",), 2)])
def test_overrun_helps_against_infantry_and_skirmishers(tactics, bonus):
    kinds = ("infantry", "skirmishers", "cavalry", "siege")
    field = Field(ours("Horse", "cavalry", *tactics), *(theirs(kind, kind) for kind in kinds))
    assert [field.figures("battle", kind)[0] for kind in kinds] == [9 + bonus, 9 + bonus, 9, 9]


@pytest.mark.parametrize(("level", "bonus"), [(8, 1), (9, 2), (17, 3)])
def test_defensive_tactics_and_focused_devotion_help_one_roll_and_no_dc(level, bonus):
    field = Field(ours("Foot", "infantry", "defensive-tactics", "focused-devotion"), theirs(), level=level)
    assert field.figures("guard", "Foe")[0] == field.figures("advance", "Foe")[0] + bonus
    assert field.figures("rally", "Foe")[0] == field.figures("taunt", "Foe")[0] + bonus
    assert [maneuver_dc(field["Foot"]), morale_dc(field["Foot"])] == [
        maneuver_dc(field["Foe"]),
        morale_dc(field["Foe"]),
    ]


@pytest.mark.parametrize(
    ("die", "distant", "hps"), [(20, "", [4, 2]), (20, "Weak", [3, 3]), (20, "Foe", [4, 3]), (9, "", [4, 3])]
)
def test_a_critical_explosive_shot_also_hits_the_weakest_army_near(die, distant, hps):
    field = Field(ours("Guns", "siege", "explosive-shot"), theirs(), theirs("Strong"), theirs("Weak", hp=3))
    if distant:
        field[distant].distant = True
    field.play("battle", "Foe", "ranged", d20=die)
    assert [field["Strong"].hp, field["Weak"].hp] == hps


@pytest.mark.parametrize(("die", "hp"), [(14, 2), (15, 3)])
def test_flaming_shot_burns_on_a_failed_maneuver_against_the_plain_attack_dc(die, hp):
    foe = theirs(conditions={"shaken": 1})
    field = Field(ours("Foot", "infantry", "flaming-shot", "sharpshooter", gear=BOW), foe)
    field.play("battle", "Foe", "ranged", d20=2)
    _, flames = field.play("battle", "Foe", "ranged", d20=[11, die, 11])  # and one flat check for both wounds
    assert (flames.dc, field["Foe"].hp) == (19, hp)


def test_hold_the_line_helps_the_rout_check_and_puts_it_off():
    field = Field(ours("Foot", "infantry", "hold-the-line", hp=2), theirs())
    field.end(2)
    field["Foot"].hp = 1
    assert field.end(2, d20=10)[0].bonus == 11


@pytest.mark.parametrize(("targets", "bonuses"), [("AAA", [9, 5, 1]), ("ABB", [9, 4, -1]), ("AAB", [9, 5, -1])])
def test_keep_up_the_pressure_needs_every_attack_on_one_target(targets, bonuses):
    field = Field(ours("Foot", "infantry", "keep-up-the-pressure"), theirs("A"), theirs("B")).engage("Foot", "A", "B")
    assert [field.play("battle", target, d20=2)[0].bonus for target in targets] == bonuses


def test_merciless_makes_only_disengage_harder():
    field = Field(ours(), theirs("Foe", "infantry", "merciless"))
    assert [field.figures(action, "Foe")[1] for action in ("disengage", "guard")] == [16, 14]


def test_a_reckless_advance_trades_ac_for_attack_while_the_army_is_engaged():
    field = Field(ours("Horse", "cavalry", "reckless-flankers"), theirs("Foe", "cavalry", hp=1), theirs("Other"))
    field.get(S, "advance", "Foe", "reckless")
    assert (armor_class(field["Horse"]), field.figures("battle", "Foe")[0]) == (14, 10)
    field.get(S, "battle", "Foe")
    assert armor_class(field["Horse"]) == 16


@pytest.mark.parametrize(("level", "melee"), [(5, 13), (9, 20), (15, 30)])
def test_a_sharpshooter_is_better_at_range_and_grows_out_of_its_weakness(level, melee):
    field = Field(ours("Foot", "infantry", "sharpshooter", gear=BOW), theirs(gear=BOW), level=level)
    assert field.figures("battle", "Foe")[0] == melee
    assert field.figures("battle", "Foe", "ranged")[0] == field["Foe"].profile.whole.ranged.usual + 1


def test_siege_engines_cant_aim_at_an_engaged_army_but_can_shoot_past_their_own():
    field = Field(ours("Guns", "siege"), ours(), theirs("A"), theirs("B"), theirs("C"))
    field.engage("Guns", "A").engage("Foot", "B")
    assert [field.can("battle", name, "ranged") for name in "ABC"] == [False, False, True]


def test_magic_weapons_add_to_a_status_bonus():
    field = Field(ours("Horse", "cavalry", gear=["magic-melee-weapons"]), theirs())
    assert field.figures("battle", "Foe")[0] == 11


@pytest.mark.parametrize(
    ("kind", "gear", "target", "bonus"),
    [
        ("cavalry", [], "Foot", 12),
        ("infantry", [], "Guns", 11),
        ("siege", [], "Bows", 11),
        ("infantry", BOW, "Horse", 11),
        ("infantry", [], "Horse", 9),
        ("siege", [], "Guns", 9),
    ],
)
def test_a_table_can_give_each_kind_of_army_the_better_of_the_next(kind, gear, target, bonus):
    foes = theirs("Foot"), theirs("Guns", "siege"), theirs("Bows", "skirmishers", gear=BOW), theirs("Horse", "cavalry")
    field = Field(ours("Ours", kind, gear=gear), *foes, rules="settings.army_counters = true")
    assert field.figures("battle", target, "ranged" if kind == "siege" else "")[0] == bonus


def test_no_war_action_is_an_area_or_mental_attack_so_overrun_costs_nothing_against_flames_or_taunts():
    foot = ours("Foot", "infantry", "flaming-shot", "focused-devotion", gear=BOW)
    field = Field(foot, theirs("Horse", "cavalry"), level=9)
    _, flames = field.play("battle", "Horse", "ranged", d20=[10, 20])
    assert (flames.bonus, field.figures("taunt", "Horse")[1]) == (21, 25)
