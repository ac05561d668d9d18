"""The cells of an xlsx workbook. Each part is measured before it is parsed, and then read as a stream of tags.

openpyxl builds all that a workbook describes (styles, ranges, charts, a whole row at a time) before its caller can
count any of it, and a few kilobytes can describe gigabytes. So only its small text and date helpers are used here.
"""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape

from rules.base.limits import (
    MAX_FILE_VALUES,
    MAX_ROW_CHARACTERS,
    MAX_TABS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_BYTES,
    MEGABYTE,
)
from rules.base.refusal import Refusal
from rules.base.wording import listed, quoted
from rules.files.sheet_rows import Cells, Record, Sheet
from rules.files.spreadsheets import HEADER_ROWS, NoHeader, read_records
from rules.files.terrain_sheet import is_terrain_row, read_terrain_sheet

_CHUNK = 16 * 1024
_DEEPEST = 64
_LONGEST_FORMAT = 255  # Excel's own limit
_SAVE_AS_CSV = "Copy just the map to a new one, or save it as CSV."


class Damaged(Refusal):
    def __init__(self) -> None:
        super().__init__("That file isn't an xlsx workbook, or is damaged. Save the map as .xlsx or CSV.")


class _Element(NamedTuple):
    """An XML element. The parser yields it at its closing tag, so after its children."""

    name: str
    parent: str
    attributes: dict[str, str]
    text: str


class _Link(NamedTuple):
    kind: str
    path: str


class _Tab(NamedTuple):
    title: str
    path: str


def read_workbook(data: bytes) -> Sheet:
    """The first visible sheet that has a header row or, failing that, whose cells are the terrain."""
    book = _Workbook(data)
    tab, sheet = _find_map(book)
    if others := [quoted(other.title) for other in book.visible_tabs if other is not tab]:
        sheet.unused.append((f"Sheet {listed(others)}", f"only {quoted(tab.title)} was read"))
    return sheet


def _find_map(book: "_Workbook") -> tuple[_Tab, Sheet]:
    drawn: tuple[_Tab, Iterator[Record]] | None = None  # kept open, since reading it again would count twice
    for tab in book.visible_tabs:
        records = book.records(tab)
        start = list(islice(records, HEADER_ROWS))
        with suppress(NoHeader):
            return tab, read_records(chain(start, records), spills=False)
        if not drawn and any(is_terrain_row(cells) for _, cells in start):
            drawn = tab, chain(start, records)
    if not drawn:
        raise NoHeader
    return drawn[0], read_terrain_sheet(drawn[1])


