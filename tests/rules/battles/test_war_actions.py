"""Each war action, at each degree. Level 1 infantry has AC 16, Maneuver +4, Morale +10 and melee +9."""

import pytest

from rules.base.terms import Degree
from rules.battles.figures import armor_class, is_outflanked, value_of
from rules.battles.moves import chances
from rules.model.armies import Garrison
from rules.model.battles import Mark, Outcome
from tests.support.battles import Field, ours, theirs

CF, F, S, CS = Degree
BOW = ["additional-weapon"]
KEEP = Garrison("settlement", "keep")


def duel(*tactics, kind="infantry", foe=None, rules="", **fields):
    return Field(ours("Foot", kind, *tactics, **fields), foe or theirs(), rules=rules)


def melee(*tactics, **options):
    return duel(*tactics, **options).engage("Foot", "Foe")


def outflank(field, name, by):
    field[name].marks += (Mark("outflanked", 99, field.index(by)),)


def test_cavalry_advances_and_strikes_twice():
    field = Field(ours("Horse", "cavalry"), theirs(), level=3)
    rolls = field.play("advance", "Foe", d20=6) + field.play("battle", "Foe", d20=16)
    rolls += field.play("battle", "Foe", d20=10)
    assert [(it.die + it.bonus, it.dc, it.degree) for it in rolls] == [(18, 16, S), (29, 19, CS), (18, 19, F)]
    assert (field["Foe"].hp, field.up) == (2, "Foe")


def test_a_moves_chances_are_those_of_its_roll():
    field = melee()
    assert chances(field.fight, field.move("battle", "Foe")) == (0.05, 0.25, 0.5, 0.2)
    assert chances(field.fight, field.move("retreat")) == ()


def test_each_attack_in_a_turn_takes_five_more_off_and_a_long_one_counts_once():
    field = melee()
    assert [field.play("battle", "Foe", d20=2)[0].bonus for _ in range(3)] == [9, 4, -1]
    field = melee("merciless")
    field.get(F, "all-out-assault", "Foe")
    assert field.figures("battle", "Foe")[0] == 4
    assert not field.can("all-out-assault", "Foe")


def test_melee_needs_an_engagement_and_shooting_needs_none():
    field = Field(ours(gear=BOW), theirs(), theirs("Other")).engage("Foot", "Foe")
    assert [field.can("battle", name) for name in ("Foe", "Other")] == [True, False]
    assert field.figures("battle", "Foe", "ranged") == field.figures("battle", "Other", "ranged") == (9, 16)
    assert field.can("battle", "Other", "ranged")


def test_an_army_has_five_shots_hit_or_miss():
    field = duel(gear=BOW)
    for shot in range(5):
        field.play("battle", "Foe", "ranged", d20=2)
        if shot == 2:
            field.end()
    assert "battle" not in field.actions()
    assert duel("increased-ammunition", "increased-ammunition", gear=BOW)["Foot"].shots == 9


@pytest.mark.parametrize("distant", [("Foot",), ("Foe",), ("Foot", "Foe")])
def test_distance_costs_five_once_whoever_is_distant(distant):
    field = duel(gear=BOW)
    for name in distant:
        field[name].distant = True
    assert field.figures("battle", "Foe", "ranged")[0] == 4


@pytest.mark.parametrize(("degree", "engaged"), [(CS, (1,)), (S, ())])
@pytest.mark.parametrize("distant", ["Foot", "Foe"])
def test_an_advance_ends_distance_and_engages_across_it_only_on_a_critical_success(degree, engaged, distant):
    field = duel()
    field[distant].distant = True
    field.get(degree, "advance", "Foe")
    assert (field[distant].distant, field["Foot"].engaged) == (False, engaged)


def test_a_botched_advance_mires_until_the_next_turn():
    field = duel()
    field.get(CF, "advance", "Foe")
    field.end()
    assert field.figures("advance", "Foot") == (4, 13)
    field.end()
    assert value_of(field["Foot"], "mired") == 0


def test_an_army_is_engaged_with_four_at_most_and_with_each_once():
    field = Field(*(ours(name) for name in "ABCDE"), theirs()).engage("Foe", *"BCDE")
    assert not field.can("advance", "Foe")
    field["B"].hp = 0
    assert field.can("advance", "Foe")
    assert not melee().can("advance", "Foe")


@pytest.mark.parametrize(
    ("dice", "left"), [([20], ""), ([10, 5, 10], "B"), ([5, 20], "A"), ([10, 1], "BC"), ([1], "ABC")]
)
def test_disengage_rolls_for_each_enemy_until_a_critical_result(dice, left):
    field = Field(ours(), theirs("A"), theirs("B"), theirs("C")).engage("Foot", *"ABC")
    field.play("disengage", "A", d20=dice)
    assert field["Foot"].engaged == tuple(map(field.index, left))
    assert field.battle.actions_left == 1


