import pytest

from rules.base.limits import MAX_GM_MODIFIERS
from rules.base.terms import Commodity, Degree
from rules.checks.bare_check import RollCheck
from rules.gm.modifiers import ImposeModifier, LiftModifier
from tests.support.checks import bonus
from tests.support.kingdoms import a_kingdom


def next_turn(game, **dice):
    game.kingdom.commodities[Commodity.FOOD] = 4
    return game.next_turn(**dice)


def test_a_modifier_reaches_only_what_it_names():
    game = a_kingdom()
    game.play(ImposeModifier(2, "culture, claim hex, 4.4"))

    assert [bonus(game, "arts"), bonus(game, "trade", "claim-hex"), bonus(game, "trade", "hex:4.4")] == [2, 2, 2]
    assert bonus(game, "trade") == 0


@pytest.mark.parametrize(("between_turns", "seen"), [(False, [-1, 0, 0]), (True, [-1, -1, 0])])
def test_its_turns_start_with_the_open_one_or_else_the_next(between_turns, seen):
    game = a_kingdom()
    if between_turns:
        game.end_turn()
    game.play(ImposeModifier(-1, turns=2))

    for expected in seen:
        next_turn(game)
        assert bonus(game, "trade") == expected


def test_an_armys_consumption_lasts_until_it_is_lifted():
    game = a_kingdom()
    game.play(ImposeModifier(2, "consumption", why="First Army"))
    next_turn(game)
    assert game.kingdom.commodities[Commodity.FOOD] == 1

    game.play(LiftModifier("first army"))
    next_turn(game)

    assert game.kingdom.commodities[Commodity.FOOD] == 3


def test_resource_dice_for_one_turn_are_rolled_in_the_next_upkeep():
    game = a_kingdom()
    game.play(ImposeModifier(2, "resource dice", turns=1))

    for rp in (7, 5):
        next_turn(game, d4=1)
        assert game.kingdom.rp == rp


def test_a_modifier_can_shift_the_degree():
    game = a_kingdom()
    game.play(ImposeModifier(1, type="degree"))

    assert game.play(RollCheck("trade"), d20=10).report.degree is Degree.SUCCESS


@pytest.mark.parametrize(
    ("action", "says"),
    [
        (ImposeModifier(0), "other than 0"),
        (ImposeModifier(101), "from −100 to 100"),
        (ImposeModifier(1, turns=0), "1 to 1000 turns"),
        (ImposeModifier(1, "dancing"), "no skill, ability, activity or leader called"),
        (ImposeModifier(1, "consumption, trade"), "a modifier of their own"),
        (ImposeModifier(-1, type="roll twice"), "can't be a penalty"),
        (ImposeModifier(1, "0.0"), "0.0"),
        (LiftModifier("anything"), "holds no modifier"),
    ],
)
def test_a_bad_modifier_is_refused(action, says):
    assert says in a_kingdom().describe("0.0", explored=False).refusal(action)


def test_only_so_many_modifiers_can_be_held():
    game = a_kingdom()
    game.play(ImposeModifier(1))
    game.kingdom.modifiers *= MAX_GM_MODIFIERS

    assert "Lift one first" in game.refusal(ImposeModifier(1))
