import csv
import gzip
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MAX_WORKBOOK_BYTES
from rules.base.terms import Terrain
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.files.file_formats import read_import
from rules.files.map_export import escape_formulas, map_csv, unescape_formulas
from rules.files.spreadsheets import COLUMNS
from rules.gm.hexes import Annex, DescribeHexes, LoseLand
from rules.gm.notes import KeepNote
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.preparation import for_the_log
from tests.support.imports import MAP, imported, refusal_of, said, saved, workbook
from tests.support.kingdoms import Scenario, a_kingdom

ROWS = list(csv.reader(io.StringIO(MAP)))
HEXES = {
    "4.2": Hex((Terrain.PLAINS,), (Feature(FeatureKind.ROAD),)),
    "4.20": Hex(
        (Terrain.HILLS, Terrain.FOREST),
        (Feature(FeatureKind.RIVER), Feature(FeatureKind.LANDMARK)),
        (Feature(FeatureKind.RESOURCE, "ore"),),
        "Forêt d’Émeraude",
        "A wyrm sleeps here",
    ),
    "5.0": Hex((Terrain.SWAMP,), explored=False),
}
TYPED = [ROWS[0], *([int(row[0]), float(row[1]), *row[2:5], row[5] == "yes", *row[6:]] for row in ROWS[1:])]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