@pytest.mark.parametrize(("degree", "acs"), [(CS, [18, 18]), (S, [18, 16]), (F, [16, 16])])
def test_guard_raises_ac_until_the_next_turn(degree, acs):
    field = Field(ours(), theirs(), theirs("Other"))
    field.get(degree, "guard", "Foe")
    field.end(2)
    assert [armor_class(field["Foot"], foe) for foe in (1, 2)] == acs
    field.end()
    assert armor_class(field["Foot"], 1) == 16


def test_a_botched_guard_mires_with_no_end_and_no_more_than_1():
    field = duel()
    field.get(CF, "guard", "Foe")
    field.get(CF, "guard", "Foe")
    field.end(2)
    assert field["Foot"].mired == 1


def test_guard_adds_to_magic_armor_and_weary_doesnt_add_to_outflanked():
    armies = ours(gear=["magic-armor"], conditions={"weary": 1}), theirs(), theirs("Other")
    field = Field(*armies, level=5)
    outflank(field, "Foot", "Other")
    (rolled,) = field.play("guard", "Foe", d20=11)
    assert (rolled.bonus, rolled.dc, rolled.degree) == (8, 19, S)
    assert [armor_class(field["Foot"], foe) for foe in (1, 2)] == [23, 21]


@pytest.mark.parametrize(("degree", "shaken"), [(CS, 0), (S, 1), (F, 2), (CF, 3)])
def test_rally_moves_shaken(degree, shaken):
    field = duel(conditions={"shaken": 2})
    field.get(degree, "rally", "Foe")
    assert field["Foot"].shaken == shaken


@pytest.mark.parametrize(("degree", "routed"), [(CS, False), (S, True)])
def test_only_a_critical_rally_ends_a_rout(degree, routed):
    field = Field(ours(), ours("Other"), theirs()).engage("Foot", "Foe")
    field["Foot"].routed = True
    field.get(degree, "rally", "Foe")
    assert field["Foot"].routed == routed


def test_retreat_makes_an_army_distant_and_then_takes_it_off_the_field_routed():
    assert not melee().can("retreat")
    field = duel(garrison=KEEP)
    field.play("retreat")
    assert (field["Foot"].distant, field["Foot"].fort, field.up) == (True, None, "Foe")
    field.end()
    field.play("retreat")
    assert (field["Foot"].gone, field["Foot"].routed, field.battle.outcome) == ("fled", True, Outcome.DEFEAT)


@pytest.mark.parametrize(("degree", "hp"), [(CS, 1), (S, 2), (F, 3), (CF, 4)])
def test_all_out_assault_hurts_even_on_a_failure(degree, hp):
    field = melee("merciless")
    field.get(degree, "all-out-assault", "Foe")
    assert (field["Foe"].hp, is_outflanked(field["Foot"])) == (hp, degree is CF)


def test_a_critical_assault_helps_the_next_attack_on_another_army():
    field = Field(ours("Foot", "infantry", "merciless"), theirs(), theirs("Other")).engage("Foot", "Foe", "Other")
    field.get(CS, "all-out-assault", "Foe")
    assert [field.figures("battle", name)[0] for name in ("Foe", "Other")] == [4, 5]


@pytest.mark.parametrize(("die", "hp", "weary"), [(20, 2, 0), (10, 1, 0), (9, 0, 0), (1, 0, 1)])
def test_battlefield_medicine_tends_each_ally_once_even_a_defeated_one(die, hp, weary):
    field = Field(ours("Medic", "infantry", "field-triage", hp=3), ours(), theirs(), level=7).engage("Foot", "Foe")
    field["Foot"].hp, field["Foot"].steadfast = 0, True
    assert not field.can("battlefield-medicine", "Medic")
    field.play("battlefield-medicine", "Foot", d20=die)
    assert (field["Foot"].hp, field["Foot"].weary, bool(field["Foot"].engaged)) == (hp, weary, not hp)
    field.end(2 if hp else 1)
    assert field.up == "Medic"
    assert not field.can("battlefield-medicine", "Foot")


def countered(**fields):
    return melee(foe=theirs("Foe", "infantry", "flexible-tactics"), **fields)


@pytest.mark.parametrize(("die", "hp", "shaken"), [(20, 3, 1), (7, 3, 0), (6, 4, 0)])
def test_counterattack_answers_one_maneuver_a_round_with_no_attack_penalty(die, hp, shaken):
    field = countered()
    field.play("battle", "Foe", d20=2)
    strike, _ = field.play("guard", "Foe", d20=[die, 5])
    assert (strike.bonus, field["Foot"].hp, field["Foot"].shaken) == (9, hp, shaken)
    field.play("guard", "Foe", d20=5)
    assert not field["Foe"].reacted  # its turn has begun


