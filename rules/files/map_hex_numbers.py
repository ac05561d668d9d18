"""Works out which hex each row of a sheet describes, allowing for what spreadsheets do to a number like 4.20."""

import re
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.files.sheet_rows import Axis, Row, Sheet
from rules.gm.map_grid import is_grid_fixed
from rules.model.hex_grid import HexGrid
from rules.model.hex_numbering import MAX_COORDINATE, Numbering

LETTERED: dict[Axis, Numbering] = {"column": "A19", "row": "A19-row"}  # by which of the two has the letters
_WHOLE = re.compile(r"(\d{1,9})([.,]0+)?")
_LETTER_AND_NUMBER = re.compile(r"([A-Za-z]{1,2})[- ]?(\d{1,3})")
_HOW_TO_AVOID = "Use row and column columns, or make the hex column text"


class Style(Enum):
    """A way of writing a hex's number. Its value describes such a number in a refusal."""

    DOTTED = "has a dot between its two numbers"
    DIGITS = "has no dot between its row and its column"
    LETTERED = "is a letter and a number"


class Written(NamedTuple):
    row: Row
    text: str
    style: Style


def style_of(numbering: Numbering) -> Style:
    if numbering in LETTERED.values():
        return Style.LETTERED
    return Style.DIGITS if numbering == "0101" else Style.DOTTED


def number_rows(realm: Realm, sheet: Sheet, mistakes: list[tuple[int, str]]) -> dict[str, Row]:
    """The rows by hex id. A row whose hex is unreadable, repeated or ambiguous goes to `mistakes` instead."""
    by_parts = sheet.has_rows_and_columns
    is_dotted = not by_parts and style_of(realm.grid.numbering) is Style.DOTTED
    found: dict[str, Row] = {}
    for row in sheet.rows:
        column = "hex"
        try:
            if by_parts:
                parts = []
                for column in ("row", "column"):
                    parts.append(_coordinate(row.cells.get(column, "")))
                hex_id = _named(realm.grid, *parts)
            else:
                hex_id = _hex(realm.grid, row.cells.get("hex", ""))
            if (first := found.setdefault(hex_id, row)) is not row:
                lost_zero = f"A spreadsheet turns {hex_id}0 into {hex_id}. {_HOW_TO_AVOID}"
                may_have_lost_zero = is_dotted and realm.grid.position(hex_id)[1] in range(1, 100)
                cure = lost_zero if may_have_lost_zero else "Give each hex one row"
                if sheet.cell_grid:
                    raise Refusal(f"Hex {hex_id} is in another cell too. Give each row and column its own label.")
                raise Refusal(f"Hex {hex_id} is already in row {first.number}. {cure}.")
        except Refusal as refusal:
            mistakes.append((row.number, f"{sheet.where(row, column)}: {refusal}"))
    for hex_id in _ambiguous_hexes(realm, found) if is_dotted else []:
        row, (down, across) = found.pop(hex_id), realm.grid.position(hex_id)
        doubt = f"{hex_id} could be {hex_id}0, since spreadsheets drop the zero. {_HOW_TO_AVOID}"
        mistakes.append((row.number, f"{sheet.where(row, 'hex')}: {doubt} and write {down}.0{across} or {hex_id}0."))
    return found


def written_hexes(realm: Realm, sheet: Sheet) -> list[Written]:
    """The `hex` cells that show a style. A spreadsheet turns 0101 into 101, which would pass for hex 101.0."""
    cells = [(row, row.cells.get("hex", "").removeprefix("'")) for row in sheet.rows]
    dotted = {cell: int(found[1]) for _, cell in cells if (found := re.fullmatch(r"(\d{1,3})[.,\s]+0*[1-9]\d*", cell))}
    map_rows = {*dotted.values(), *(realm.grid.position(hex_id)[0] for hex_id in realm.hexes)}
    written = []
    for row, cell in cells:
        if cell in dotted:
            written.append(Written(row, cell, Style.DOTTED))
        elif _LETTER_AND_NUMBER.fullmatch(cell):
            written.append(Written(row, cell, Style.LETTERED))
        elif _is_run_together(cell, map_rows, among_others=bool(dotted) or len(cells) == 1):
            written.append(Written(row, cell, Style.DIGITS))
    return written


