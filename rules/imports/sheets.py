"""Finding a map's table in a CSV file or a workbook. What its cells mean is in `rules.imports.maps`."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from rapidfuzz import fuzz, process

from rules.imports.files import FORMATS, MEGABYTE, as_typed
from rules.model import Value
from rules.naming import folded
from rules.refusal import Refusal
from rules.territory.finding import MAX_HEXES
from rules.wording import listed, quoted

COLUMNS = ("row", "column", "terrain", "features", "name", "explored", "claimed", "hostile", "secret", "notes")
HEADER_ROWS = 50  # the header is among the first of these
MAX_WORKBOOK, MAX_UNPACKED = 2 * MEGABYTE, 20 * MEGABYTE
MAX_CELLS = 2_000_000  # blank ones too
_HEADINGS = {name: name for name in (*COLUMNS, "hex")} | {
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
Cells = Sequence[str | float]


class NoHeader(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That file has no header row for a map. It needs the columns row, column and terrain (or hex and terrain), "
            f"one hex to a row: `/kingdom export only:map` gives a template. {FORMATS}"
        )


class Row(Value, frozen=True):
    number: int  # as a spreadsheet counts them
    cells: dict[str, str]  # by column, without the blank ones
    numeric: bool = False  # a workbook held its `hex` as a number
    spilled: str = ""  # a cell beyond the last heading


class Sheet(Value, frozen=True):
    columns: dict[str, int]
    rows: list[Row]
    unused: list[tuple[str, str]]

    def where(self, row: Row, column: str) -> str:
        """`Row 7, terrain (C7)`."""
        if column not in self.columns:
            return f"Row {row.number}"
        major, minor = divmod(self.columns[column], 26)
        return f"Row {row.number}, {column} ({chr(64 + major) * bool(major)}{chr(65 + minor)}{row.number})"


def read_csv(text: str) -> Sheet:
    """The separator is whichever gives a header row."""
    for separator in ",;\t|":
        with suppress(csv.Error):
            if any(map(_is_header, islice(csv.reader(io.StringIO(text, None), delimiter=separator), HEADER_ROWS))):
                return _sheet(_records(text, separator), spills=True)
    raise NoHeader


def read_xlsx(data: bytes) -> Sheet:
    """The first visible sheet that has a header row. Read as a stream, so that a stray far-off cell costs nothing."""
    import openpyxl  # slow to import, and seldom needed

    if len(data) > MAX_WORKBOOK:
        raise Refusal(f"That workbook is larger than {MAX_WORKBOOK // MEGABYTE} MB. Save the map as CSV.")
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
            raise Refusal(f"That workbook unpacks to more than {MAX_UNPACKED // MEGABYTE} MB. Save the map as CSV.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        chosen = next((tab for tab in tabs if any(map(_is_header, islice(_values(tab), HEADER_ROWS)))), None)
        if chosen is None:
            raise NoHeader
        sheet = _sheet(_values(chosen), spills=False)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal("That file isn't an xlsx workbook, or is damaged. Save the map as .xlsx or CSV.") from error
    if others := [quoted(tab.title) for tab in tabs if tab is not chosen]:
        sheet.unused.append((f"Sheet {listed(others)}", f"only {quoted(chosen.title)} was read"))
    return sheet


def _records(text: str, separator: str) -> Iterator[Cells]:
    reader = csv.reader(io.StringIO(text, None), delimiter=separator, strict=True, skipinitialspace=True)
    done = 0
    try:
        for record in reader:
            done += 1
            yield record
    except csv.Error as error:
        raise Refusal(
            f"Row {done + 1} has a quotation mark that isn't closed, or text after the closing one. "
            "Correct it, or save the file again from a spreadsheet."
        ) from error


def _values(tab: Any) -> Iterator[Cells]:  # noqa: ANN401
    tab.reset_dimensions()  # some programs state them wrongly
    for values in tab.iter_rows(values_only=True):
        yield ["" if value is None else value if isinstance(value, float) else str(value) for value in values]


def _is_header(cells: Cells) -> bool:
    names = {_HEADINGS.get(folded(str(cell)[:50])) for cell in cells if cell} - {None}
    return len(names) > 1 and ("hex" in names or names >= {"row", "column"})


def _sheet(records: Iterable[Cells], *, spills: bool) -> Sheet:
    numbered = enumerate(records, 1)
    header = next((cells for _, cells in numbered if _is_header(cells)), None)
    if header is None:
        raise NoHeader
    sheet, read = _empty_sheet(header), 0
    for number, record in numbered:
        if (read := read + len(record) + 1) > MAX_CELLS:
            raise Refusal(f"That sheet spans more than {MAX_CELLS:,} cells. Copy just the map to a new one.")
        given = {name: record[place] for name, place in sheet.columns.items() if place < len(record)}
        cells = {name: text for name, cell in given.items() if (text := as_typed(str(cell).strip()))}
        if cells and record != header:
            spilled = next((str(cell) for cell in record[len(header) :] if str(cell).strip()), "") if spills else ""
            sheet.rows.append(Row(number, cells, isinstance(given.get("hex"), float), spilled))
        if len(sheet.rows) > MAX_HEXES:
            raise Refusal(f"That file has more than {MAX_HEXES:,} hexes, the most that a map can hold.")
    if not sheet.rows:
        raise Refusal("That file has a header row, but no hexes under it. Give each hex a row of its own.")
    return sheet


def _empty_sheet(header: Cells) -> Sheet:
    columns: dict[str, int] = {}
    unknown = []
    for place, heading in enumerate(map(str, header)):
        name = _HEADINGS.get(folded(heading[:50]))
        if name in columns:
            raise Refusal(f"That file has two {name} columns. Merge them, or rename the one that shouldn't be read.")
        if name:
            columns[name] = place
        elif heading.strip():
            unknown.append(heading)
    hints = [f"{quoted(heading)}{did_you_mean(heading, set(COLUMNS) - columns.keys())}" for heading in unknown[:12]]
    unused = [(f"Column {listed(hints + unknown[12:])}", f"a map's columns are {listed(COLUMNS)}")] if unknown else []
    return Sheet(columns, [], unused)


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    close = process.extractOne(folded(typed[:50]), sorted(names), scorer=fuzz.ratio, score_cutoff=60)
    return f" (did you mean {close[0]}?)" if close else ""