def test_a_potion_comes_before_the_counterattack_and_defeat_loses_the_action():
    field = countered(hp=1, potions=2)
    field.play("guard", "Foe", d20=[7, 5])
    assert (field["Foot"].hp, field["Foot"].potions) == (1, 1)
    field = countered(hp=1)
    field.play("disengage", "Foe", d20=7)
    assert field.battle.outcome is Outcome.DEFEAT


def test_an_army_that_a_counterattack_routs_loses_its_action():
    field = countered(conditions={"shaken": 3})
    assert len(field.play("guard", "Foe", d20=[20, 11])) == 1
    assert field["Foot"].routed


def test_a_potion_is_kept_by_a_whole_army_and_used_only_in_a_maneuver():
    field = melee(potions=1)
    field.get(F, "guard", "Foe")
    field["Foot"].hp = 3
    field.get(F, "battle", "Foe")
    assert field["Foot"].potions == 1


@pytest.mark.parametrize(("degree", "hp", "reacts"), [(CS, 2, False), (S, 3, False), (F, 3, True), (CF, 4, True)])
def test_covering_fire_stops_reactions_to_maneuvers(degree, hp, reacts):
    field = Field(
        ours("Bows", "infantry", "sharpshooter", gear=BOW), ours(), theirs("Foe", "infantry", "flexible-tactics")
    )
    field.engage("Foot", "Foe").get(degree, "covering-fire", "Foe", "ranged")
    field.end()
    field.play("guard", "Foe", d20=[2, 5] if reacts else 5)
    assert (field["Foe"].hp, field["Foe"].reacted) == (hp, reacts)


@pytest.mark.parametrize(("degree", "left"), [(CS, []), (S, [3]), (F, [2, 3]), (CF, [2, 3])])
def test_defensive_stance_lifts_what_one_enemy_or_all_did_to_outflank_an_ally(degree, left):
    field = Field(ours("Foot", "infantry", "defensive-tactics"), ours("Ally"), theirs(), theirs("Other"))
    outflank(field, "Ally", "Foe")
    outflank(field, "Ally", "Other")
    field.get(degree, "defensive-stance", "Foe", ally="Ally")
    assert [mark.by for mark in field["Ally"].marks] == left
    assert [is_outflanked(field["Foot"], foe) for foe in (2, 3)] == [degree is CF, False]


def test_defensive_stance_cant_help_an_ally_that_is_only_pinned():
    field = Field(ours("Foot", "infantry", "defensive-tactics"), ours("Ally", conditions={"pinned": 1}), theirs())
    assert "defensive-stance" not in field.actions()


@pytest.mark.parametrize(("degree", "hp", "weary"), [(CS, 2, 2), (S, 3, 1), (F, 4, 1), (CF, 4, 0)])
def test_dirty_fighting_hurts_and_wearies_an_outflanked_army(degree, hp, weary):
    field = melee("flexible-tactics", kind="skirmishers", foe=theirs(conditions={"weary": 1}))
    assert not field.can("dirty-fighting", "Foe")
    outflank(field, "Foe", "Foot")
    field.get(degree, "dirty-fighting", "Foe")
    assert (field["Foe"].hp, value_of(field["Foe"], "weary")) == (hp, weary)


def test_a_granted_action_still_needs_its_type():
    assert "dirty-fighting" not in duel("flexible-tactics")["Foot"].profile.actions
    assert "defensive-stance" not in duel("defensive-tactics", kind="cavalry")["Foot"].profile.actions


@pytest.mark.parametrize(
    ("die", "now", "later"), [(20, "Foe", "Foe"), (11, "Foe", ""), (5, "", ""), (1, "Foot", "Foot")]
)
def test_false_retreat_follows_a_passed_morale_check(die, now, later):
    def outflanked():
        return "".join(name for name in ("Foot", "Foe") if is_outflanked(field[name]))

    field = melee("flexible-tactics")
    field.play("rally", "Foe", d20=[10, die])
    assert outflanked() == now
    field.end()
    assert outflanked() == later
    field.end()
    assert not outflanked()


def test_a_critical_false_retreat_stops_the_targets_reactions():
    field = melee("flexible-tactics", foe=theirs("Foe", "infantry", "flexible-tactics"))
    field.play("rally", "Foe", d20=[10, 20])
    assert len(field.play("guard", "Foe", d20=5)) == 1


def test_false_retreat_isnt_tried_after_a_failure_or_against_bad_odds():
    melee("flexible-tactics").play("rally", "Foe", d20=5)
    field = melee("flexible-tactics", foe=theirs(level=8))
    field.play("rally", "Foe", d20=19)
    assert not field["Foot"].reacted


