import math

import pytest

from rules.base.terms import Side
from rules.model.settlements import Building, Condition, Grid, Prepaid, Site
from rules.pictures import lot_art
from rules.pictures.palette import WATER
from rules.pictures.structure_art import drawing_of
from rules.pictures.urban_grid import draw_grid
from tests.support.kingdoms import a_kingdom


@pytest.fixture
def grid_of(drawn):
    def draw(*buildings, open_lots=(), **fields):
        realm = a_kingdom().settle("4.4", "Oakhold", buildings=list(buildings), **fields).realm
        return drawn(draw_grid, realm, realm.settlements["4.4"], open_lots)

    return draw


def cells_of(box):
    """The first and last column and row, of the six each way, that a box covers."""
    return tuple(int((edge + inward - 62) / 112.5) for edge, inward in zip(box, (20, 20, -20, -20), strict=True))


@pytest.mark.parametrize(
    ("structure", "lots", "cells"),
    [
        ("houses", ("A1",), (0, 0, 0, 0)),
        ("houses", ("F3",), (4, 3, 4, 3)),
        ("temple", ("B3", "B4"), (2, 1, 3, 1)),
        ("temple", ("G2", "G4"), (1, 4, 1, 5)),
        ("castle", ("I1", "I2", "I3", "I4"), (4, 4, 5, 5)),
    ],
)
def test_a_structure_is_drawn_across_its_lots(grid_of, structure, lots, cells):
    assert cells_of(grid_of(Building(structure, lots)).difference(grid_of())) == cells


def test_homes_open_lots_and_other_structures_are_told_apart(grid_of):
    picture = grid_of(Building("houses", ("E1",)), Building("shrine", ("E2",)), open_lots={"E3"})

    grounds = [picture.colour_at(x, y) for x, y in ((300, 345), (405, 345), (305, 450), (410, 450))]

    assert grounds == [ground.colour for ground in (lot_art.RESIDENTIAL, lot_art.BUILT, lot_art.OPEN, lot_art.CLOSED)]
    assert picture.legend == {"Residential", "Structure", "Open lot", "Not open"}


def test_each_condition_and_rubble_look_different(grid_of):
    pictures = [grid_of(Building("shrine", ("E1",), condition)) for condition in Condition] + [grid_of(rubble=["E1"])]

    assert len({picture.body.tobytes() for picture in pictures}) == len(Condition) + 1


@pytest.mark.parametrize("side", Side)
def test_water_lies_along_its_own_side(grid_of, side):
    picture = grid_of(grids=[Grid(water=[side])])
    edges = {Side.NORTH: (400, 3), Side.EAST: (793, 400), Side.SOUTH: (400, 793), Side.WEST: (3, 400)}

    assert [edge for edge, point in edges.items() if picture.colour_at(*point) == WATER] == [side]


def test_wooden_walls_stone_walls_and_bridges_look_different(grid_of):
    sides = [{"walls": {Side.EAST: "wooden-wall"}}, {"walls": {Side.EAST: "stone-wall"}}, {"bridges": [Side.EAST]}, {}]

    assert len({grid_of(grids=[Grid(water=[Side.EAST], **side)]).body.tobytes() for side in sides}) == 4


@pytest.mark.parametrize(("key", "material", "like"), [("stockade", "lumber", "wooden"), ("redwood", "stone", "stone")])
def test_a_wall_is_drawn_as_what_it_is_built_of(drawn, key, material, like):
    game = a_kingdom().house_rules(
        f'structures.{key} = {{ name = "Rampart", lots = 0, border = "wall", cost = {{ {material} = 4 }} }}'
    )

    def drawn_with(wall):
        game.settle("4.4", "Oakhold", grids=[Grid(walls={Side.EAST: wall})])
        return drawn(draw_grid, game.realm, game.campaign.settlements["4.4"], ())

    assert not drawn_with(key).difference(drawn_with(f"{like}-wall"))


def test_a_second_grid_is_as_large_as_the_first_whichever_side_it_joins(grid_of):
    single = grid_of().body

    for row, column in ((0, 1), (-1, 0)):
        assert grid_of(grids=[Grid(), Grid(row, column)]).body.size == (single.width, 2 * single.height)


def test_a_structure_on_a_northern_grid_is_drawn_above_the_first_grid(grid_of):
    grids = [Grid(), Grid(-1, 0)]

    assert cells_of(grid_of(Building("houses", ("2A1",)), grids=grids).difference(grid_of(grids=grids))) == (0, 0, 0, 0)


def test_a_side_that_joins_another_grid_is_no_longer_a_border(grid_of):
    assert "Water" not in grid_of(grids=[Grid(water=[Side.EAST]), Grid(0, 1)]).legend


def test_a_sprawling_metropolis_makes_a_picture_of_bounded_size(grid_of):
    picture = grid_of(Building("houses", ("9E1",)), grids=[Grid(step // 2, (step + 1) // 2) for step in range(9)])

    assert math.prod(picture.size) < 2_500_000


def test_every_structure_in_the_book_can_be_drawn(grid_of):
    keys = list(a_kingdom().realm.rules.structures)
    lots = [f"{grid}{block}{corner}" for grid in ("", "2", "3") for block in "ABCDEFGHI" for corner in "1234"]
    buildings = [Building(key, (lot,)) for key, lot in zip(keys, lots[: len(keys)], strict=True)]

    assert grid_of(*buildings, grids=[Grid(row) for row in range(3)]).legend >= {"Residential", "Structure"}


def test_a_tables_own_structure_borrows_the_drawing_of_its_kind():
    assert drawing_of("grand-temple", False) is drawing_of("temple", False) is not drawing_of("aviary", False)


def test_the_heading_says_whose_it_is(grid_of):
    assert grid_of().heading.subtitle == "Capital · Village · 4.4"
    assert grid_of(freehold=True).heading.subtitle == "Freehold · Village · 4.4"


def test_a_lot_is_marked_for_as_long_as_its_retry_is_paid_for(grid_of):
    def paid_through(turn):
        return grid_of(prepaid=[Prepaid("inn", Site(("E4",)), {"rp": 10, "lumber": 2}, turn)])

    assert cells_of(paid_through(2).difference(grid_of())) == (3, 3, 3, 3)
    assert "Paid for" in paid_through(2).legend
    assert paid_through(0).difference(grid_of()) is None