FORMS = {
    "plain": MAP,
    "semicolons": written(ROWS, delimiter=";"),
    "a separator line": "sep=;\n" + written(ROWS, delimiter=";"),
    "tabs in UTF-16": written(ROWS, delimiter="\t").encode("utf-16"),
    "a byte-order mark": MAP.encode("utf-8-sig"),
    "Windows-1252": MAP.encode("cp1252"),
    "old Mac line ends": MAP.replace("\n", "\r"),
    "everything quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "spaces after commas": MAP.replace(",", ", "),
    "capitals": written(
        [[c if at in (4, 7) and n else c.upper() for at, c in enumerate(r)] for n, r in enumerate(ROWS)]
    ),
    "title and blank rows": "The Green March\n,,,\n\n" + MAP.replace("\n5,", "\n,,,,\n\n5,"),
    "the header again": MAP.replace("\n5,", f"\n{MAP.splitlines()[0]}\n5,"),
    "extra columns in another order": written([["x", *reversed(row), "y"] for row in ROWS]),
    "number formats": MAP.replace("5,0,", "5E+00,0.0,"),
    "a NUL after a text": MAP.replace("Émeraude", "Émeraude\0"),
    "short rows": MAP.replace(",,\n", "\n"),
    "dashes for blanks": written([[cell or "-" for cell in row] for row in ROWS]),
    "ticks for explored": MAP.replace("yes", "x").replace(",no,", ",,"),
    "one hex column": written([["Hex", *ROWS[0][2:]], *([f"{r[0]}.{r[1]}", *r[2:]] for r in ROWS[1:])]),
    "gzip": gzip.compress(MAP.encode()),
    "xlsx": workbook(Map=ROWS),
    "xlsx with numbers and booleans": workbook(Map=TYPED),
    "xlsx behind a cover sheet": workbook(Cover=[["Our map"]], Map=[["Title"], [], *([None, *row] for row in TYPED)]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_ordinary_form_gives_the_same_map(form):
    assert imported(FORMS[form]).campaign.hexes == HEXES


def test_a_map_merges_and_erases_nothing():
    scenario = Scenario().describe("4.20", "farmland", name="Old Oak", secret="refuge", explored=False).describe("9.9")

    imported("row,column,terrain,features,name\n4,20,,road,\n4,21,hills,,\n", scenario)

    tile = scenario.campaign.hexes["4.20"]
    assert [feature.kind for feature in (*tile.features, *tile.secret)] == ["farmland", "road", "refuge"]
    assert (tile.name, tile.explored, tile.terrains) == ("Old Oak", False, (Terrain.PLAINS,))
    assert set(scenario.campaign.hexes) == {"4.20", "4.21", "9.9"}


def test_the_report_says_what_is_replaced_and_what_was_not_used():
    scenario = imported("row,column,terrain,featrues,colour\n4,4,hills,road,red\n", a_kingdom())

    assert "Terrain replaced: 4.4 plains → hills" in said(scenario)
    assert "Column “featrues” (did you mean features?) and “colour”" in said(scenario)


def test_mistakes_are_told_together_by_row_and_cell():
    text = refusal_of(
        "My map\nrow,column,terrain,features,explored\n1,1,swqmmp,,\n1,x,hills,,\n1,3,hills,landmrkk,maybe\n1,4,,,\n"
        "1,5,hills,road,yes,river\n1,1,hills,,\n"
    )

    assert "7 mistakes" in text
    assert "Row 3, terrain (C3): “swqmmp” isn't a terrain (did you mean swamp?)" in text
    assert "Row 4, column (B4)" in text
    assert "Row 5, features (D5): There is no feature called “landmrkk”. Did you mean Landmark" in text
    assert "Row 5, explored (E5): It takes yes or no" in text
    assert "Row 6, terrain (C6): Hex 1.4 is new" in text
    assert "Row 7: “river” is past the last column" in text
    assert "Row 8, column (B8): Hex 1.1 is already in row 3" in text


def test_a_flood_of_mistakes_fits_a_message_and_says_how_many_more():
    text = refusal_of("row,column,terrain\n" + "".join(f"1,{n},lava\n" for n in range(300)))

    assert len(text) < 1700
    assert text.endswith("more.")


@pytest.mark.parametrize(
    ("hexes", "cause"),
    [
        (["4.1", "4.2", "4.19", "4.2"], "A spreadsheet turns 4.20 into 4.2"),
        (["4.19", "4.2", "4.21"], "4.2 could be 4.20"),
        (["4.18", "4.19", "4.2"], "4.2 could be 4.20"),
        (["4.8", "4.9", "4.1"], "4.1 could be 4.10"),
        (["04.Dec"], "It needs a hex such as 4.20"),
    ],
)
def test_a_hex_that_a_spreadsheet_may_have_changed_is_never_guessed(hexes, cause):
    assert cause in refusal_of(written([["hex", "terrain"], *([hex_id, "hills"] for hex_id in hexes)]))


@pytest.mark.parametrize(
    "hexes",
    [
        ["0101", "0102"],
        ["'0101", "'1509"],
        ["101", "102", "1509"],
        ["101.0", "102.0"],
        ["101.00", "102.00"],
        ["0101"],
        ["4.1", "101"],
        ["1", "2", "3"],
        [101, 102],
        [101.0, 102.0],
    ],
    ids=str,
)
def test_a_number_with_its_row_and_column_run_together_is_refused_with_that_cause(hexes):
    rows = [["hex", "terrain"], *([hex_id, "hills"] for hex_id in hexes)]

    for file in (written(rows), workbook(Map=rows)):
        assert "has no dot between its row and its column" in refusal_of(file, a_kingdom())


def test_a_hex_named_by_a_letter_and_a_number_is_refused_with_that_cause():
    assert "“A19” is a letter and a number" in refusal_of("hex,terrain\nA19,hills\n", a_kingdom())


def test_a_number_in_a_workbook_is_in_doubt_where_the_map_is_wide_enough():
    file = workbook(Map=[["hex", "terrain"], [4.20, "hills"], ["5.10", "hills"]])

    assert "4.2 could be 4.20" in refusal_of(file, Scenario().describe("4.25"))


@pytest.mark.parametrize(
    ("hexes", "meant"),
    [
        (["4", "4.1", "4.2"], {"4.0", "4.1", "4.2"}),
        (["4.02", "4.21"], {"4.2", "4.21"}),
        (["4,19"], {"4.19"}),
        (["101", "101.1"], {"101.0", "101.1"}),
        (["4.0", "5.0"], {"4.0", "5.0"}),
    ],
)
def test_a_hex_column_with_no_doubt_in_it_is_read(hexes, meant):
    assert set(imported(written([["hex", "terrain"], *([h, "hills"] for h in hexes)])).campaign.hexes) == meant


def test_claimed_land_joins_without_being_rewarded_again():
    rows = "".join(f"3,{column},hills,landmark,yes\n" for column in range(10))
    scenario = imported("row,column,terrain,features,claimed\n" + rows, a_kingdom(unrest=5))

    assert (len(scenario.kingdom.claimed), scenario.kingdom.xp, scenario.kingdom.unrest) == (11, 0, 5)
    assert "size-10" in scenario.kingdom.progress.milestones


def test_a_new_landmark_in_held_land_has_its_consequence():
    assert imported("hex,features\n4.4,landmark\n", a_kingdom(unrest=5)).kingdom.unrest == 4


def test_claims_wait_for_the_founding():
    assert "import this file again" in said(imported("hex,terrain,claimed\n4.4,hills,yes\n"))


def test_a_file_never_takes_land_away():
    scenario = imported("hex,terrain,claimed,explored\n4.4,hills,no,no\n", a_kingdom())

    assert scenario.realm.holds("4.4")
    assert scenario.campaign.hexes["4.4"].explored
    assert "as unclaimed" in said(scenario)


FIRST_MAP = """\
hex,terrain,features,explored,secret,hostile,claimed,notes
4.5,hills,,no,"resource:ore, refuge",,,A cave
4.3,plains,ruins:temple,yes,danger level:3,yes,,
5.4,plains,,yes,,,yes,
7.7,swamp,,no,landmark,,,
"""


def a_kingdom_on_the_first_map():
    scenario = a_kingdom()
    del scenario.campaign.hexes["4.5"], scenario.campaign.hexes["7.7"]
    return imported(FIRST_MAP, scenario)


@pytest.mark.parametrize(
    ("play", "told"),
    [
        (DescribeHexes("4.5", explored=True), "4.5 as unexplored: what is explored stays so"),
        (DescribeHexes("4.5", explored=True, add="resource:ore"), "4.5 with a known feature as secret"),
        (Annex("4.5"), "4.5 with a known feature as secret"),
        (DescribeHexes("4.3", hostile=False), "4.3 as dangerous: the danger was ended in play"),
        (DescribeHexes("4.3", remove="ruins", add="farmland"), "4.3 with a feature that is gone"),
        (LoseLand("5.4"), "5.4 as claimed: the kingdom has lost that land"),
        (KeepNote("where a troll lives", "4.5"), "4 the same as now"),
    ],
    ids=["explored", "revealed", "found by settlers", "made safe", "removed", "lost", "noted"],
)
def test_the_first_file_again_takes_back_nothing_that_has_happened_since(play, told):
    scenario = a_kingdom_on_the_first_map()
    scenario.play(play)
    before = scenario.campaign

    assert told in said(imported(FIRST_MAP, scenario))
    assert scenario.campaign == before


def test_a_danger_that_the_kingdom_has_cleared_stays_cleared():
    scenario = a_kingdom_on_the_first_map()
    scenario.do("clear-hex", hex="4.3", dice={"d20": 20})

    assert not imported(FIRST_MAP, scenario).campaign.hexes["4.3"].hostile


def test_what_the_gm_brings_back_is_no_longer_counted_as_removed():
    scenario = a_kingdom_on_the_first_map()
    scenario.play(DescribeHexes("4.3", remove="ruins"))
    scenario.play(DescribeHexes("4.3", secret="ruins:temple"))

    assert scenario.kingdom.removed == {}


def test_a_file_still_adds_a_danger_or_a_secret_that_is_new():
    scenario = imported("hex,secret,hostile\n3.3,refuge,yes\n", a_kingdom())

    assert scenario.campaign.hexes["3.3"] == Hex((Terrain.PLAINS,), secret=(Feature(FeatureKind.REFUGE),), hostile=True)


def test_the_preview_names_the_secrets_that_a_file_gives_away_or_replaces():
    file = "hex,features,explored,hostile,notes\n7.7,landmark,yes,,\n4.3,,,no,\n4.5,,,,A mine\n"
    text = said(imported(file, a_kingdom_on_the_first_map()))

    assert "Shown to the players: 7.7" in text
    assert "Dangers replaced: 4.3 danger level 3 → none" in text
    assert "Notes replaced: 4.5 “A cave” → “A mine”" in text


def test_the_table_hears_no_secret():
    report = report_for_players(imported(MAP, a_kingdom()).result.report)

    assert "4.20" in repr(report)
    assert not any(secret in repr(report) for secret in ("ore ", "wyrm"))


def test_the_same_file_twice_says_so():
    assert said(imported(MAP, imported(MAP))) == "3 hexes: 3 the same as now"


def test_the_report_on_a_large_map_stays_small():
    rows = "".join(f"{n // 50 + 10},{n % 50},hills,Place {n}\n" for n in range(1000))
    report = imported("row,column,terrain,name\n" + rows, a_kingdom()).result.report

    assert len(repr(report)) < 30_000
    assert "And 940 more hexes" in repr(report)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b" " * (MAX_FILE_BYTES + 1), "10 MB"),
        (lambda: workbook(Map=ROWS) + b" " * MAX_WORKBOOK_BYTES, "larger than 2 MB"),
        (lambda: gzip.compress(b" " * (MAX_UNPACKED_BYTES + 1), 1), "16 MB"),
        (lambda: gzip.compress(MAP.encode())[:-9], "cut short"),
        (lambda: gzip.compress(b'{"format":[' + b"[]," * 500_000), "1,000,000 cells or values"),
        (lambda: "row,column,terrain\n" + "1,1,hills\n" * 10_001, "10,000 hexes"),
        (lambda: "row,column,terrain\n", "no hexes under it"),
        (lambda: "1,1,hills\n", "no header row"),
        (lambda: "row,column,terrain,Terrain\n1,1,hills,hills\n", "two terrain columns"),
        (lambda: 'row,column,terrain\n1,1,"hills\n1,2,hills\n', "Row 2 has a quotation mark"),
        (lambda: f"hex,terrain,notes\n1.1,hills,{'x' * 1001}\n", "at most 1,000"),
        (lambda: 'hex,terrain,features\n1.1,hills,"mine, farmland"\n', "already has a major feature"),
        (lambda: "hex,terrain,secret\n1.1,hills,yes\n", "takes a list of features"),
        (lambda: workbook(Map=ROWS)[:-200], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0 old", ".xls"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(make, cause):
    assert cause in refusal_of(make())


def test_a_stray_cell_in_a_far_corner_does_no_harm():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Map=ROWS)))
    book.active["XFD50000"] = "oops"

    assert imported(saved(book)).campaign.hexes == HEXES


