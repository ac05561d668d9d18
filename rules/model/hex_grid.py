"""How a map's hexes are numbered, which of them touch and where each one lies. No other module works these out."""

import re
from collections.abc import Collection, Container, Iterable
from functools import lru_cache, partial
from itertools import product, starmap
from sys import intern
from typing import Literal

from rules.base.refusal import Refusal
from rules.base.structs import Value
from rules.base.wording import quoted
from rules.model.hex_numbering import NOTATIONS, Notation, Numbering
from rules.model.secrecy_marks import Public

Rectangle = tuple[range, range]  # rows and columns
Tops = Literal["pointy", "flat"]
Shifted = Literal["odd", "even"]
_STEPS = {  # along the two axes of `_axial`
    "pointy": ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)),
    "flat": ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)),
}
_LINE_SPACING = 0.866  # in hex widths
_WIDEST_DISC = 9


class HexGrid(Value, frozen=True, cache_hash=True):
    """Hexes lie side by side in lines: rows if their tops are pointy, and columns if flat.

    A hex's width is the distance between two centres in a line. Equal grids share their caches.
    """

    tops: Public[Tops] = "pointy"
    shifted: Public[Shifted] = "odd"  # the lines that lie half a hex further right, or further down
    numbering: Public[Numbering] = "row.column"

    @property
    def is_flat(self) -> bool:
        return self.tops == "flat"

    @property
    def layout_text(self) -> str:
        shift = "columns shifted down" if self.is_flat else "rows shifted right"
        return f"{self.tops}-top hexes with the {self.shifted} {shift}"

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.numbering]

    @property
    def example(self) -> str:
        """A hex's number, for a sentence that says "such as"."""
        return self.name(*self.notation.example)

    @property
    def range_example(self) -> str:
        row, column = self.notation.example
        return f"{self.example}..{self.name(row + 2, column + 2)}"

    def is_laid_out_like(self, other: "HexGrid") -> bool:
        """Whether the same rows and columns touch in both, however they are numbered."""
        return (self.tops, self.shifted) == (other.tops, other.shifted)

    def can_name(self, row: int, column: int) -> bool:
        notation = self.notation
        return 0 <= row <= notation.last_row and 0 <= column <= notation.last_column

    def name(self, row: int, column: int) -> str:
        """The hex's id. A place beyond the numbering's edge gets one too, which fails `is_name` and can't be typed."""
        return self.notation.name(row, column) if self.can_name(row, column) else f"{row}.{column}"

    @lru_cache(maxsize=16384)  # noqa: B019
    def position(self, hex_id: str) -> tuple[int, int]:
        """Row and column. As a sort key, it gives reading order."""
        if "." not in hex_id and (place := self._typed_position(hex_id)):
            return place
        row, column = hex_id.split(".")
        return int(row), int(column)

    def _typed_position(self, typed: str) -> tuple[int, int] | None:
        parts = re.fullmatch(self.notation.alone, typed)
        return self.notation.position(*parts.groups()) if parts else None

    def offset(self, hex_id: str) -> tuple[float, float]:
        """How far the hex's centre is from that of row 0, column 0: in columns across, and in rows down.

        Odd lines are half a hex out: +0.5 if they are the shifted ones, and -0.5 if the even ones are.
        """
        line, slant = self._axial(hex_id)
        return (line, slant + line / 2) if self.is_flat else (slant + line / 2, line)

    def is_name(self, text: str) -> bool:
        place = self._typed_position(text)
        return place is not None and self.can_name(*place) and self.name(*place) == text

    def read(self, typed: str) -> str | None:
        """The hex's id, or None if the text isn't one hex number. `4,20` and `4 20` are `4.20`, and `a19` is `A19`."""
        place = self._typed_position(" ".join(typed.split()))
        if place and not self.can_name(*place):
            last = self.name(self.notation.last_row, self.notation.last_column)
            raise Refusal(f"{quoted(typed)} is off the map: hexes run from {self.name(0, 0)} to {last}.")
        return self.name(*place) if place else None

    def read_start(self, typed: str) -> str | None:
        """A partly typed hex number as the bot would write it, or None for any other text."""
        return self.notation.start(typed) if re.fullmatch(self.notation.begun, typed) else None

    def read_rectangles(self, typed: str) -> list[Rectangle]:
        """Reads text such as `4.18..6.22 7.20`. Empty if any part isn't a hex number or a range."""
        if hex_id := self.read(typed):
            row, column = self.position(hex_id)
            return [(range(row, row + 1), range(column, column + 1))]
        number = self.notation.typed
        through = re.compile(rf"(?<=\d) ?(?:\.\.\.?|…|[-–—]|to) ?(?={number})")
        one_span = re.compile(rf"({number})(?:\.\.({number}))?")
        spans = [one_span.fullmatch(word) for word in dict.fromkeys(through.sub("..", " ".join(typed.split())).split())]
        return [self._rectangle(span[1], span[2] or span[1]) for span in spans if span] if all(spans) else []

    def _rectangle(self, corner: str, opposite: str) -> Rectangle:
        rows, columns = zip(*(self.position(self.read(end) or end) for end in (corner, opposite)), strict=True)
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    def without_inner_commas(self, typed: str) -> str:
        """Rewrites each `4,20` as `4.20`, so that the list can be split at its commas."""
        return self.notation.without_inner_commas(typed)

    def split_last(self, typed: str) -> tuple[str, str]:
        """Splits a half-typed list into its finished items, ending in ", ", and the item being typed."""
        end = re.match(self.notation.finished_items, typed)
        return (f"{end[0].rstrip(', ')}, ", typed[end.end() :]) if end else ("", typed)

    def hexes_in(self, rows: range, columns: range) -> tuple[str, ...]:
        """In reading order, as far as the numbering goes."""
        notation = self.notation
        rows = range(rows.start, min(rows.stop, notation.last_row + 1))
        columns = range(columns.start, min(columns.stop, notation.last_column + 1))
        return tuple(starmap(self.name, product(rows, columns)))

    def in_reading_order(self, hexes: Iterable[str]) -> list[str]:
        return sorted(hexes, key=self.position)

    @lru_cache(maxsize=16384)  # noqa: B019
    def _axial(self, hex_id: str) -> tuple[int, int]:
        """The hex's line, and its place on a slant across the lines. On these axes, every hex has the same steps."""
        row, column = self.position(hex_id)
        line, place = (column, row) if self.is_flat else (row, column)
        return line, place - self._drift(line)

    def _from_axial(self, line: int, slant: int) -> str:
        place = slant + self._drift(line)
        return self.name(place, line) if self.is_flat else self.name(line, place)

    def _drift(self, line: int) -> int:
        return line // 2 if self.shifted == "odd" else (line + 1) // 2

    @lru_cache(maxsize=16384)  # noqa: B019
    def neighbours(self, hex_id: str) -> tuple[str, ...]:
        """All six, clockwise from the east, or from the south-east if flat. Some may lie beyond the map's edge."""
        line, slant = self._axial(hex_id)
        return tuple(self._from_axial(line + over, slant + along) for over, along in _STEPS[self.tops])

    def distance(self, one: str, other: str) -> int:
        (line, slant), (other_line, other_slant) = self._axial(one), self._axial(other)
        over, along = other_line - line, other_slant - slant
        return (abs(over) + abs(along) + abs(over + along)) // 2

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
        halves, lines = zip(*self._in_box(hexes).values(), strict=True)
        along, over = max(halves) / 2 + 1, (max(lines) + 4 / 3) * _LINE_SPACING
        return (over, along) if self.is_flat else (along, over)

    def centres(self, hexes: Iterable[str], width: int) -> dict[str, tuple[int, int]]:
        """Each hex's centre, in pixels from the bounding box's top left corner. `width` must be even."""
        step = round(width * _LINE_SPACING)
        first = round(step * 2 / 3)
        placed = {h: ((half + 1) * width // 2, first + line * step) for h, (half, line) in self._in_box(hexes).items()}
        return {h: (over, along) for h, (along, over) in placed.items()} if self.is_flat else placed

    def _in_box(self, hexes: Iterable[str]) -> dict[str, tuple[int, int]]:
        """Each hex's place in the bounding box: in half widths along its line, and in lines from the first."""
        axial = {hex_id: self._axial(hex_id) for hex_id in hexes}
        start, first = min(2 * slant + line for line, slant in axial.values()), min(axial.values())[0]
        return {hex_id: (2 * slant + line - start, line - first) for hex_id, (line, slant) in axial.items()}
