"""Reads a sheet that is drawn like the map: each cell is a hex's terrain, perhaps with numbers round the edge."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, takewhile

from rules.base.limits import MAX_HEXES
from rules.base.refusal import Refusal
from rules.base.terrain_words import LONGEST_TERRAIN, names_terrain
from rules.base.wording import listed, quoted
from rules.files.sheet_rows import BLANKS, Axis, CellGrid, Cells, Record, Row, Sheet, cell_name
from rules.model.hex_numbering import NOTATIONS

_LABEL = re.compile(r"'?(?:(?:row|column|col) ?)?(?:(\d{1,3})(?:[.,]0+)?|([a-z]{1,2}))", re.IGNORECASE)
_Line = tuple[int, dict[int, str]]  # a record without its blank cells


def is_terrain_row(cells: Cells) -> bool:
    """Whether it has several cells between its labels, most of them terrain and none a number."""
    inner = list(_without_labels(_texts(cells)).values())
    known = sum(map(_is_terrain, inner))
    return known > 1 and known * 2 > len(inner) and not any(map(_LABEL.fullmatch, inner))


def read_terrain_sheet(records: Iterable[Record]) -> Sheet:
    """A row or column with no label has the sheet's own number for now: `MapReading` asks where those start."""
    lines = _lines(records)
    with_terrain = [at for at, (_, cells) in enumerate(lines) if any(map(_is_terrain, cells.values()))]
    above, body = lines[: with_terrain[0]], lines[with_terrain[0] : with_terrain[-1] + 1]
    below = lines[with_terrain[-1] + 1 :]
    # A row of unknown words at either end is a mistake to report, not a title to pass over.
    while above and _could_be_hexes(above[-1][1]):
        body.insert(0, above.pop())
    body += takewhile(lambda line: _could_be_hexes(line[1]), below)
    edges = [cells for _, cells in (*above[-1:], *below[:1]) if _is_edge(cells)]
    body = [(number, cells) for number, cells in body if cells not in edges]
    hexes = [(number, place, text) for number, cells in body for place, text in _without_labels(cells).items()]
    across = edges[0] if edges else {}
    down = {number: label for number, cells in body for label in _labels(cells)[:1]}
    rows = []
    for number, place, text in hexes:
        where = f"{cell_name(number, place)} ({quoted(text)})"
        row = _line_number(down, number, "row", where) if down else number
        column = _line_number(across, place, "column", where) if across else place
        rows.append(Row(number, {"row": str(row), "column": str(column), "terrain": text}, place=place))
    _refuse_staggered(rows)
    read = {number for number, _ in body}
    skipped = [next(iter(cells.values())) for number, cells in lines if number not in read and cells not in edges]
    unused = [(f"The text {listed(map(quoted, skipped), most=4)}", "it is above or below the map")] if skipped else []
    labels: dict[Axis, list[str]] = {
        "row": list(down.values()),
        "column": [across[row.place] for row in rows if row.place in across],
    }
    unnumbered = tuple(axis for axis, found in labels.items() if not found)
    return Sheet({}, rows, unused, CellGrid(unnumbered, _lettered_axis(labels)))


def _lines(records: Iterable[Record]) -> list[_Line]:
    lines, room = [], 3 * MAX_HEXES  # a label at each end of every row
    for number, record in records:
        if cells := _texts(record):
            lines.append((number, cells))
            if (room := room - len(cells)) < 0:
                raise Refusal(f"That file has more than {MAX_HEXES:,} hexes, the most that a map can hold.")
    return lines


def _texts(cells: Cells) -> dict[int, str]:
    texts = ((place, str(cell)[: LONGEST_TERRAIN + 1].strip()) for place, cell in cells.items() if cell != "")
    return {place: text for place, text in texts if text and text.casefold() not in BLANKS}


@lru_cache(maxsize=256)
def _is_terrain(text: str) -> bool:
    return names_terrain(text)


def _label_places(cells: dict[int, str]) -> list[int]:
    """A row's label is in its first cell, its last, or both."""
    ends = dict.fromkeys((min(cells), max(cells))) if cells else ()
    return [place for place in ends if _LABEL.fullmatch(cells[place])]


def _labels(cells: dict[int, str]) -> list[str]:
    return [cells[place] for place in _label_places(cells)]


def _without_labels(cells: dict[int, str]) -> dict[int, str]:
    labels = _label_places(cells)
    return {place: text for place, text in cells.items() if place not in labels}


def _is_edge(cells: dict[int, str]) -> bool:
    """Whether it is a row of the columns' labels. Its corner can hold anything."""
    _, *others = cells.values()
    return bool(others) and all(map(_LABEL.fullmatch, others))


def _could_be_hexes(cells: dict[int, str]) -> bool:
    return len(cells) > 1 and not _is_edge(cells) and not any(" " in text for text in cells.values())


def _line_number(labels: dict[int, str], line: int, axis: Axis, where: str) -> int:
    if not (label := _LABEL.fullmatch(labels.get(line, ""))):
        raise Refusal(
            f"Cell {where} has no label for its {axis}, though others do. "
            "Put a whole number or a letter at the sheet's edge, or clear the cell."
        )
    return int(label[1]) if label[1] else NOTATIONS["A19"].position(label[2], "0")[1]


def _lettered_axis(labels: dict[Axis, list[str]]) -> Axis | None:
    letters = {axis: {text[-1].isalpha() for text in texts} for axis, texts in labels.items()}
    lettered = [axis for axis, kinds in letters.items() if True in kinds]
    if len(lettered) > 1 or any(len(kinds) > 1 for kinds in letters.values()):
        found = listed(map(quoted, dict.fromkeys(chain(*(labels[axis] for axis in lettered)))), most=6)
        raise Refusal(f"The sheet's edges are labelled {found}. Use numbers, or letters along just one whole edge.")
    return lettered[0] if lettered else None


def _refuse_staggered(rows: Sequence[Row]) -> None:
    """Hexes in every other cell would be read as a map full of holes."""
    places = [(int(row.cells["row"]), int(row.cells["column"])) for row in rows]
    is_chequered = len({(row + column) % 2 for row, column in places}) == 1
    if is_chequered and len({row % 2 for row, _ in places}) > 1:
        raise Refusal(
            "That sheet has a hex in every other cell, like a chessboard. Close the gaps, so that each of the map's "
            "rows and columns is one of the sheet's. The preview then asks which of them are shifted."
        )
