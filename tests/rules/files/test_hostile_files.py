"""No file takes time or memory out of proportion to the limits. The benchmarks measure the same files."""

import datetime
import io
import unicodedata

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from rules.files.attachments import compose_accents
from tests.support.hostile_files import ACCEPTED, REFUSED, SMALL_MAP, row, written_workbook
from tests.support.imports import imported, refusal_of, said, saved, workbook
from tests.support.kingdoms import a_kingdom


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_describes_too_much_is_refused_with_the_limit_that_it_passes(name):
    make, cause = REFUSED[name]

    assert cause in refusal_of(make())


@pytest.mark.parametrize("name", ACCEPTED)
def test_an_odd_file_within_the_limits_is_read(name):
    before = a_kingdom().campaign

    assert imported(ACCEPTED[name](), a_kingdom()).campaign != before


def test_a_workbook_holds_a_full_map_with_every_column():
    columns = ["row", "column", "terrain", "features", "name", "explored", "claimed", "hostile", "secret", "notes"]
    rows = ([n // 100, n % 100, "hills", "road", f"Hill {n}", True, "no", "no", "-", f"No. {n}"] for n in range(10_000))

    assert imported(workbook(Map=[columns, *rows])).campaign.hexes["99.99"].notes == "No. 9999"


def test_a_date_in_a_workbook_is_not_taken_for_a_hex():
    assert "“2025-10-04 00:00:00”" in refusal_of(
        workbook(Map=[["hex", "terrain"], [datetime.date(2025, 10, 4), "hills"]])
    )


def test_a_cell_in_several_fonts_is_read_whole_and_a_hidden_sheet_not_at_all():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Old=[["hex", "terrain"], ["2.2", "swamp"]], Map=[])))
    book["Old"].sheet_state, book.active = "hidden", 1
    book["Map"].append(["hex", "terrain", "name"])
    book["Map"].append(["1.1", "hills", CellRichText("Old ", TextBlock(InlineFont(b=True), "Oak"))])
    scenario = imported(saved(book))

    assert {hex_id: tile.name for hex_id, tile in scenario.campaign.hexes.items()} == {"1.1": "Old Oak"}
    assert "Sheet" not in said(scenario)


@pytest.mark.parametrize(
    ("cell", "notes"),
    [
        ('<c t="str"><f>A1&amp;"x"</f><v>Worked out</v></c>', "Worked out"),
        ('<c t="s"><v>0</v></c>', "Kyoto"),
        ('<c t="inlineStr"><is><t>One_x000D_two _xD83D__xDE00_ _xD83D_</t></is></c>', "One two 😀 �"),
    ],
    ids=["a formula", "a guide to pronunciation", "escaped characters"],
)
def test_a_cell_is_read_as_a_spreadsheet_shows_it(cell, notes):
    strings = "<si><t>Kyoto</t><rPh><t>kyouto</t></rPh></si>"
    file = written_workbook(SMALL_MAP + row("1.2", "hills").replace("</row>", f"{cell}</row>"), strings=strings)

    assert imported(file).campaign.hexes["1.2"].notes == notes


def test_accents_are_joined_throughout_a_long_text():
    text = "Forêt d’Émeraude " * 100

    assert compose_accents(unicodedata.normalize("NFD", text)) == text
