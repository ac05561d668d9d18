"""Small files that describe a great deal, and the largest that are accepted."""

import gzip
import io
import json
import zipfile

from rules.base.limits import MAX_FILE_BYTES, MAX_FILE_VALUES, MAX_UNPACKED_BYTES
from tests.support.imports import foundry_sheet

_TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def row(*texts):
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts) + "</row>"


SMALL_MAP = row("hex", "terrain", "notes") + row("1.01", "hills")


def written_workbook(rows=SMALL_MAP, *, after="", styles="", strings="", tabs=1, doctype="", packing=None):
    """From the XML of its parts. All of its tabs show the one sheet."""

    def links(**targets):
        each = (f'<Relationship Id="{kind}" Type="{_TYPES}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    sheets = "".join(f'<sheet name="Tab {n}" sheetId="{n + 1}" r:id="worksheet"/>' for n in range(tabs))
    parts = {
        "_rels/.rels": links(officeDocument="xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_TYPES}"><sheets>{sheets}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(worksheet="sheet.xml", styles="styles.xml", sharedStrings="/xl/texts.xml"),
        "xl/sheet.xml": f"{doctype}<worksheet {_MAIN}><sheetData>{rows}</sheetData>{after}</worksheet>",
        "xl/styles.xml": f"<styleSheet {_MAIN}>{styles}</styleSheet>",
        "xl/texts.xml": f"<sst {_MAIN}>{strings}</sst>",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", packing or zipfile.ZIP_DEFLATED) as archive:
        for path, xml in parts.items():
            archive.writestr(path, xml)
    return file.getvalue()


def _one_text_in_every_cell():
    rows = (f'<row><c><v>{n}.1</v></c><c/><c t="s"><v>0</v></c></row>' for n in range(1000))
    return written_workbook(SMALL_MAP + "".join(rows), strings=f"<si><t>{'x' * 200_000}</t></si>")


def _entities():
    nested = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return written_workbook(row("&e9;"), doctype=f'<!DOCTYPE worksheet [<!ENTITY e0 "ha">{nested}]>')


def _json(repeated, times):
    return gzip.compress(b'{"format":1,"kingdom":[' + repeated * times + b"0]}", 1)


def map_of(note, rows=10_000):
    lines = (f"{n // 100},{n % 100},hills,{note(n)}\n" for n in range(rows))
    return f"row,column,terrain,notes\n{''.join(lines)}".encode()


def foundry_with_notes(html):
    return json.dumps(foundry_sheet(notes={"public": html, "gm": html})).encode()


# By name: what makes it, and words of its refusal.
REFUSED = {
    "a workbook with a row of 4.9 million empty cells": (
        lambda: written_workbook(f"{SMALL_MAP}<row>{'<c/>' * 4_900_000}</row>"),
        "16 MB",
    ),
    "a workbook with a row of 2 million empty cells": (
        lambda: written_workbook(f"{SMALL_MAP}<row>{'<c/>' * 2_000_000}</row>"),
        "more than 1,000,000 cells",
    ),
    "a workbook with 600,000 styles": (
        lambda: written_workbook(
            SMALL_MAP + "<row><c><v>4</v></c></row>", styles="<cellXfs>" + '<xf numFmtId="0"/>' * 600_000 + "</cellXfs>"
        ),
        "more than 1,000,000 cells, styles",
    ),
    "a workbook with 400 tabs": (lambda: written_workbook(tabs=400), "more than 50 sheets"),
    "a workbook whose 50 tabs are one large sheet": (
        lambda: written_workbook(row("x") * 10_000, tabs=50),
        "more than 1,000,000 cells",
    ),
    "a workbook that unpacks to blanks": (lambda: written_workbook(f"<row/>{' ' * 100_000}" * 200), "16 MB"),
    "a workbook with one endless tag": (
        lambda: written_workbook(after=f'<dataValidation sqref="{"A1 " * 5_000_000}"/>'),
        "cell or tag of more than",
    ),
    "a workbook with one endless cell": (
        lambda: written_workbook(f"<row><c>{f'<t>{chr(0x1F600) * 1000}</t>' * 4000}</c></row>"),
        "cell or tag of more than",
    ),
    "a workbook with one long text in every cell": (_one_text_in_every_cell, "16 MB of text"),
    "a workbook nested without end": (lambda: written_workbook("<row>" * 500_000), "damaged"),
    "a workbook whose entities multiply": (_entities, "damaged"),
    "a workbook packed with bzip2": (lambda: written_workbook(packing=zipfile.ZIP_BZIP2), "damaged"),
    "a CSV of only commas": (lambda: b"hex,terrain\n" + b"," * (MAX_FILE_BYTES - 20), "1,000,000 cells"),
    "a CSV of only line breaks": (lambda: b"hex,terrain" + b"\n" * (MAX_FILE_BYTES - 20), "1,000,000 cells"),
    "a CSV with one endless row": (
        lambda: ("hex,terrain\n" + '"\N{GRINNING FACE} and\nso on",' * 400_000).encode(),
        "a row of more than",
    ),
    "a CSV of stacked accents": (
        lambda: map_of(lambda _: "a" + "\u0301" * 60_000 + "\u0316" * 60_000, 10),
        "a cell holds at most",
    ),
    "a file that doubles as UTF-8": (lambda: b"\xe9" * MAX_FILE_BYTES, "16 MB"),
    "compressed blanks": (lambda: gzip.compress(b" " * 4 * MAX_UNPACKED_BYTES, 1), "16 MB"),
    "JSON with too many values": (lambda: _json(b'{"a":{"b":{}}},', 200_000), "1,000,000 cells or values"),
    "JSON with the most values": (lambda: _json(b"[[[[]]]],", MAX_FILE_VALUES // 5 - 5), "damaged"),
    "JSON with the most objects": (lambda: _json(b'{"a":{"b":{"c":{}}}},', MAX_FILE_VALUES // 8 - 5), "damaged"),
    "Foundry notes without end": (lambda: foundry_with_notes("<p>" * 1_000_000), "notes"),
}
# A map or a kingdom is read from each of these.
ACCEPTED = {
    "a workbook with 400,000 styles": lambda: written_workbook(
        SMALL_MAP + "<row><c/><c/><c/><c><v>4</v></c></row>", styles=f"<cellXfs>{'<xf/>' * 400_000}</cellXfs>"
    ),
    "a workbook with a cell in its last row and column": lambda: written_workbook(
        SMALL_MAP + '<row r="999999999"><c r="ZZZ999999999"><v>4</v></c></row>'
    ),
    "Foundry notes of unclosed tags": lambda: foundry_with_notes("<a " * 13_000),
    "Foundry notes with an endless number": lambda: foundry_with_notes(f"Beware &#{'9' * 39_000};"),
}
