import pytest

from rules.armies.figures import figures_of
from rules.armies.gear import TransferGear
from rules.base.terms import Degree, Skill
from rules.gm.armies import GrantSpoils
from rules.model.armies import HeldGear
from tests.support.armies import a_host, an_army, army_of
from tests.support.checks import check_of

CF, F, S, CS = Degree


def with_an_army(level=5, rank="expert", **fields):
    game = a_host(level, rank=rank)
    an_army(game, **fields)
    return game


def gear_of(game, key="a1"):
    return list(army_of(game, key).gear.values())


@pytest.mark.parametrize(("degree", "rp", "has"), [(CS, 74, True), (S, 74, True), (F, 99, False), (CF, 74, False)])
def test_gear_is_paid_for_first_and_the_rp_come_back_only_on_a_failure(degree, rp, has):
    game = with_an_army()

    assert check_of(game.do_at(degree, "outfit-army", choice="Magic Armor")).skill is Skill.TRADE

    assert (game.kingdom.rp, game.kingdom.turn.rp_spent) == (rp, 99 - rp)
    assert gear_of(game) == ([HeldGear("magic-armor", 25)] if has else [])
    assert ("efficient" in army_of(game, "a1").conditions) is (degree is CS)


def test_a_failed_upgrade_refunds_the_difference_and_keeps_the_old_gear():
    game = with_an_army(10, gear=["magic-melee-weapons"])
    game.kingdom.scores["economy"] = 14

    result = game.do("outfit-army", choice="greater-magic-melee-weapons", dice={"d20": 7})

    assert (check_of(result).bonus, check_of(result).dc, check_of(result).degree) == (16, 27, F)
    assert [(it.before, it.after) for it in result.report.changes if it.track == "rp"] == [(99, 79), (79, 99)]
    assert gear_of(game) == [HeldGear("magic-melee-weapons", 20)]


def test_an_upgrade_replaces_the_old_gear_and_remembers_all_that_was_paid():
    game = with_an_army(10, gear=["magic-melee-weapons"])

    game.do_at(S, "outfit-army", choice="greater-magic-melee-weapons")

    assert (game.kingdom.rp, gear_of(game)) == (79, [HeldGear("greater-magic-melee-weapons", 40)])


def test_an_additional_weapon_needs_no_magic_and_adds_the_missing_strike_with_five_shots():
    game = with_an_army(1, "trained")

    game.do_at(S, "outfit-army", choice="additional-weapon")

    found = figures_of(game.realm, army_of(game, "a1"))
    assert (game.kingdom.rp, found.statistics["ranged"].total, found.shots) == (89, 9, 5)


def test_one_activity_buys_any_number_of_doses_up_to_three():
    game = with_an_army(potions=1)
    assert "3 doses at most" in game.refuses("outfit-army", choice="healing-potions", amount="3")

    game.do_at(S, "outfit-army", choice="healing-potions", amount="2")

    assert (game.kingdom.rp, army_of(game, "a1").potions) == (69, 3)


@pytest.mark.parametrize(
    ("fields", "order", "why"),
    [
        ({"level": 4}, {"choice": "magic-armor"}, "level 5"),
        ({"rank": "trained"}, {"choice": "magic-armor"}, "expert in Magic"),
        ({"level": 7, "kind": "siege"}, {"choice": "magic-armor"}, "take no gear"),
        ({"gear": ["magic-armor"]}, {"choice": "magic-armor"}, "already has"),
        ({}, {"choice": "magic-ranged-weapons"}, "no ranged Strike"),
        ({}, {"choice": "magic-armor", "amount": "2"}, "Only potions"),
        ({}, {"choice": "healing-potions", "amount": "some"}, "isn't a number"),
        ({}, {"choice": "magic-armor", "skill": "warfare"}, "spoils"),
    ],
)
def test_gear_that_an_army_cannot_take_is_refused(fields, order, why):
    assert why in with_an_army(**fields).refuses("outfit-army", **order)


def test_spoils_are_free_take_warfare_and_no_magic_and_go_by_the_enemy_defeated():
    game = with_an_army(rank="trained")
    game.campaign.forces.spoils_level = 4
    assert "enemy of that level" in game.refusal(GrantSpoils("magic armor"))
    game.campaign.forces.spoils_level = 5
    game.play(GrantSpoils("magic armor"))

    assert check_of(game.do_at(S, "outfit-army", choice="magic-armor")).skill is Skill.WARFARE

    assert (game.kingdom.rp, gear_of(game), game.campaign.forces.spoils) == (99, [HeldGear("magic-armor")], [])


def test_gear_moves_within_a_hex_with_no_activity_and_the_sum_paid_goes_with_it():
    game = with_an_army(11, gear=["greater-magic-armor"], potions=3)
    an_army(game, "Second Foot", gear=["magic-armor"])
    an_army(game, "Third Foot", hex="4.5")
    assert "only within a hex" in game.refusal(TransferGear("a1", "greater-magic-armor", "a3"))
    assert "has no Additional Weapon" in game.refusal(TransferGear("a1", "additional-weapon", "a2"))

    game.play(TransferGear("First Foot", "Greater Magic Armor", "Second Foot"))
    game.play(TransferGear("a1", "potions", "a2", doses=2))

    assert (gear_of(game), gear_of(game, "a2")) == (
        [HeldGear("magic-armor", 25)],
        [HeldGear("greater-magic-armor", 50)],
    )
    assert (army_of(game, "a1").potions, army_of(game, "a2").potions, game.kingdom.turn.attempts) == (1, 2, [])
