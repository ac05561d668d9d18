import math

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.model.hex_grid import HexGrid
from rules.pictures.map_window import MAX_COLUMNS, MAX_ROWS, lay_out, overview

GRID = HexGrid()


def land(rows, columns):
    return [f"{row}.{column}" for row in range(rows) for column in range(columns)]


def test_the_surroundings_reach_two_hexes_each_way():
    assert len(GRID.disc("4.20", 2)) == 19


def test_the_surroundings_stop_at_the_edge_of_the_map():
    assert GRID.disc("0.0", 2) == ("0.0", "0.1", "0.2", "1.0", "1.1", "2.0", "2.1")


def test_the_overview_holds_all_known_land_and_the_kingdoms_frontier():
    known = land(11, 30)

    assert set(overview(GRID, known, ["10.5"], "10.5")) >= {*known, *GRID.neighbours("10.5")}


def test_a_map_too_large_to_show_is_cropped_to_the_kingdom():
    window = overview(GRID, land(100, 100), ["50.50", "50.51"], "50.50")

    assert (window[0], window[-1]) == ("47.47", "53.54")


def test_a_kingdom_that_fits_is_shown_whole_though_its_capital_is_at_one_end():
    kingdom = [f"50.{column}" for column in range(30, 66)]

    assert set(overview(GRID, land(100, 100), kingdom, "50.30")) >= set(kingdom)


def test_far_flung_land_leaves_the_window_on_the_capital():
    window = overview(GRID, ["4.20", "904.20"], ["4.20", "904.20"], "904.20")

    assert set(window) >= {"904.20", *GRID.neighbours("904.20")}
    assert window[0] == "901.17"


places = st.builds("{}.{}".format, st.integers(0, 60) | st.integers(0, 999), st.integers(0, 60) | st.integers(0, 999))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(places, min_size=1, max_size=8), st.integers(0, 8))
def test_any_map_gets_a_bounded_picture_with_its_capital_in_it(known, claimed):
    window = overview(GRID, known, known[:claimed], known[0] if claimed else None)

    assert len(window) <= MAX_ROWS * MAX_COLUMNS
    assert math.prod(lay_out(GRID, window).size) < 1_500_000
    assert known[0] in window if claimed else set(known) & set(window)


def test_neighbours_are_drawn_one_hex_apart_and_clockwise_from_the_east():
    for centre in ("4.20", "5.20"):
        layout = lay_out(GRID, GRID.disc(centre, 2))
        x, y = layout.centres[centre]
        for side, other in enumerate(GRID.neighbours(centre)):
            turn = math.radians(60 * side)
            expected = (x + layout.hex_width * math.cos(turn), y + layout.hex_width * math.sin(turn))
            assert math.dist(layout.centres[other], expected) < 1