class _Workbook:
    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_WORKBOOK_BYTES:
            raise Refusal(f"That workbook is larger than {MAX_WORKBOOK_BYTES // MEGABYTE} MB. {_SAVE_AS_CSV}")
        self._bytes_read = self._values_read = 0
        with _refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            book = {link.kind: link.path for link in self._links_of("").values()}["officeDocument"]
            self._links = self._links_of(book)
            self.visible_tabs = self._visible_tabs(book)

    def records(self, tab: _Tab) -> Iterator[Record]:
        """The rows that hold anything. A formula gives the result that was saved with it."""
        number, column, text = 0, 0, ""
        cells: Cells = {}
        with _refusing_damage():
            for element in self._elements(tab.path):
                if element.name == "v" or _is_shown_text(element):
                    text = _joined(text, element.text)
                elif element.name == "c":
                    letters = element.attributes.get("r", "").rstrip("0123456789")
                    column = column_index_from_string(letters[:3].upper()) if letters else column + 1
                    if text.strip():
                        cells[column - 1] = self._value(element, text)
                    text = ""
                elif element.name == "row":
                    number = int(float(element.attributes.get("r", number + 1)))
                    if cells:
                        yield number, cells
                    column, cells = 0, {}

    def _value(self, cell: _Element, text: str) -> str | float:
        match cell.attributes.get("t", "n"):
            case "s":
                return self._shared_texts[int(text)]
            case "b":
                return str(bool(int(text)))
            case "n" if int(cell.attributes.get("s") or 0) in self._date_styles:
                return _date(float(text))
            case "n":
                return str(int(text)) if text.lstrip("-").isdecimal() else float(text)
        return _unescaped(text)

    def _visible_tabs(self, book: str) -> list[_Tab]:
        tabs = []
        for element in self._elements(book):
            if element.name == "sheet" and element.attributes.get("state", "visible") == "visible":
                unprefixed = {name.rpartition(":")[2]: value for name, value in element.attributes.items()}
                link = self._links[unprefixed["id"]]
                if link.kind == "worksheet":
                    tabs.append(_Tab(element.attributes["name"], link.path))
            if len(tabs) > MAX_TABS:
                raise Refusal(f"That workbook has more than {MAX_TABS} sheets. {_SAVE_AS_CSV}")
        return tabs

    @cached_property
    def _shared_texts(self) -> list[str]:
        texts, text = [], ""
        for element in self._linked("sharedStrings"):
            if _is_shown_text(element):
                text = _joined(text, element.text)
            elif element.name == "si":
                texts.append(_unescaped(text))
                text = ""
        return texts

    @cached_property
    def _date_styles(self) -> set[int]:
        """The cell styles that show a date. A date is saved as a number, which could be mistaken for a hex's."""
        is_date = {str(key): is_date_format(code) for key, code in BUILTIN_FORMATS.items()}
        styles = []
        for element in self._linked("styles"):
            given = element.attributes
            if (element.parent, element.name) == ("numFmts", "numFmt"):
                is_date[given["numFmtId"]] = is_date_format(given["formatCode"][:_LONGEST_FORMAT])
            elif (element.parent, element.name) == ("cellXfs", "xf"):
                styles.append(is_date.get(given.get("numFmtId", ""), False))
        return {number for number, shows_a_date in enumerate(styles) if shows_a_date}

    def _linked(self, kind: str) -> Iterator[_Element]:
        path = next((link.path for link in self._links.values() if link.kind == kind), None)
        return self._elements(path) if path else iter(())

    def _links_of(self, path: str) -> dict[str, _Link]:
        """The parts that one part of the archive refers to, by id. An empty path means the archive's root."""
        folder, name = posixpath.split(path)
        links = {}
        for element in self._elements(posixpath.join(folder, "_rels", f"{name}.rels")):
            if element.name == "Relationship":
                target = posixpath.normpath(posixpath.join(folder, element.attributes["Target"])).lstrip("/")
                self._count(len(target), 0)
                links[element.attributes["Id"]] = _Link(posixpath.basename(element.attributes["Type"]), target)
        return links

    def _elements(self, path: str) -> Iterator[_Element]:
        """Parses one part of the archive. Every read comes through here and counts towards the limits."""
        part = self._archive.getinfo(path)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack all at once
            raise Damaged
        self._count(part.file_size, 0)
        with self._archive.open(part) as file:
            xml = file.read(part.file_size)  # a bare read() would unpack past the size that the archive declares
        self._count(0, xml.count(b"<") - xml.count(b"</") + xml.count(b"="))  # its tags and their attributes
        parser = _Parser()
        for start in range(0, len(xml), _CHUNK):
            yield from parser.feed(xml[start : start + _CHUNK])
        yield from parser.feed(b"")

    def _count(self, size: int, values: int) -> None:
        self._bytes_read += size
        self._values_read += values
        if self._bytes_read > MAX_UNPACKED_BYTES:
            raise Refusal(f"That workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. {_SAVE_AS_CSV}")
        if self._values_read > MAX_FILE_VALUES:
            raise Refusal(f"That workbook has more than {MAX_FILE_VALUES:,} cells, styles and such. {_SAVE_AS_CSV}")


class _Parser:
    """A streaming XML parser that holds only the elements still open."""

    def __init__(self) -> None:
        self._open: list[tuple[str, dict[str, str]]] = [("", {})]
        self._closed: list[_Element] = []
        self._text: list[str] = []
        self._since_a_tag = 0
        self._expat = expat.ParserCreate(intern=None)
        self._expat.buffer_text = True
        self._expat.StartElementHandler, self._expat.EndElementHandler = self._start, self._end
        self._expat.CharacterDataHandler = self._text.append
        self._expat.StartDoctypeDeclHandler = self._refuse_entities

    def feed(self, chunk: bytes) -> list[_Element]:
        """The elements that close within the chunk. An empty chunk ends the document."""
        self._closed = []
        self._since_a_tag += len(chunk)
        self._expat.Parse(chunk, not chunk)
        _require_short(self._since_a_tag)
        return self._closed

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _DEEPEST:
            raise Damaged
        self._open.append((name.rpartition(":")[2], attributes))
        self._text.clear()
        self._since_a_tag = 0

    def _end(self, _: str) -> None:
        name, attributes = self._open.pop()
        self._closed.append(_Element(name, self._open[-1][0], attributes, "".join(self._text)))
        self._text.clear()

    def _refuse_entities(self, *_: object) -> None:
        raise Damaged


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        LookupError,
        OverflowError,
        RuntimeError,  # zipfile's, for a password or a feature that it lacks
        ValueError,
    ) as error:
        raise Damaged from error


def _require_short(length: int) -> None:
    if length > MAX_ROW_CHARACTERS:
        raise Refusal(f"That workbook has a cell or tag of more than {MAX_ROW_CHARACTERS:,} characters. {_SAVE_AS_CSV}")


def _joined(text: str, more: str) -> str:
    _require_short(len(text) + len(more))
    return text + more


def _is_shown_text(element: _Element) -> bool:
    """A cell's text, or a run of it in another font, but not the guide to its pronunciation."""
    return element.name == "t" and element.parent != "rPh"


def _unescaped(text: str) -> str:
    """Decodes Excel's escapes, such as `_x000D_`. A lone surrogate is replaced, since it couldn't be saved as UTF-8."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace") if "_x" in text else text


def _date(days: float) -> str:
    try:
        return str(from_excel(days))
    except (OverflowError, ValueError):
        return "#VALUE!"  # as Excel shows it
