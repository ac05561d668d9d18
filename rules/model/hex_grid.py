"""How a map's hexes are numbered, which of them touch and where each one lies. No other module works these out."""

import re
from collections.abc import Collection, Container, Iterable
from functools import lru_cache, partial
from itertools import product, starmap
from sys import intern

from rules.base.refusal import Refusal
from rules.base.structs import Value
from rules.base.wording import quoted

MAX_COORDINATE = 999
Rectangle = tuple[range, range]  # rows and columns
# For patterns that look for a hex in longer text: as the bot writes one, and as a member might.
WRITTEN_HEX, TYPED_HEX = r"[0-9]{1,3}\.[0-9]{1,3}", r"\d{1,9}\.\d{1,9}"
_NAME = re.compile(r"(0|[1-9][0-9]{0,2})\.(0|[1-9][0-9]{0,2})")
_PAIR = re.compile(r"(\d{1,9})(?: ?[.,] ?| )(\d{1,9})")
_BEGUN = re.compile(r"\d+(?:[., ]\d*)?")
_SPAN = re.compile(rf"({TYPED_HEX})(?:\.\.({TYPED_HEX}))?")
_THROUGH = re.compile(r"(?<=\d) ?(?:\.\.\.?|…|[-–—]|to) ?(?=\d{1,9}\.\d)")
_DECIMAL_COMMA = re.compile(r"(?<!\d)(?<!\d\.)(\d{1,9}),(\d{1,9})(?!\d|\.\d)")
# Up to the last comma, or to the space after the last hex's number. The comma in a phone's `4,17` is neither.
_FINISHED_ITEMS = re.compile(r".*(?:(?<!\d),|,(?=\D)|\d[.,]\d+(?:,| (?=\d|$)))", re.DOTALL)
_STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))  # along the two axes of `_axial`
_ROW_SPACING = 0.866  # in hex widths
_WIDEST_DISC = 9