def refuse_other_numbering(realm: Realm, grid: HexGrid, sheet: Sheet, written: list[Written]) -> None:
    if other := next((one for one in written if one.style is not style_of(grid.numbering)), None):
        can_renumber = (realm.hexes or realm.campaign.picture) and not is_grid_fixed(realm)
        raise Refusal(
            f"Nothing was imported. {sheet.where(other.row, 'hex')}: {quoted(other.text)} {other.style.value}, but "
            f"this map's hexes are numbered as in {grid.example}: {grid.notation.text}. Number them all that way, or "
            f"give the file row and column columns, which count {grid.layout_text}."
            + (" `/gm table grid` changes the map's numbering and layout." if can_renumber else "")
        )


def read_number(cell: str) -> str:
    """The digits of a whole number, without the `.00` that a spreadsheet's format may add. Other text is unchanged."""
    whole = _WHOLE.fullmatch(cell)
    return whole[1] if whole else cell


def _is_run_together(cell: str, map_rows: set[int], *, among_others: bool) -> bool:
    """Whether a whole number is a row and a column with no dot, rather than a hex such as 4.0 that lost its `.0`.

    `among_others` says that the file has dotted hex numbers too, or only this one row.
    """
    whole = _WHOLE.fullmatch(cell)
    if not whole:
        return False
    digits, decimals = whole.groups()
    if len(digits) < 3:
        return not (decimals or among_others)
    beside_the_map = not map_rows.isdisjoint(range(int(digits) - 1, int(digits) + 2))
    return digits.startswith("0") or not (beside_the_map and among_others)


def _coordinate(cell: str) -> int:
    """`4`, or the `4.0` and `4E+00` that a spreadsheet's number formats make of it."""
    with suppress(ValueError):
        if (number := float(cell.replace(",", "."))).is_integer() and 0 <= number <= MAX_COORDINATE:
            return int(number)
    raise Refusal(f"It needs a whole number from 0 to {MAX_COORDINATE}, not {quoted(cell) if cell else 'a blank'}.")


def _named(grid: HexGrid, row: int, column: int) -> str:
    if not grid.can_name(row, column):
        last = grid.notation
        raise Refusal(f"Numbered as in {grid.example}, the map ends at row {last.last_row}, column {last.last_column}.")
    return grid.name(row, column)


def _hex(grid: HexGrid, cell: str) -> str:
    typed = cell = cell.removeprefix("'")
    style = style_of(grid.numbering)
    if style is Style.DOTTED and cell.isdecimal():
        typed = f"{cell}.0"  # 4.0 is the only hex that becomes 4
    elif style is Style.DIGITS and _WHOLE.fullmatch(cell):
        typed = read_number(cell).zfill(4)
    elif parts := _LETTER_AND_NUMBER.fullmatch(cell):
        typed = "".join(parts.groups())
    if hex_id := grid.read(typed):
        return hex_id
    given = quoted(cell) if cell else "a blank"
    raise Refusal(f"It needs a hex such as {grid.example}, not {given}. {_HOW_TO_AVOID}.")


def _ambiguous_hexes(realm: Realm, found: dict[str, Row]) -> list[str]:
    """The hexes that may have lost a final zero: 4.2 is ambiguous if 4.20 would fit this map too."""
    zeros_kept = any(re.search(r"\D\d*0$", row.cells["hex"]) for row in found.values() if not row.numeric)
    widest = max((realm.grid.position(hex_id)[1] for hex_id in (*found, *realm.hexes)), default=0)

    def could_be_longer(hex_id: str) -> bool:
        down, across = realm.grid.position(hex_id)
        ends_a_run = realm.grid.name(down, across * 10 - 1) in found and realm.grid.name(down, across + 1) not in found
        return 0 < across * 10 <= widest or ends_a_run

    return [
        hex_id
        for hex_id, row in found.items()
        if (row.numeric or not zeros_kept) and not re.search(r"\D0", row.cells["hex"]) and could_be_longer(hex_id)
    ]
