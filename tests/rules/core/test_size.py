import pytest

from rules.base.terms import Commodity
from rules.checks.bare_check import RollCheck
from rules.derived.control_dc import control_dc
from rules.engine.tracks import storage
from rules.gm.hexes import LoseLand
from tests.support.kingdoms import a_kingdom
from tests.support.land import bonus_on, rolled, said


def of_size(size, **fields):
    """In one piece, rows first, around a capital at 0.0."""
    game = a_kingdom(capital="0.0", **fields)
    game.campaign.settlements.clear()
    game.kingdom.claimed.clear()
    return game.hold(", ".join(list(game.campaign.hexes)[:size])).settle("0.0", "Oakhold")


@pytest.mark.parametrize(
    ("size", "die", "modifier", "room"),
    [(1, 4, 0, 4), (9, 4, 0, 4), (10, 6, 1, 8), (24, 6, 1, 8), (25, 8, 2, 12), (49, 8, 2, 12), (50, 10, 3, 16),
     (99, 10, 3, 16), (100, 12, 4, 20)],
)  # fmt: skip
def test_size_sets_the_resource_die_the_control_penalty_and_storage(size, die, modifier, room):
    game = of_size(size)

    assert (bonus_on(game, "trade"), control_dc(game.realm)) == (-modifier, 14)
    assert storage(game.realm, Commodity.ORE) == room
    assert f"Resource Dice (5d{die} = 5)" in said(game.next_turn())


def test_the_size_table_is_a_house_rule():
    game = of_size(3).house_rules("sizes.province.from_size = 3")

    assert (bonus_on(game, "trade"), storage(game.realm, Commodity.ORE)) == (-1, 8)


def test_falling_below_a_threshold_lowers_everything_at_once_and_spills_storage():
    game = of_size(10)
    game.kingdom.commodities |= {Commodity.ORE: 7, Commodity.FOOD: 4}

    assert game.play(LoseLand("0.9")).explained() == [
        "Size 10 → 9: 0.9 lost",
        "Resource Die d6 → d4: Size 9",
        "Size modifier +1 → +0: Size 9",
        "Base storage 8 → 4: Size 9",
        "Ore 7 → 4: storage shrank; 3 lost, as storage holds 4",
    ]
    assert (bonus_on(game, "trade"), game.kingdom.commodities[Commodity.FOOD]) == (0, 4)


@pytest.mark.parametrize(("where", "bonus", "dc"), [("penalty", -2, 14), ("dc", 0, 16), ("both", -2, 16)])
def test_a_house_rule_moves_the_size_modifier_into_the_dc(where, bonus, dc):
    check = rolled(of_size(25).house_rules(f'settings.size_modifier = "{where}"').play(RollCheck("trade")))

    assert (check.bonus, check.dc) == (bonus, dc)


def test_the_control_penalty_holds_whatever_the_dc():
    check = rolled(of_size(25).play(RollCheck("trade", dc=30)))

    assert (check.bonus, check.dc) == (-2, 30)


def test_the_control_penalty_is_untyped_so_it_adds_to_every_other():
    assert bonus_on(of_size(25, unrest=1).hold("9.9"), "trade", "9.9") == -2 - 1 - 4


def test_a_flat_check_takes_no_control_penalty():
    game = of_size(100, unrest=10)

    assert "No land is lost: the roll for holding land" in said(game.next_turn(d20=11))
