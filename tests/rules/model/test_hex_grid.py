import math

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.model.campaign import new_campaign
from rules.model.hex_grid import MAX_COORDINATE, HexGrid

GRID = HexGrid()
coordinates = st.integers(0, 12) | st.integers(0, MAX_COORDINATE)
hex_ids = st.builds(GRID.name, coordinates, coordinates)
PATCH = GRID.hexes_in(range(24), range(24))
quickly = settings(max_examples=50, derandomize=True, deadline=None)


def test_odd_rows_are_shifted_right():
    assert GRID.neighbours("4.4") == ("4.5", "5.4", "5.3", "4.3", "3.3", "3.4")
    assert GRID.neighbours("5.4") == ("5.5", "6.5", "6.4", "5.3", "4.4", "4.5")


@quickly
@given(coordinates, coordinates)
def test_naming_and_parsing_undo_each_other(row, column):
    name = GRID.name(row, column)

    assert GRID.position(name) == (row, column)
    assert GRID.is_name(name)
    assert GRID.read(name) == GRID.read(f" 0{row},{column}") == name


@quickly
@given(hex_ids)
def test_six_neighbours_are_one_step_away_and_face_back_across_the_same_side(hex_id):
    assert len(set(GRID.neighbours(hex_id))) == 6
    for side, near in enumerate(GRID.neighbours(hex_id)):
        assert GRID.neighbours(near)[side - 3] == hex_id
        assert GRID.distance(hex_id, near) == 1


@quickly
@given(hex_ids, hex_ids)
def test_distance_counts_steps_between_neighbours(one, other):
    steps = min(GRID.distance(near, other) for near in GRID.neighbours(one)) + 1

    assert GRID.distance(one, other) == GRID.distance(other, one) == (0 if one == other else steps)


@quickly
@given(st.sampled_from(PATCH), st.integers(0, 12))
def test_a_range_holds_the_hexes_that_are_near_enough_and_no_others(centre, radius):
    assert GRID.within(centre, radius, set(PATCH)) == {h for h in PATCH if GRID.distance(centre, h) <= radius}


@quickly
@given(hex_ids, st.sampled_from([36, 60, 148]))
def test_neighbours_are_placed_one_hex_width_apart(hex_id, width):
    centres = GRID.centres([*GRID.neighbours(hex_id), hex_id], width)

    for near in GRID.neighbours(hex_id):
        assert math.dist(centres[hex_id], centres[near]) == pytest.approx(width, abs=0.5)


@quickly
@given(st.lists(st.sampled_from(PATCH), min_size=1))
def test_placed_hexes_fill_their_extent(hexes):
    axes = zip(*GRID.centres(hexes, 1000).values(), strict=True)

    assert [(min(axis) + max(axis)) / 1000 for axis in axes] == pytest.approx(GRID.extent(hexes), abs=0.002)


def test_equal_grids_share_what_they_have_worked_out():
    assert HexGrid().neighbours("4.4") is HexGrid().neighbours("4.4")


def test_the_usual_grid_is_left_out_of_documents():
    assert "grid" not in msgspec.to_builtins(new_campaign().copy())
