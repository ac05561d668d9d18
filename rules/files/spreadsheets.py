"""Finds a map's header and rows in a CSV file or a workbook's sheet. `map_import` interprets the cells."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from rapidfuzz import fuzz, process

from rules.base.limits import MAX_HEXES, MAX_ROW_CHARACTERS, MAX_UNPACKED_BYTES, MEGABYTE
from rules.base.name_matching import folded
from rules.base.refusal import Refusal
from rules.base.wording import listed, quoted
from rules.files.attachments import FORMATS, compose_accents
from rules.files.sheet_rows import Cells, Record, Row, Sheet
from rules.files.terrain_sheet import is_terrain_row, read_terrain_sheet

COLUMNS = ("row", "column", "terrain", "features", "name", "explored", "claimed", "hostile", "secret", "notes")
HEADER_ROWS = 50  # the header is among the first of these
_HEADINGS = {name: name for name in (*COLUMNS, "hex", "grid")} | {
    "col": "column",
    "hexid": "hex",
    "hexnumber": "hex",
    "hexname": "name",
    "terraintype": "terrain",
    "feature": "features",
    "terrainfeatures": "features",
    "secrets": "secret",
    "secretfeatures": "secret",
    "note": "notes",
    "gmnotes": "notes",
}


class NoHeader(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That file has no header row for a map. It needs the columns row, column and terrain (or hex and terrain), "
            "one hex to a row: `/kingdom export only:map` gives a template. Or write each hex's terrain in a cell of "
            f"its own, laid out like the map. {FORMATS}"
        )


def read_csv(data: bytes) -> Sheet:
    """Reads UTF-8 bytes, with the first separator that gives a header row or, failing that, a row of terrains."""
    for is_start, read in ((_is_header, partial(read_records, spills=True)), (is_terrain_row, read_terrain_sheet)):
        for separator in ",;\t|":
            with suppress(csv.Error):
                if any(is_start(cells) for _, cells in islice(_records(data, separator, strict=False), HEADER_ROWS)):
                    return read(_strict_records(data, separator))
    raise NoHeader


def _records(data: bytes, separator: str, *, strict: bool) -> Iterator[Record]:
    file, room = io.TextIOWrapper(io.BytesIO(data), "utf-8"), MAX_ROW_CHARACTERS

    def lines() -> Iterator[str]:
        """Counts characters across lines, since a quoted cell can spread one row over many."""
        nonlocal room
        for line in iter(partial(file.readline, MAX_ROW_CHARACTERS + 1), ""):
            if (room := room - len(line)) < 0:
                raise Refusal(f"That file has a row of more than {MAX_ROW_CHARACTERS:,} characters. {FORMATS}")
            yield line

    for number, cells in enumerate(csv.reader(lines(), delimiter=separator, strict=strict, skipinitialspace=True), 1):
        room = MAX_ROW_CHARACTERS
        yield number, dict(enumerate(cells))


def _strict_records(data: bytes, separator: str) -> Iterator[Record]:
    number = 0
    try:
        for number, cells in _records(data, separator, strict=True):
            yield number, cells
    except csv.Error as error:
        raise Refusal(
            f"Row {number + 1} has a quotation mark that isn't closed, or text after the closing one. "
            "Correct it, or save the file again from a spreadsheet."
        ) from error


def _is_header(cells: Cells) -> bool:
    names = {_HEADINGS.get(folded(str(cell)[:50])) for cell in cells.values() if cell} - {None}
    return len(names) > 1 and ("hex" in names or names >= {"row", "column"})


def read_records(records: Iterator[Record], *, spills: bool) -> Sheet:
    """With `spills`, each row records any cell beyond the last heading, which in a CSV file means a stray comma."""
    header = next((cells for _, cells in islice(records, HEADER_ROWS) if _is_header(cells)), None)
    if header is None:
        raise NoHeader
    sheet, characters, width = _empty_sheet(header), 0, max(header) + 1
    for number, record in records:
        if not record:
            continue
        given = {name: record[place] for name, place in sheet.columns.items() if place in record}
        # The file's size doesn't bound this: a workbook's cells can all share one long text.
        if (characters := characters + sum(len(str(cell)) for cell in given.values())) > MAX_UNPACKED_BYTES:
            raise Refusal(f"That sheet has more than {MAX_UNPACKED_BYTES // MEGABYTE} MB of text. Shorten its cells.")
        cells = {name: text for name, cell in given.items() if (text := compose_accents(str(cell).strip()))}
        if cells and record != header:
            beyond = (str(cell) for place, cell in record.items() if spills and place >= width)
            spilled = next(filter(str.strip, beyond), "")
            sheet.rows.append(Row(number, cells, isinstance(given.get("hex"), float), spilled))
        if len(sheet.rows) > MAX_HEXES:
            raise Refusal(f"That file has more than {MAX_HEXES:,} hexes, the most that a map can hold.")
    if not sheet.rows:
        raise Refusal("That file has a header row, but no hexes under it. Give each hex a row of its own.")
    return sheet


def _empty_sheet(header: Cells) -> Sheet:
    columns: dict[str, int] = {}
    unknown = []
    for place, cell in header.items():
        heading = str(cell)[:100]
        name = _HEADINGS.get(folded(heading[:50]))
        if name in columns:
            raise Refusal(f"That file has two {name} columns. Merge them, or rename the one that shouldn't be read.")
        if name:
            columns[name] = place
        elif heading.strip():
            unknown.append(heading)
    hints = [f"{quoted(heading)}{spelling_hint(heading, set(COLUMNS) - columns.keys())}" for heading in unknown[:12]]
    unused = [(f"Column {listed(hints + unknown[12:])}", f"a map's columns are {listed(COLUMNS)}")] if unknown else []
    return Sheet(columns, [], unused)


def spelling_hint(typed: str, names: Iterable[str]) -> str:
    close = process.extractOne(folded(typed[:50]), sorted(names), scorer=fuzz.ratio, score_cutoff=60)
    return f" (did you mean {close[0]}?)" if close else ""
