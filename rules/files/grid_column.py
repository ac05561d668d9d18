"""A map file's `grid` column, such as `flat even 0101`, which says how its hexes lie and how they are numbered."""

from itertools import product
from typing import get_args

from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.files.sheet_rows import BLANKS, Sheet
from rules.model.hex_grid import HexGrid, Shifted, Tops
from rules.model.hex_numbering import Numbering


def grid_cell(grid: HexGrid) -> str:
    return f"{grid.tops} {grid.shifted} {grid.numbering}"


ALL_GRIDS = [HexGrid(*fields) for fields in product(get_args(Tops), get_args(Shifted), get_args(Numbering))]
_BY_CELL = {grid_cell(grid).casefold(): grid for grid in ALL_GRIDS}


def stated_grid(sheet: Sheet) -> HexGrid | None:
    """The one grid that the sheet's rows name, if any does."""
    stated = None
    for row in sheet.rows:
        if (cell := " ".join(row.cells.get("grid", "").casefold().split())) and cell not in BLANKS:
            grid = _BY_CELL.get(cell)
            if grid is None or stated not in (None, grid):
                need = (
                    f"{grid_cell(stated)}, as above" if stated else "`/gm table grid`'s options, as in flat even 0101"
                )
                raise Refusal(
                    f"Nothing was imported. {sheet.where(row, 'grid')}: It needs {need}, not {quoted(cell)}. "
                    "Correct it, or leave it blank."
                )
            stated = grid
    return stated