@pytest.mark.parametrize(("degree", "acs"), [(CS, [14, 14]), (S, [14, 16]), (F, [16, 16])])
def test_feint_is_an_attack_that_outflanks_for_one_strike_or_the_turn(degree, acs):
    field = melee("flexible-tactics")
    field.get(degree, "feint", "Foe")
    strikes = field.play("battle", "Foe", d20=2) + field.play("battle", "Foe", d20=2)
    assert [(it.bonus, it.dc) for it in strikes] == list(zip([4, -1], acs, strict=True))
    assert (field["Foe"].hp, field["Foe"].marks) == (4, ())


def test_a_botched_feint_lasts_to_the_end_of_the_next_turn():
    field = melee("flexible-tactics")
    field.get(CF, "feint", "Foe")
    field.end(2)
    assert (is_outflanked(field["Foot"], 1), is_outflanked(field["Foot"])) == (True, False)
    field.end()
    assert not field["Foot"].marks


@pytest.mark.parametrize(
    ("degree", "variant", "engaged", "outflanked"),
    [(CS, "", 1, "Foe"), (CS, "stay-back", 0, "Foe"), (S, "stay-back", 1, "Foe"), (F, "", 0, ""), (CF, "", 0, "Foot")],
)
def test_outflank_engages_and_on_a_critical_success_neednt(degree, variant, engaged, outflanked):
    field = duel("reckless-flankers", kind="cavalry")
    field.get(degree, "outflank", "Foe", variant)
    assert len(field["Foot"].engaged) == engaged
    assert "".join(name for name in ("Foot", "Foe") if is_outflanked(field[name])) == outflanked


@pytest.mark.parametrize("distant", ["Foot", "Foe"])
def test_outflank_needs_both_armies_near_and_its_user_free(distant):
    field = duel("reckless-flankers", kind="cavalry")
    field[distant].distant = True
    assert "outflank" not in field.actions() | melee("reckless-flankers", kind="cavalry").actions()


def siege(**options):
    guns = ours("Guns", "siege", "explosive-shot")
    return Field(guns, theirs(garrison=KEEP), theirs("Other", garrison=KEEP), **options)


def test_siege_engines_bombard_a_keep_until_it_falls():
    field = siege(level=11)
    rolls = field.play("overwhelming-bombardment", 0, "fort", d20=11)
    assert (field.battle.forts[0].hp, field["Foe"].hp, field["Other"].hp) == (3, 3, 3)
    rolls += field.play("battle", 0, "fort", d20=16)
    field.end(2)
    rolls += field.play("battle", 0, "fort", d20=2)
    assert [(it.die + it.bonus, it.degree) for it in rolls] == [(35, CS), (35, CS), (26, S)]
    assert [(field[name].fort, field[name].shaken) for name in ("Foe", "Other")] == [(None, 1)] * 2
    assert field["Guns"].shots == 1
    assert not field.can("battle", 0, "fort")


@pytest.mark.parametrize(
    ("degree", "walls", "after", "hp"), [(S, 5, 4, 3), (S, 2, 0, 4), (S, 1, 0, 3), (F, 5, 4, 4), (CF, 5, 5, 4)]
)
def test_a_bombardments_second_point_fells_the_walls_if_it_can(degree, walls, after, hp):
    field = siege(level=7)
    field.battle.forts[0].hp = walls
    field.get(degree, "overwhelming-bombardment", 0, "fort")
    assert (field.battle.forts[0].hp, field["Foe"].hp, is_outflanked(field["Guns"])) == (after, hp, degree is CF)


def test_a_bombardment_needs_two_shots():
    field = siege()
    field["Guns"].shots = 1
    assert "overwhelming-bombardment" not in field.actions()


@pytest.mark.parametrize(("degree", "now", "later"), [(CS, 2, 1), (S, 1, 1), (F, 1, 1), (CF, 0, 0)])
def test_taunt_shakes_until_the_next_turn(degree, now, later):
    field = duel("focused-devotion", foe=theirs(conditions={"shaken": 1}))
    field.get(degree, "taunt", "Foe")
    assert value_of(field["Foe"], "shaken") == now
    field.end(2)
    assert value_of(field["Foe"], "shaken") == later


def test_a_table_can_make_feint_a_maneuver():
    field = melee("flexible-tactics", rules="settings.feint_is_maneuver = true")
    assert field.figures("feint", "Foe") == (4, 14)
    field.get(S, "feint", "Foe")
    assert field.figures("battle", "Foe") == (9, 14)


def test_a_table_can_let_guard_work_with_no_roll():
    field = duel(rules="settings.plain_guard = true")
    field.play("guard")
    assert armor_class(field["Foot"]) == 18
