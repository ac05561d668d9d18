from hypothesis import given, settings
from hypothesis import strategies as st

from rules.model.hex_grid import HexGrid
from rules.pictures.road_and_river_links import river_links, road_links

GRID = HexGrid()
some_hexes = st.sets(st.sampled_from([f"{row}.{column}" for row in range(5) for column in range(5)]))
quickly = settings(max_examples=60, derandomize=True, deadline=None)


def pairs(links):
    return {tuple(sorted((here, GRID.neighbours(here)[side]))) for here, sides in links.items() for side in sides}


def joined_to(start, links):
    found = [start]
    for here in found:
        found += {GRID.neighbours(here)[side] for side in links[here]} - set(found)
    return set(found)


def test_a_straight_road_stays_straight_where_a_side_road_leaves_it():
    found = pairs(road_links(GRID, {"2.1", "2.2", "2.3", "2.4", "3.2"}, set()))

    assert found > {("2.1", "2.2"), ("2.2", "2.3"), ("2.3", "2.4")}
    assert len(found) == 4


def test_a_road_runs_into_a_settlement_and_on_to_one_beside_it():
    assert pairs(road_links(GRID, {"2.1"}, {"2.2", "2.3"})) == {("2.1", "2.2"), ("2.2", "2.3")}


def test_a_ring_road_stays_a_ring():
    assert len(pairs(road_links(GRID, set(GRID.neighbours("2.2")), set()))) == 6


def test_a_river_that_skirts_a_lake_flows_into_it_once():
    lake = {"3.1", "3.2", "3.3"}

    mouths = [pair for pair in pairs(river_links(GRID, {"2.1", "2.2", "2.3", "2.4"}, lake)) if lake & set(pair)]

    assert len(mouths) == 1


def test_a_river_joins_the_lakes_at_both_its_ends():
    assert pairs(river_links(GRID, {"2.2"}, {"2.1", "2.3"})) == {("2.1", "2.2"), ("2.2", "2.3")}


@quickly
@given(some_hexes)
def test_ways_that_touch_are_always_drawn_joined(hexes):
    for links in (road_links(GRID, hexes, set()), river_links(GRID, hexes, set())):
        for piece in GRID.pieces(hexes):
            assert joined_to(min(piece), links) == piece


@quickly
@given(some_hexes, some_hexes)
def test_a_way_that_leaves_one_hex_always_enters_the_next(ways, stops):
    for links in (road_links(GRID, ways, stops), river_links(GRID, ways, stops)):
        for here, sides in list(links.items()):
            assert all((side + 3) % 6 in links[GRID.neighbours(here)[side]] for side in sides)
