import pytest

from rules.base.terms import Commodity, Degree
from tests.support.kingdoms import a_kingdom
from tests.support.land import features_in


def stock_after_each_upkeep(game, commodity, turns=2):
    stocks = []
    for _ in range(turns):
        game.kingdom.commodities[commodity] = 0
        game.next_turn()
        stocks.append(game.kingdom.commodities[commodity])
    return stocks


@pytest.mark.parametrize(
    ("terrain", "kind", "commodity"),
    [
        ("forest", "lumber camp", Commodity.LUMBER),
        ("plains/forest", "lumber", Commodity.LUMBER),
        ("hills", "mine", Commodity.ORE),
        ("mountains", "Quary", Commodity.STONE),
    ],
)
def test_a_work_site_needs_no_influence_and_yields_1_in_each_later_upkeep(terrain, kind, commodity):
    game = a_kingdom("4.5..4.8").describe("4.8", terrain=terrain)
    game.do_at(Degree.SUCCESS, "establish-work-site", hex="4.8", choice=kind)

    assert game.kingdom.commodities[commodity] == 0
    assert stock_after_each_upkeep(game, commodity) == [1, 1]


@pytest.mark.parametrize(
    ("resource", "degree", "stocks"),
    [
        ("resource:ore", Degree.SUCCESS, [2, 2]),
        ("resource:stone", Degree.SUCCESS, [1, 1]),
        ("", Degree.CRITICAL_SUCCESS, [2, 1]),
        ("resource:ore", Degree.CRITICAL_SUCCESS, [3, 2]),
    ],
)
def test_a_matching_resource_doubles_the_yield_and_a_critical_success_doubles_the_first(resource, degree, stocks):
    game = a_kingdom("4.5").describe("4.5", resource, "hills")
    game.do_at(degree, "establish-work-site", hex="4.5", choice="mine")

    assert stock_after_each_upkeep(game, Commodity.ORE) == stocks


def test_a_resource_gives_nothing_without_a_work_site():
    assert stock_after_each_upkeep(a_kingdom("4.5").describe("4.5", "resource:ore"), Commodity.ORE, 1) == [0]


def test_a_resource_takes_its_work_site_whatever_the_terrain_and_the_only_kind_need_not_be_named():
    game = a_kingdom("4.5").describe("4.5", "resource:stone")
    game.do_at(Degree.SUCCESS, "establish-work-site", hex="4.5")

    assert features_in(game, "4.5") == ["stone resource", "quarry"]


@pytest.mark.parametrize(
    ("terrain", "kind", "cause"),
    [
        ("plains", "mine", "4.5 is plains, with no Resource"),
        ("forest", "mine", "it can take a lumber camp"),
        ("hills", "lumber camp", "it can take a mine or quarry"),
        ("hills", "brewery", "no kind of Work Site called"),
    ],
)
def test_the_wrong_kind_for_the_ground_is_refused(terrain, kind, cause):
    game = a_kingdom("4.5").describe("4.5", terrain=terrain)

    assert cause in game.refuses("establish-work-site", hex="4.5", choice=kind)