class HexGrid(Value, frozen=True):
    """There is one layout and one numbering, `row.column`, so it has no fields. Equal grids share their caches."""

    @property
    def layout_text(self) -> str:
        return "pointy-top hexes with the odd rows shifted right"

    def name(self, row: int, column: int) -> str:
        return f"{row}.{column}"

    @lru_cache(maxsize=16384)  # noqa: B019
    def position(self, hex_id: str) -> tuple[int, int]:
        """Row and column. As a sort key, it gives reading order."""
        row, column = hex_id.split(".")
        return int(row), int(column)

    def is_name(self, text: str) -> bool:
        return bool(_NAME.fullmatch(text))

    def read(self, typed: str) -> str | None:
        """The hex's id, or None if the text isn't one hex number. `4,20` and `4 20` are read as `4.20`."""
        parts = _PAIR.fullmatch(" ".join(typed.split()))
        if not parts:
            return None
        row, column = int(parts[1]), int(parts[2])
        if max(row, column) > MAX_COORDINATE:
            raise Refusal(f"{quoted(typed)} is off the map: rows and columns run from 0 to {MAX_COORDINATE}.")
        return self.name(row, column)

    def read_start(self, typed: str) -> str | None:
        """A partly typed hex number with `.` as its separator, or None for any other text."""
        return typed.replace(",", ".").replace(" ", ".") if _BEGUN.fullmatch(typed) else None

    def read_rectangles(self, typed: str) -> list[Rectangle]:
        """Reads text such as `4.18..6.22 7.20`. Empty if any part isn't a hex number or a range."""
        if hex_id := self.read(typed):
            return [self._rectangle(hex_id, hex_id)]
        spans = [_SPAN.fullmatch(word) for word in dict.fromkeys(_THROUGH.sub("..", " ".join(typed.split())).split())]
        return [self._rectangle(span[1], span[2] or span[1]) for span in spans if span] if all(spans) else []

    def _rectangle(self, corner: str, opposite: str) -> Rectangle:
        rows, columns = zip(*(self.position(self.read(end) or end) for end in (corner, opposite)), strict=True)
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    def without_inner_commas(self, typed: str) -> str:
        """Rewrites each `4,20` as `4.20`, so that the list can be split at its commas."""
        return _DECIMAL_COMMA.sub(r"\1.\2", typed)

    def split_last(self, typed: str) -> tuple[str, str]:
        """Splits a half-typed list into its finished items, ending in ", ", and the item being typed."""
        end = _FINISHED_ITEMS.match(typed)
        return (f"{end[0].rstrip(', ')}, ", typed[end.end() :]) if end else ("", typed)

    def hexes_in(self, rows: range, columns: range) -> tuple[str, ...]:
        return tuple(starmap(self.name, product(rows, columns)))

    def in_reading_order(self, hexes: Iterable[str]) -> list[str]:
        return sorted(hexes, key=self.position)

    @lru_cache(maxsize=16384)  # noqa: B019
    def _axial(self, hex_id: str) -> tuple[int, int]:
        """Steps south-east and east from hex 0.0. On these axes, odd and even rows have the same neighbours."""
        row, column = self.position(hex_id)
        return row, column - row // 2

    def _from_axial(self, row: int, slant: int) -> str:
        return self.name(row, slant + row // 2)

    @lru_cache(maxsize=16384)  # noqa: B019
    def neighbours(self, hex_id: str) -> tuple[str, ...]:
        """All six, clockwise from the east. At the map's edge some have a negative row or column."""
        row, slant = self._axial(hex_id)
        return tuple(self._from_axial(row + down, slant + across) for down, across in _STEPS)

    def distance(self, one: str, other: str) -> int:
        (row, slant), (other_row, other_slant) = self._axial(one), self._axial(other)
        down, across = other_row - row, other_slant - slant
        return (abs(down) + abs(across) + abs(down + across)) // 2

    def nearest_first(self, hexes: Iterable[str], origin: str) -> list[str]:
        return sorted(hexes, key=partial(self.distance, origin))

    def within(self, hex_id: str, radius: int, among: Collection[str]) -> set[str]:
        """The hexes of `among` that are at most `radius` steps from this hex."""
        if radius <= _WIDEST_DISC:
            return set(filter(among.__contains__, self.disc(hex_id, radius)))
        return {near for near in among if self.distance(hex_id, near) <= radius}

    @lru_cache(maxsize=2048)  # noqa: B019
    def disc(self, hex_id: str, radius: int) -> tuple[str, ...]:
        """Every hex within the radius, in reading order. The names are interned, so that all the discs share them."""
        square = self.hexes_in(*(range(max(0, at - radius), at + radius + 1) for at in self.position(hex_id)))
        return tuple(intern(near) for near in square if self.distance(hex_id, near) <= radius)

    def reachable(self, start: str, passable: Container[str]) -> set[str]:
        """The start, and every hex joined to it by a chain of passable ones."""
        found, frontier, neighbours = {start}, [start], self.neighbours
        while frontier:
            for neighbour in neighbours(frontier.pop()):
                if neighbour in passable and neighbour not in found:
                    found.add(neighbour)
                    frontier.append(neighbour)
        return found

    def pieces(self, hexes: Iterable[str]) -> list[set[str]]:
        """The connected parts, largest first; among equals, the one whose hex was given first."""
        ordered = list(hexes)
        left, found = set(ordered), []
        for hex_id in ordered:
            if hex_id in left:
                found.append(self.reachable(hex_id, left))
                left -= found[-1]
        return sorted(found, key=len, reverse=True)

    def extent(self, hexes: Iterable[str]) -> tuple[float, float]:
        """The width and height of the hexes' bounding box, in hex widths."""
        halves, rows = zip(*self._offsets(hexes).values(), strict=True)
        return max(halves) / 2 + 1, (max(rows) + 4 / 3) * _ROW_SPACING

    def centres(self, hexes: Iterable[str], width: int) -> dict[str, tuple[int, int]]:
        """Each hex's centre, in pixels from the bounding box's top left corner. `width` must be even."""
        step = round(width * _ROW_SPACING)
        top = round(step * 2 / 3)
        return {h: ((half + 1) * width // 2, top + row * step) for h, (half, row) in self._offsets(hexes).items()}

    def _offsets(self, hexes: Iterable[str]) -> dict[str, tuple[int, int]]:
        """Each hex's offset: in half widths from the leftmost hex, and in rows from the highest."""
        axial = {hex_id: self._axial(hex_id) for hex_id in hexes}
        left, top = min(2 * slant + row for row, slant in axial.values()), min(axial.values())[0]
        return {hex_id: (2 * slant + row - left, row - top) for hex_id, (row, slant) in axial.items()}
