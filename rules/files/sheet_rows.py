"""A map's file as one row to a hex, whichever way it was written."""

from typing import Literal

from rules.base.structs import Value

BLANKS = ("-", "–", "—", "none", "n/a")  # what people put in a cell to leave it empty
Cells = dict[int, str | float]  # by column, from 0. Blank ones may be left out
Record = tuple[int, Cells]  # with its row's number, as a spreadsheet counts them
Axis = Literal["row", "column"]


class Row(Value, frozen=True):
    number: int  # as a spreadsheet counts them
    cells: dict[str, str]  # by column, without the blank ones
    numeric: bool = False  # a workbook held its `hex` as a number
    spilled: str = ""  # a cell beyond the last heading
    place: int = 0  # the column of its one cell, in a sheet whose cells are the terrain


class CellGrid(Value, frozen=True):
    """What the edges say, in a sheet whose cells are the terrain."""

    unnumbered: tuple[Axis, ...] = ()
    lettered: Axis | None = None


class Sheet(Value, frozen=True):
    columns: dict[str, int]
    rows: list[Row]
    unused: list[tuple[str, str]]
    cell_grid: CellGrid | None = None
    new_is_explored: bool = True  # where the sheet has no `explored` cells

    @property
    def has_rows_and_columns(self) -> bool:
        return bool(self.cell_grid) or self.columns.keys() >= {"row", "column"}

    @property
    def says_what_is_explored(self) -> bool:
        return any("explored" in row.cells for row in self.rows)

    def where(self, row: Row, column: str) -> str:
        """`Row 7, terrain (C7)`."""
        if self.cell_grid:
            return f"Cell {cell_name(row.number, row.place)}"
        if column not in self.columns:
            return f"Row {row.number}"
        return f"Row {row.number}, {column} ({cell_name(row.number, self.columns[column])})"


def cell_name(number: int, place: int) -> str:
    letters = ""
    while place >= 0:
        letters, place = chr(ord("A") + place % 26) + letters, place // 26 - 1
    return f"{letters}{number}"
