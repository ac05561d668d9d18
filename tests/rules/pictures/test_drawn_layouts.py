"""The drawn map on each layout."""

import pytest
from PIL import ImageColor

from rules.base.terms import Terrain
from rules.model.annals import Annal
from rules.pictures import growth_animation, map_regions, map_terrain
from rules.pictures.map import draw_map
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.palette import PAPER, ROYAL, WATER
from rules.pictures.pen import between
from rules.pictures.road_and_river_art import ROAD
from rules.pictures.terrain_art import GROUND
from tests.rules.pictures.test_growth_animation import look_the_same, scenes
from tests.support.layouts import UNLIKE_GRIDS, a_kingdom_on, a_map

pytestmark = pytest.mark.parametrize("grid", UNLIKE_GRIDS, ids=str)


def close_up(grid):
    middle = grid.name(4, 4)
    return MapCanvas(grid, grid.disc(middle, 2)), middle


def shows(canvas, colour, point, within=2):
    x, y = map(round, point)
    patch = canvas.image.crop((x - within, y - within, x + within + 1, y + within + 1))
    return ImageColor.getrgb(colour) in {found for _, found in patch.getcolors(10_000)}


def edge(canvas, one, other):
    return between(canvas.centres[one], canvas.centres[other], 0.5)


def test_tiles_meet_with_no_paper_between_them(grid):
    canvas, middle = close_up(grid)
    map_terrain.paint_terrain(canvas, a_map(grid).campaign.hexes, "Unexplored")

    assert shows(canvas, GROUND[Terrain.PLAINS], canvas.centres[middle], 30)
    assert not shows(canvas, PAPER, canvas.centres[middle], canvas.hex_width)


def test_a_border_runs_between_claimed_and_unclaimed_hexes_only(grid):
    for side in range(6):
        canvas, middle = close_up(grid)
        around = grid.neighbours(middle)
        map_regions.paint_border(canvas, {middle, around[side]})

        assert [shows(canvas, ROYAL, edge(canvas, middle, it)) for it in around] == [it != side for it in range(6)]


@pytest.mark.parametrize(("feature", "colour"), [("road", ROAD), ("river", WATER)])
def test_a_road_or_river_crosses_only_the_side_that_it_shares_with_the_next(grid, feature, colour):
    for side in range(6):
        canvas, middle = close_up(grid)
        around = grid.neighbours(middle)
        hexes = a_map(grid).describe(f"{middle}, {around[side]}", feature).campaign.hexes
        map_terrain.paint_water(canvas, hexes)
        map_terrain.paint_roads(canvas, hexes, set(), set())

        assert [shows(canvas, colour, edge(canvas, middle, it), 16) for it in around] == [it == side for it in range(6)]


def test_a_map_at_the_edge_of_its_numbering_shows_no_hex_beyond_it(grid, drawn):
    corner = grid.name(grid.notation.last_row, grid.notation.last_column)
    realm = a_kingdom_on(grid).describe(corner, terrain="hills").realm

    assert all(map(grid.is_name, grid.disc(corner, 2)))
    assert drawn(draw_map, realm, around=corner).legend == {"Hills", "Unexplored"}


def test_the_animation_leaves_no_trace_of_a_hex_that_was_lost(grid, monkeypatch):
    game = a_kingdom_on(grid)
    capital = game.kingdom.capital
    gained = grid.neighbours(capital)[:1]
    turns = [{"joined": (capital,)}, {"joined": gained}, {"left": gained}]
    game.kingdom.annals = tuple(Annal(number, 1, 0, 1, capital=capital, **turn) for number, turn in enumerate(turns))
    game.kingdom.turn.number = len(turns)
    patched, _ = scenes(game.realm)
    monkeypatch.setattr(growth_animation, "_changed_boxes", lambda bare, *_: [(0, 0, *bare.image.size)])
    whole, _ = scenes(game.realm)

    assert len(patched) == len(whole) == 4
    assert all(map(look_the_same, patched, whole))
