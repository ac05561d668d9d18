import pytest

from rules.base.terms import Commodity, Degree
from tests.support.settlements import build, builders, building_order, layout, refused, stand


def having_failed(structure, lot, game=None):
    game = game or builders()
    build(game, structure, lot, Degree.FAILURE)
    return game


@pytest.mark.parametrize("typed", ["", "E"])
def test_a_build_with_no_lot_given_leaves_a_paid_lot_for_its_retry(typed):
    game = having_failed("inn", "E1")

    game.play(building_order("houses", typed), confirm=False, d20=15)
    game.kingdom.turn.attempts.clear()
    rp = game.kingdom.rp
    build(game, "inn")

    assert (layout(game), game.kingdom.rp) == ({"E2": "houses", "E1": "inn"}, rp)


def test_a_village_starts_in_the_block_where_a_build_is_paid_for():
    game = having_failed("inn", "A1")

    build(game, "houses")

    assert layout(game) == {"A2": "houses"}


@pytest.mark.parametrize(
    ("failed", "paid_lot", "then", "lot"),
    [
        ("inn", "E4", "houses", "E4"),
        ("inn", "E4", "houses", "A1"),
        ("dump", "E4", "houses", "E1"),
        ("stone-wall", "north", "wooden-wall", "north"),
    ],
)
def test_a_build_that_would_forfeit_a_paid_retry_asks_first(failed, paid_lot, then, lot):
    game = builders(5)
    game.kingdom.commodities[Commodity.STONE] = 8
    having_failed(failed, paid_lot, game)

    assert "is paid for, and could no longer be tried again: that forfeits" in refused(game, then, lot)


def test_it_asks_where_the_paid_lot_is_the_only_one_left():
    game = having_failed("inn", "E4", stand(builders(), "houses", "E1 E2 E3"))
    game.kingdom.capital = None

    assert refused(game, "houses").startswith("The Inn on E4 is paid for")


def test_demolishing_what_a_paid_upgrade_would_replace_says_so():
    game = having_failed("houses", "E1", stand(builders(), "tenement", "E1"))

    assert "That forfeits the Houses on E1" in game.refuses("demolish", lot="E1")


def test_an_upgrade_that_nobody_chose_asks_before_it_replaces_a_structure():
    game = having_failed("inn", "E4", stand(builders(), "tenement", "E1 E2 E3"))
    game.kingdom.capital = None

    assert refused(game, "houses") == "It would replace the Tenement on E1."
