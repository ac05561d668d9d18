import re

import pytest

from rules.files.grid_column import ALL_GRIDS
from rules.files.map_export import map_csv
from rules.gm.map_grid import SetGrid
from rules.model.hex_grid import HexGrid
from tests.support.imports import imported, refusal_of
from tests.support.kingdoms import Scenario
from tests.support.layouts import a_kingdom_on, a_map

DIGITS = HexGrid("flat", "odd", "0101")


@pytest.mark.parametrize("grid", ALL_GRIDS, ids=str)
def test_an_exported_map_brings_its_grid_to_an_empty_table_and_changes_nothing_at_its_own(grid):
    game = a_map(grid).describe(grid.name(20, 3), "road", "hills", name="Old Oak")
    before, file = game.campaign.copy(), map_csv(game.realm)

    assert imported(file).campaign == before
    assert imported(file, game).campaign == before


def test_four_digit_numbers_come_back_after_a_spreadsheet_drops_their_zeros():
    game = a_map(DIGITS).describe("0102", terrain="hills")
    resaved = re.sub(rb"(?m)^0{1,3}", b"", map_csv(game.realm))

    assert b"\n102,hills" in resaved
    assert imported(resaved).campaign == game.campaign


def test_the_template_is_in_the_tables_numbering():
    game = Scenario()
    game.play(SetGrid(DIGITS))

    assert list(imported(map_csv(game.realm), game).campaign.hexes) == ["0000", "0100", "0001"]


def test_a_file_of_another_grid_is_not_merged_into_a_map():
    file = map_csv(a_map(HexGrid("flat")).realm)

    assert "`/gm table grid`" in refusal_of(file, a_map(HexGrid()))
    assert "a table with no map" in refusal_of(file, a_kingdom_on(HexGrid()))


@pytest.mark.parametrize(("first", "second"), [("", "square"), ("flat odd A19", "flat even A19")])
def test_a_grid_cell_must_be_readable_and_agree_with_the_others(first, second):
    assert "Row 3, grid (C3)" in refusal_of(f"hex,terrain,grid\nA1,plains,{first}\nA2,plains,{second}\n")
