"""Settles how a map's file is to be read: its numbering, its layout, and its words for terrain."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import product
from typing import get_args

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Terrain
from rules.base.terrain_words import LONGEST_TERRAIN, doubtful_word, terrain_words
from rules.base.wording import capitalised, quoted
from rules.core.realm import Realm
from rules.files.grid_column import stated_grid
from rules.files.map_hex_numbers import (
    LETTERED,
    Style,
    Written,
    read_number,
    refuse_other_numbering,
    style_of,
    written_hexes,
)
from rules.files.sheet_rows import Axis, CellGrid, Row, Sheet
from rules.gm.map_grid import grid_text, is_grid_fixed
from rules.model.doubts import Doubt
from rules.model.hex_grid import HexGrid, Shifted, Tops
from rules.model.hex_numbering import Numbering

_LAYOUTS = {f"{tops} {shifted}": HexGrid(tops, shifted) for tops, shifted in product(get_args(Tops), get_args(Shifted))}
# The commonest layout for each numbering. In both flat ones, the map's second column is the lower.
_USUAL_LAYOUT: dict[Numbering, str] = {"0101": "flat even", "A19": "flat odd"}


class MapReading:
    """`grid`, `sheet` and `terrains` are sound only once every doubt has its answer."""

    def __init__(self, realm: Realm, sheet: Sheet, answers: Mapping[str, str]) -> None:
        self.realm, self.sheet, self._answers = realm, sheet, answers
        self.doubts: list[Doubt] = []
        self.sets_grid = not (realm.hexes or realm.campaign.picture)
        self.grid = realm.grid
        if stated := stated_grid(sheet):
            self._take_grid(stated)
        elif sheet.cell_grid:
            self._read_cell_grid(sheet.cell_grid)
        elif not sheet.has_rows_and_columns:
            self._read_hex_column()
        self._read_explored()
        if self.sets_grid and not (stated or self.unanswered):
            self._read_layout()
        self.terrains = {word: self._read_word(word) for word in _doubtful_words(sheet)}

    @property
    def unanswered(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if not doubt.answer]

    def _ask(self, key: str, question: str, options: dict[str, str], usual: str = "") -> str:
        answer = self._answers.get(key, usual)
        self.doubts.append(Doubt(key, question, options, answer if answer in options else ""))
        return self.doubts[-1].answer

    def _take_grid(self, stated: HexGrid) -> None:
        realm = self.realm
        if stated != realm.grid and not self.sets_grid:
            way = (
                "Import it at a table with no map" if is_grid_fixed(realm) else "Make them agree with `/gm table grid`"
            )
            raise Refusal(
                f"Nothing was imported. The file has {grid_text(stated)}. This map has {grid_text(realm.grid)}. "
                f"{way}, or delete the file's grid column if its hexes are numbered for this map."
            )
        self.grid = stated
        if not self.sheet.has_rows_and_columns:
            refuse_other_numbering(realm, stated, self.sheet, written_hexes(realm, self.sheet))

    def _take_numbering(self, numbering: Numbering) -> None:
        if self.sets_grid:
            self.grid = replace(self.grid, numbering=numbering)

    def _read_layout(self) -> None:
        grid = self.realm.grid
        usual = f"{grid.tops} {grid.shifted}"
        if grid == HexGrid():  # any other was the GM's own choice
            usual = _USUAL_LAYOUT.get(self.grid.numbering, usual)
        options = {key: capitalised(layout.layout_text) for key, layout in _LAYOUTS.items()}
        if answer := self._ask("layout", "How do the map's hexes lie?", options, usual):
            self.grid = replace(_LAYOUTS[answer], numbering=self.grid.numbering)

    def _read_word(self, word: str) -> str:
        options: dict[str, str] = {terrain: f"{word.capitalize()} counts as {terrain}" for terrain in Terrain}
        return self._ask(word, f"Which terrain does {quoted(word)} count as?", options)

    def _read_hex_column(self) -> None:
        written = written_hexes(self.realm, self.sheet)
        if self.sets_grid and written:
            ((style, _),) = Counter(one.style for one in written).most_common(1)
            alike = [one for one in written if one.style is style]
            if style is Style.DOTTED:
                self._take_numbering("row.column")
            elif style is not style_of(self.grid.numbering):
                if style is Style.LETTERED:
                    self._ask_about_letters(alike[0].text)
                else:
                    written = self._read_digits(written, alike)
        if not self.unanswered:
            refuse_other_numbering(self.realm, self.grid, self.sheet, written)

    def _ask_about_letters(self, example: str) -> None:
        letter, number = re.findall(r"\d+|[A-Z]+", example.upper())
        options = {
            "column": f"{example} is column {letter}, row {number}",
            "row": f"{example} is row {letter}, column {number}",
        }
        answer = self._ask("letter", f"In {example}, is the letter the column or the row?", options)
        self._take_numbering("A19-row" if answer == "row" else "A19")

    def _read_digits(self, written: list[Written], alike: list[Written]) -> list[Written]:
        """Takes the numbering of hexes such as 0101. Returns those of `written` that must still agree with it."""
        digits = [read_number(one.text) for one in alike]
        if max(map(len, digits)) < 3:  # a count of the hexes, 1, 2, 3, which says nothing of where they lie
            self._take_numbering("row.column")
            return written
        self._take_numbering("0101")
        if not (in_doubt := [number for number in digits if len(number) == 3]):
            return written
        short = next((it for it in in_doubt if int(it[0]) != int(it[1:])), in_doubt[0])  # 101 reads alike both ways
        column, row = int(short[0]), int(short[1:])
        options = {
            "zero": f"{short} is 0{short}: column {column}, row {row}",
            "dot": f"{short} is {column}.{row}: row {column}, column {row}",
        }
        if self._ask("digits", f"Has {short} lost its first zero, or its dot?", options) != "dot":
            return written
        self._take_numbering("row.column")
        dotted = {one.row.number: _with_dot(number) for one, number in zip(alike, digits, strict=True)}
        rows = [
            replace(row, cells=row.cells | {"hex": dotted[row.number]}, numeric=False) if row.number in dotted else row
            for row in self.sheet.rows
        ]
        self.sheet = replace(self.sheet, rows=rows)
        return written_hexes(self.realm, self.sheet)

    def _read_cell_grid(self, cell_grid: CellGrid) -> None:
        if cell_grid.lettered:
            numbering = LETTERED[cell_grid.lettered]
            self._take_numbering(numbering)
            if self.grid.numbering != numbering:
                raise Refusal(
                    f"Nothing was imported. The sheet has letters for its {cell_grid.lettered}s, but this map's hexes "
                    f"are numbered as in {self.grid.example}: {self.grid.notation.text}. "
                    "Put the map's own rows and columns round the sheet's edge."
                )
        numbers = {axis: self._number_lines(axis) for axis in cell_grid.unnumbered}
        if numbers:
            corner = self._ask_about_corner(cell_grid)
            numbers = {axis: {was: now + corner[axis] for was, now in lines.items()} for axis, lines in numbers.items()}
        self.sheet = replace(self.sheet, rows=[_renumbered(row, numbers) for row in self.sheet.rows])

    def _read_explored(self) -> None:
        """An explored hex loses its fog, so a file that says nothing of it must not lay the GM's picture bare."""
        picture = self.realm.campaign.picture
        is_fogged = bool(picture and not picture.players_have_map)
        if self.sheet.says_what_is_explored or not (is_fogged or self.sheet.cell_grid):
            return
        options = {"yes": "The players have explored the new hexes", "no": "The new hexes are unexplored, and hidden"}
        answer = self._ask("explored", "Do the players know this land?", options, "no" if is_fogged else "yes")
        self.sheet = replace(self.sheet, new_is_explored=answer == "yes")

    def _number_lines(self, axis: str) -> dict[str, int]:
        """Counts the sheet's rows, or its columns, from 0. A blank one may be part of the map, or only spacing."""
        used = sorted({int(row.cells[axis]) for row in self.sheet.rows})
        if len(used) <= used[-1] - used[0]:
            options = {"skip": f"Blank {axis}s are only spacing", "count": f"A blank {axis} is a {axis} of the map"}
            if self._ask(f"blank-{axis}", f"Do the sheet's blank {axis}s count?", options) == "skip":
                return {str(line): count for count, line in enumerate(used)}
        return {str(line): line - used[0] for line in used}

    def _ask_about_corner(self, cell_grid: CellGrid) -> dict[str, int]:
        """Where the counting starts. Only on an empty map is there a usual answer, as nothing can be overwritten."""
        corners = [{"row": 0, "column": 0}, {"row": 1, "column": 1}]
        if places := [self.grid.position(hex_id) for hex_id in self.realm.hexes]:
            corners.append({"row": min(row for row, _ in places), "column": min(column for _, column in places)})
        by_key = {" ".join(str(corner[axis]) for axis in cell_grid.unnumbered): corner for corner in corners}
        options = {
            key: "The sheet starts at " + ", ".join(f"{axis} {corner[axis]}" for axis in cell_grid.unnumbered)
            for key, corner in by_key.items()
        }
        usual = next(iter(options)) if self.sets_grid else ""
        return by_key.get(self._ask("corner", "Where on the map does the sheet start?", options, usual), corners[0])


def _with_dot(digits: str) -> str:
    return f"{digits[:-2] or 0}.{digits[-2:]}"


def _renumbered(row: Row, numbers: dict[Axis, dict[str, int]]) -> Row:
    return replace(row, cells={**row.cells, **{axis: str(lines[row.cells[axis]]) for axis, lines in numbers.items()}})


def _doubtful_words(sheet: Sheet) -> list[str]:
    cells = dict.fromkeys(row.cells.get("terrain", "") for row in sheet.rows)
    words = (word for cell in cells if len(cell) <= LONGEST_TERRAIN for word in terrain_words(cell))
    return list(dict.fromkeys(filter(None, map(doubtful_word, words))))
