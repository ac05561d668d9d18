"""Works out which hex each row of a sheet describes, allowing for what spreadsheets do to a number like 4.20."""

import re
from contextlib import suppress

from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.files.spreadsheets import Row, Sheet
from rules.model.hex_grid import MAX_COORDINATE

_HOW_TO_AVOID = "Use row and column columns, or make the hex column text"


def number_rows(realm: Realm, sheet: Sheet, mistakes: list[tuple[int, str]]) -> dict[str, Row]:
    """The rows by hex id. A row whose hex is unreadable, repeated or ambiguous goes to `mistakes` instead."""
    by_parts = sheet.columns.keys() >= {"row", "column"}
    if not by_parts:
        _refuse_other_numbering(realm, sheet)
    found: dict[str, Row] = {}
    for row in sheet.rows:
        column = "hex"
        try:
            if by_parts:
                parts = []
                for column in ("row", "column"):
                    parts.append(_coordinate(row.cells.get(column, "")))
                hex_id = realm.grid.name(*parts)
            else:
                hex_id = _hex(realm, row.cells.get("hex", ""))
            if (first := found.setdefault(hex_id, row)) is not row:
                lost_zero = f"A spreadsheet turns {hex_id}0 into {hex_id}. {_HOW_TO_AVOID}"
                may_have_lost_zero = not by_parts and realm.grid.position(hex_id)[1] in range(1, 100)
                cure = lost_zero if may_have_lost_zero else "Give each hex one row"
                raise Refusal(f"Hex {hex_id} is already in row {first.number}. {cure}.")
        except Refusal as refusal:
            mistakes.append((row.number, f"{sheet.where(row, column)}: {refusal}"))
    for hex_id in [] if by_parts else _ambiguous_hexes(realm, found):
        row, (down, across) = found.pop(hex_id), realm.grid.position(hex_id)
        doubt = f"{hex_id} could be {hex_id}0, since spreadsheets drop the zero. {_HOW_TO_AVOID}"
        mistakes.append((row.number, f"{sheet.where(row, 'hex')}: {doubt} and write {down}.0{across} or {hex_id}0."))
    return found


def _refuse_other_numbering(realm: Realm, sheet: Sheet) -> None:
    """Refuses hexes numbered like A1 or 0101. A spreadsheet turns 0101 into 101, which would pass for hex 101.0."""
    cells = [(row, row.cells.get("hex", "").removeprefix("'")) for row in sheet.rows]
    dotted = [found[1] for _, cell in cells if (found := re.fullmatch(r"(\d{1,3})[.,\s]+0*[1-9]\d*", cell))]
    map_rows = {*map(int, dotted), *(realm.grid.position(hex_id)[0] for hex_id in realm.hexes)}
    for row, cell in cells:
        if re.fullmatch(r"[A-Za-z]{1,2}[- ]?\d{1,3}", cell):
            cause = "is a letter and a number, and maps differ over which of them is the row"
        elif _is_run_together(cell, map_rows, among_others=bool(dotted) or len(cells) == 1):
            cause = (
                "has no dot between its row and its column. A number such as 0102 usually means column 1 and row 2 "
                "of a flat-top map, whose hexes have other neighbours than on the bot's pointy-top map"
            )
        else:
            continue
        raise Refusal(
            f"Nothing was imported. {sheet.where(row, 'hex')}: {quoted(cell)} {cause}. In place of hex, give the file "
            f"row and column columns, which count {realm.grid.layout_text}."
        )


def _is_run_together(cell: str, map_rows: set[int], *, among_others: bool) -> bool:
    """Whether a whole number is a row and a column with no dot, rather than a hex such as 4.0 that lost its `.0`.

    `among_others` says that the file has dotted hex numbers too, or only this one row.
    """
    whole = re.fullmatch(r"(\d{1,9})([.,]0+)?", cell)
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


def _hex(realm: Realm, cell: str) -> str:
    cell = cell.removeprefix("'")
    hex_id = realm.grid.read(f"{cell}.0" if cell.isdecimal() else cell)  # 4.0 is the only hex that becomes 4
    if hex_id is None:
        raise Refusal(f"It needs a hex such as 4.20, not {quoted(cell) if cell else 'a blank'}. {_HOW_TO_AVOID}.")
    return hex_id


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
