import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.terms import SettlementType, Side
from rules.derived.influence import influence, influencers
from rules.gm.hexes import LoseLand
from rules.model.hex_grid import HexGrid
from rules.model.settlements import Building, Condition, Grid
from tests.support.kingdoms import a_kingdom
from tests.support.land import buildings, island

ROW = "20.0..20.12"


def on_a_long_row(features="", *, capital=False, **fields):
    """A settlement at 20.0, with claimed land running east from it."""
    game = a_kingdom().describe(ROW, features).describe("20.0").hold(ROW).settle("20.0", "Millbrook", **fields)
    game.kingdom.capital = "20.0" if capital else "4.4"
    return game


def influenced(game, home="20.0"):
    return influence(game.realm, game.campaign.settlements[home])


def furthest(game):
    return max(HexGrid().distance("20.0", hex_id) for hex_id in influenced(game))


@pytest.mark.parametrize(
    ("kind", "capital", "overland", "by_road"),
    [
        ("village", False, 0, 1), ("town", False, 1, 3), ("city", False, 2, 5), ("metropolis", False, 3, 7),
        ("village", True, 1, 3), ("town", True, 2, 5), ("city", True, 3, 7), ("metropolis", True, 4, 9),
    ],
)  # fmt: skip
def test_influence_goes_by_type_is_1_more_for_the_capital_and_a_road_halves_distance(kind, capital, overland, by_road):
    assert furthest(on_a_long_row(type=kind, capital=capital)) == overland
    assert furthest(on_a_long_row("road", type=kind, capital=capital)) == by_road


def test_a_town_influences_its_own_hex_and_all_six_around_it():
    game = a_kingdom("0.0..9.9").settle("7.7", "Millbrook", type=SettlementType.TOWN)

    assert influenced(game, "7.7") == {"7.7", "7.6", "7.8", "6.7", "6.8", "8.7", "8.8"}


def test_the_capitals_extra_influence_is_a_house_rule():
    assert furthest(on_a_long_row(capital=True).house_rules("settlements.capital_influence = 0")) == 0


@pytest.mark.parametrize(
    ("link", "reach"),
    [
        ({"features": "river"}, 3),
        ({"features": "lake"}, 3),
        ({"terrain": "water"}, 3),
        ({"features": "unnavigable river"}, 1),
        ({"features": "bridge"}, 1),
        ({"secret": "road"}, 1),
    ],
)
def test_roads_and_navigable_water_join_up_and_need_no_boats(link, reach):
    assert furthest(on_a_long_row("road", type="town").describe("20.2", **link)) == reach


def test_an_unclaimed_hex_is_never_influenced_and_breaks_the_chain():
    game = on_a_long_row("road", type="city")
    game.play(LoseLand("20.1"))

    assert influenced(game) == {"20.0", "20.2"}


def test_the_plain_distance_is_halved_however_far_the_road_winds():
    game = a_kingdom("0.0..9.9").describe("4.3, 5.2, 6.2, 7.2, 7.3, 7.4, 7.5, 6.6, 5.6, 4.7", "road")

    assert "4.7" in influenced(game, "4.4")
    assert "4.6" not in influenced(game, "4.4")


@pytest.mark.parametrize(
    "fields",
    [
        {"grids": island()},
        {"grids": island(), "buildings": [Building("pier", ("A1",), Condition.RUINED)]},
        {"spreads_influence": False},
    ],
)
def test_a_cut_off_or_marked_settlement_influences_only_its_own_hex_even_a_capital_on_a_road(fields):
    assert influenced(on_a_long_row("road", type="city", capital=True, **fields)) == {"20.0"}


@pytest.mark.parametrize(
    "fields",
    [
        {"grids": island(bridges=[Side.EAST])},
        {"grids": island(), "buildings": buildings("pier")},
        {"grids": island(), "buildings": buildings("waterfront")},
        {"grids": [Grid(water=list(Side)[:3])]},
    ],
)
def test_a_bridge_a_dock_or_one_land_border_lets_influence_out(fields):
    assert furthest(on_a_long_row(type="city", **fields)) == 2


def test_a_freehold_influences_nothing_even_in_a_claimed_hex():
    assert influenced(on_a_long_row("road", type="city", freehold=True)) == set()


def test_each_settlement_that_influences_a_hex_says_why_nearest_first():
    game = a_kingdom("4.5..4.8").describe("4.5..4.7", "road").settle("4.8", "Millbrook", type="town")

    assert [(place.name, why) for place, why in influencers(game.realm, "4.7")] == [
        ("Millbrook", "1 hex away, and a town reaches 1"),
        ("Oakhold", "3 hexes away by road or water, which counts as 1, and a capital village reaches 1"),
    ]


PATCH = [f"{row}.{column}" for row in range(2, 8) for column in range(1, 9)]


@given(
    land=st.lists(
        st.tuples(
            st.sampled_from([True, True, True, False]), st.sampled_from(["", "road", "river", "unnavigable river"])
        ),
        min_size=len(PATCH),
        max_size=len(PATCH),
    ),
    towns=st.dictionaries(st.sampled_from(PATCH), st.sampled_from(SettlementType), min_size=1, max_size=3),
    lost=st.sampled_from(PATCH),
)
def test_influence_never_leaves_claimed_land_and_the_map_agrees_with_each_hexs_card(land, towns, lost):
    game = a_kingdom(lost)
    for hex_id, (claimed, features) in zip(PATCH, land, strict=True):
        game.describe(hex_id, features).hold(hex_id if claimed else lost)
    for hex_id, kind in towns.items():
        game.hold(hex_id).settle(hex_id, f"Town at {hex_id}", type=kind)
    game.play(LoseLand(lost))
    realm = game.realm

    for settlement in realm.settlements.values():
        hexes = influence(realm, settlement)
        assert hexes <= realm.kingdom.claimed.keys()
        assert hexes == {hex_id for hex_id in realm.hexes if settlement in [it for it, _ in influencers(realm, hex_id)]}