def test_the_csv_of_a_map_imports_as_that_map():
    scenario = imported(MAP).describe("1.1", "mine, quarry, ruins:temple", name="=1+1", notes="'@x; -y")
    scenario.describe("1.2", "road, river:unnavigable, landmark:Ford", "water", hostile=True, hazards_only=True)
    scenario.describe("1.3", danger_level=3, water_borders=2, monsters=True, prepared=True)

    assert imported(map_csv(scenario.realm)).campaign.hexes == scenario.campaign.hexes
    assert said(imported(map_csv(scenario.realm), scenario)) == "6 hexes: 6 the same as now"


@given(st.text("=+-@';,\"\t\n a"))
def test_no_text_can_start_a_formula_and_all_of_it_comes_back(text):
    for separator in ",;\t\n":
        assert not any(
            cell.strip(' \t\n"').startswith(tuple("=+-@")) for cell in escape_formulas(text).split(separator)
        )
    assert unescape_formulas(escape_formulas(text)) == text


def test_a_players_csv_holds_no_secret():
    text = map_csv(Realm(campaign_for_players(imported(MAP).campaign))).decode()

    assert "Forêt" in text
    assert not any(secret in text for secret in ("resource", "wyrm", "swamp"))


def test_with_no_map_the_csv_is_a_template_that_imports():
    assert len(imported(map_csv(Scenario().realm)).campaign.hexes) == 3


@pytest.mark.parametrize(
    "row",
    [
        "4,5,,,,,,,,",
        "4,5,,,,,yes,,,",
        '4,5,hills/forest,"river, resource:ore, mine!, water borders 3, fouled",=Ford,,,,refuge,"Odd, very"',
        "4,5,,,,,,no,,",
        '20,20,swamp,"ruins:Tavern, Dive",,no,,,danger level 4,',
        "20,20,water,hazards only,,yes,,no,,",
    ],
)
def test_what_the_log_keeps_of_a_map_makes_the_same_changes_as_its_file(row):
    scenario = a_kingdom()
    scenario.describe("4.5", "farmland", secret="landmark, resource:ore", hostile=True, danger_level=2)
    before, action = scenario.campaign, read_import(f"{','.join(COLUMNS)}\n{row}\n".encode())
    after = scenario.play(action).campaign

    assert Scenario(before).play(for_the_log(action, before, after)).campaign == after
