import math

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.files.grid_column import ALL_GRIDS
from rules.model.campaign import new_campaign
from rules.model.hex_grid import HexGrid
from tests.support.layouts import LAYOUTS

GRID = HexGrid()
grids = st.sampled_from(ALL_GRIDS)
coordinates = st.integers(0, 12) | st.integers(0, 99)
places, near_places = st.tuples(coordinates, coordinates), st.tuples(st.integers(0, 23), st.integers(0, 23))
quickly = settings(max_examples=150, derandomize=True, deadline=None)


def test_odd_rows_are_shifted_right():
    assert GRID.neighbours("4.4") == ("4.5", "5.4", "5.3", "4.3", "3.3", "3.4")
    assert GRID.neighbours("5.4") == ("5.5", "6.5", "6.4", "5.3", "4.4", "4.5")


def test_even_rows_or_the_columns_of_flat_hexes_can_be_shifted_instead():
    assert HexGrid("pointy", "even").neighbours("4.4") == ("4.5", "5.5", "5.4", "4.3", "3.4", "3.5")
    assert HexGrid("flat", "odd").neighbours("4.4") == ("4.5", "5.4", "4.3", "3.3", "3.4", "3.5")
    assert HexGrid("flat", "even", "0101").neighbours("0202") == ("0303", "0203", "0103", "0102", "0201", "0302")


def test_an_offset_counts_from_the_first_hex_whichever_lines_are_shifted():
    assert [grid.offset("0.0") for grid in LAYOUTS] == [(0, 0)] * 4
    assert [grid.offset("1.3") for grid in LAYOUTS] == [(3.5, 1), (2.5, 1), (3, 1.5), (3, 0.5)]


@pytest.mark.parametrize(
    ("numbering", "names"),
    [
        ("row.column", "0.0 19.1 3.26"),
        ("0101", "0000 0119 2603"),
        ("A19", "A0 B19 AA3"),
        ("A19-row", "A0 T1 D26"),
    ],
)
def test_each_numbering_writes_a_row_and_a_column_its_own_way(numbering, names):
    assert [HexGrid(numbering=numbering).name(*place) for place in ((0, 0), (19, 1), (3, 26))] == names.split()


@quickly
@given(grids, coordinates, coordinates)
def test_naming_and_parsing_undo_each_other(grid, row, column):
    name = grid.name(row, column)

    assert grid.position(name) == (row, column)
    assert grid.is_name(name)
    assert grid.read(name) == grid.read(f" {name.lower()} ") == name
    assert GRID.read(f" 0{row},{column}") == GRID.name(row, column)


@pytest.mark.parametrize("grid", ALL_GRIDS[:4], ids=str)
def test_nothing_beyond_the_last_number_can_be_named_or_listed(grid):
    row, column = grid.notation.last_row, grid.notation.last_column
    last = grid.name(row, column)

    assert grid.position(last) == (row, column)
    assert grid.hexes_in(range(row, row + 2), range(column, column + 2)) == (last,)
    for corner in (grid.name(0, 0), last):
        assert sum(map(grid.is_name, grid.neighbours(corner))) in (2, 3)


@quickly
@given(grids, places)
def test_six_neighbours_are_one_step_away_and_face_back_across_the_same_side(grid, place):
    hex_id = grid.name(*place)
    assert len(set(grid.neighbours(hex_id))) == 6
    for side, near in enumerate(grid.neighbours(hex_id)):
        assert grid.neighbours(near)[side - 3] == hex_id
        assert grid.distance(hex_id, near) == 1


@quickly
@given(grids, places, places)
def test_distance_counts_steps_between_neighbours(grid, here, there):
    one, other = grid.name(*here), grid.name(*there)
    steps = min(grid.distance(near, other) for near in grid.neighbours(one)) + 1

    assert grid.distance(one, other) == grid.distance(other, one) == (0 if one == other else steps)


@quickly
@given(grids, near_places, st.integers(0, 12))
def test_a_range_holds_the_hexes_that_are_near_enough_and_no_others(grid, place, radius):
    centre, patch = grid.name(*place), grid.hexes_in(range(24), range(24))
    assert grid.within(centre, radius, set(patch)) == {h for h in patch if grid.distance(centre, h) <= radius}


@quickly
@given(grids, places, st.sampled_from([36, 60, 148]))
def test_neighbours_are_placed_one_hex_width_apart(grid, place, width):
    hex_id = grid.name(*place)
    centres = grid.centres([*grid.neighbours(hex_id), hex_id], width)

    for near in grid.neighbours(hex_id):
        assert math.dist(centres[hex_id], centres[near]) == pytest.approx(width, abs=0.5)


@quickly
@given(grids, st.lists(near_places, min_size=1))
def test_placed_hexes_fill_their_extent(grid, filled):
    hexes = [grid.name(*place) for place in filled]
    axes = zip(*grid.centres(hexes, 1000).values(), strict=True)

    assert [(min(axis) + max(axis)) / 1000 for axis in axes] == pytest.approx(grid.extent(hexes), abs=0.002)


def test_equal_grids_share_what_they_have_worked_out():
    assert HexGrid().neighbours("4.4") is HexGrid().neighbours("4.4")


def test_the_usual_grid_is_left_out_of_documents():
    assert "grid" not in msgspec.to_builtins(new_campaign().copy())
