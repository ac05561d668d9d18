"""The ways of numbering hexes: how each writes a number, and finds one in typed text. Reach them through `HexGrid`."""

import re
from abc import ABC, abstractmethod
from string import ascii_uppercase
from typing import Literal

MAX_COORDINATE = 999
Numbering = Literal["row.column", "0101", "A19", "A19-row"]


class Notation(ABC):
    text: str  # describes it to a member
    example: tuple[int, int]  # a row and a column
    last_row = last_column = MAX_COORDINATE
    written: str  # a pattern for a number as the bot writes it
    typed: str  # and as a member might, within longer text
    alone: str  # and with nothing else typed, with a group for each of its two parts
    begun: str  # and partly typed
    finished_items: str  # a list, up to the item that is still being typed

    @abstractmethod
    def name(self, row: int, column: int) -> str: ...

    @abstractmethod
    def position(self, first: str, second: str) -> tuple[int, int]:
        """The row and column, from the two groups of `alone`."""

    def start(self, begun: str) -> str:
        """A partly typed number, as the start of a written one."""
        return begun.upper()

    def without_inner_commas(self, typed: str) -> str:
        return typed


class _RowAndColumn(Notation):
    text, example = "the row, a dot, then the column", (4, 20)
    written, typed = r"[0-9]{1,3}\.[0-9]{1,3}", r"\d{1,9}\.\d{1,9}"
    alone, begun = r"(\d{1,9})(?: ?[.,] ?| )(\d{1,9})", r"\d+(?:[., ]\d*)?"
    # Up to the last comma, or to the space after the last hex's number. The comma in a phone's `4,17` is neither.
    finished_items = r"(?s).*(?:(?<!\d),|,(?=\D)|\d[.,]\d+(?:,| (?=\d|$)))"
    _decimal_comma = re.compile(r"(?<!\d)(?<!\d\.)(\d{1,9}),(\d{1,9})(?!\d|\.\d)")

    def name(self, row: int, column: int) -> str:
        return f"{row}.{column}"

    def position(self, first: str, second: str) -> tuple[int, int]:
        return int(first), int(second)

    def start(self, begun: str) -> str:
        return begun.replace(",", ".").replace(" ", ".")

    def without_inner_commas(self, typed: str) -> str:
        return self._decimal_comma.sub(r"\1.\2", typed)


class _FourDigits(Notation):
    text, example = "two digits of column, then two of row", (2, 1)
    last_row = last_column = 99
    written, typed = r"[0-9]{4}", r"(?<!\d)\d{4}(?!\d)"
    alone, begun = r"(\d\d)(\d\d)", r"\d+"
    finished_items = rf"(?s).*(?:,|{typed} (?=\d|$))"

    def name(self, row: int, column: int) -> str:
        return f"{column:02}{row:02}"

    def position(self, first: str, second: str) -> tuple[int, int]:
        return int(second), int(first)


class _LetteredColumns(Notation):
    """As in a spreadsheet, AA follows Z. A is column 0."""

    text, example = "the column's letter, then the row", (19, 0)
    last_column = 701  # ZZ
    written, typed = r"[A-Z]{1,2}[0-9]{1,3}", r"(?<![A-Za-z\d])[A-Za-z]{1,2}\d{1,9}"
    alone, begun = r"([A-Za-z]{1,2}) ?(\d{1,9})", r"[A-Za-z]{1,2}\d+"
    finished_items = rf"(?s).*(?:,|{typed} (?=[A-Za-z]{{1,2}}\d|[A-Za-z]?$))"

    def name(self, row: int, column: int) -> str:
        laps, letter = divmod(column, 26)
        return f"{ascii_uppercase[laps - 1] if laps else ''}{ascii_uppercase[letter]}{row}"

    def position(self, first: str, second: str) -> tuple[int, int]:
        *laps, letter = map(ascii_uppercase.index, first.upper())
        return int(second), (laps[0] + 1) * 26 + letter if laps else letter


class _LetteredRows(_LetteredColumns):
    text, example = "the row's letter, then the column", (0, 19)
    last_row, last_column = _LetteredColumns.last_column, MAX_COORDINATE

    def name(self, row: int, column: int) -> str:
        return super().name(row=column, column=row)

    def position(self, first: str, second: str) -> tuple[int, int]:
        column, row = super().position(first, second)
        return row, column


NOTATIONS: dict[Numbering, Notation] = {
    "row.column": _RowAndColumn(),
    "0101": _FourDigits(),
    "A19": _LetteredColumns(),
    "A19-row": _LetteredRows(),
}
