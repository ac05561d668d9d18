import json

import pytest
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.core.secrets import report_for_players
from rules.derived.terrain_features import read_terrains, terrain_text
from rules.files.file_formats import read_import
from rules.gm.map_grid import SetGrid
from rules.model.hex_grid import HexGrid
from rules.preparation import for_the_log
from tests.support.imports import encoded, foundry_sheet, imported, refusal_of, said, workbook
from tests.support.kingdoms import Scenario, a_kingdom


def answered(file, into=None, **answers):
    scenario = into or Scenario()
    scenario.result = scenario.play(replace(read_import(encoded(file)), answers=answers))
    return scenario


def asked(scenario):
    return [doubt.key for doubt in scenario.result.report.doubts if not doubt.answer]


def terrains(scenario):
    return {hex_id: terrain_text(tile) for hex_id, tile in scenario.campaign.hexes.items()}


def hex_column(*hexes):
    return "hex,terrain\n" + "".join(f"{hex_id},hills\n" for hex_id in hexes)


def test_four_digits_give_an_empty_map_flat_tops_and_the_preview_says_so():
    scenario = imported(hex_column("0101", "0102", "1509"))

    assert scenario.campaign.grid == HexGrid("flat", "even", "0101")
    assert scenario.campaign.grid.position("1509") == (9, 15)
    assert set(scenario.campaign.hexes) == {"0101", "0102", "1509"}
    assert "Grid: flat-top hexes with the even columns shifted down" in said(scenario)


def test_a_kingdom_with_no_map_yet_takes_the_files_grid_and_a_rewind_would_too():
    scenario = imported(json.dumps(foundry_sheet()))
    before, action = scenario.campaign, read_import(encoded(hex_column("0101", "0102")))
    after = scenario.play(action).campaign

    assert set(after.hexes) == {"0101", "0102"}
    assert Scenario(before).play(for_the_log(action, before, after)).campaign == after


def test_the_gm_can_give_the_file_another_layout():
    assert answered(hex_column("0101"), layout="pointy odd").campaign.grid == HexGrid("pointy", "odd", "0101")


def test_a_layout_that_the_gm_has_chosen_is_kept():
    scenario = Scenario()
    scenario.play(SetGrid(HexGrid("flat", "odd")))

    assert imported(hex_column("0101"), scenario).campaign.grid == HexGrid("flat", "odd", "0101")


@pytest.mark.parametrize("hexes", [("101", "102", "1510"), ("101.00", "102.00", "1510.00")])
def test_a_zero_that_a_spreadsheet_may_have_dropped_is_asked_about(hexes):
    for file in (hex_column(*hexes), workbook(Map=[["hex", "terrain"], *([float(it), "hills"] for it in hexes)])):
        assert (asked(imported(file)), terrains(imported(file))) == (["digits"], {})
        assert set(terrains(answered(file, digits="zero"))) == {"0101", "0102", "1510"}
        assert set(terrains(answered(file, digits="dot"))) == {"1.1", "1.2", "15.10"}


def test_a_map_in_four_digits_leaves_no_doubt_of_the_zero():
    assert set(terrains(imported(hex_column("102"), imported(hex_column("0101"))))) == {"0101", "0102"}


@pytest.mark.parametrize(("letter", "place"), [("column", (19, 1)), ("row", (1, 19))])
def test_the_gm_says_whether_the_letter_is_the_row(letter, place):
    file = hex_column("A19", "b-19")
    scenario = answered(file, letter=letter)

    assert asked(imported(file)) == ["letter"]
    assert set(scenario.campaign.hexes) == {"A19", "B19"}
    assert scenario.campaign.grid.position("B19") == place
    assert "C2" in imported(hex_column("C2"), scenario).campaign.hexes


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (hex_column("4.20"), "“4.20” has a dot between its two numbers, but this map's hexes are numbered"),
        (hex_column("A19"), "“A19” is a letter and a number"),
        (",A,B\n1,hills,hills\n", "has letters for its columns"),
        ("row,column,terrain\n100,1,hills\n", "the map ends at row 99"),
    ],
)
def test_a_file_that_disagrees_with_the_maps_grid_is_refused_with_the_cause(file, cause):
    assert cause in refusal_of(file, imported(hex_column("0101")))


@pytest.mark.parametrize("hexes", [("1", "2", "3"), ("0101", "0102", "A19"), ("4.1", "4.2", "0101")])
def test_a_count_or_a_mix_of_numberings_is_refused(hexes):
    assert "Number them all that way" in refusal_of(hex_column(*hexes))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Grasslands", ("plains",)),
        ("marshes", ("swamp",)),
        ("lake", ("water",)),
        ("Dense woods", ("forest",)),
        ("forested hills", ("hills", "forest")),
        ("meadow and grassland", ("plains",)),
    ],
)
def test_everyday_words_name_a_terrain(typed, meant):
    assert read_terrains(typed) == meant


def test_a_desert_or_a_jungle_waits_for_the_gms_choice():
    file = "hex,terrain\n1.1,Deserts\n1.2,jungle/hills\n"
    scenario = answered(file, desert="plains", jungle="swamp")

    assert asked(answered(file, desert="lava")) == ["desert", "jungle"]
    assert terrains(answered(file, desert="plains")) == {}
    assert [tile.terrains for tile in scenario.campaign.hexes.values()] == [("plains",), ("swamp", "hills")]
    assert "desert" not in repr(report_for_players(scenario.result.report))
    with pytest.raises(Refusal):
        read_terrains("desert")


DRAWN = {"1.1": "plains", "1.2": "forest", "1.3": "hills", "2.1": "swamp", "2.3": "water"}
NUMBERED = ",1,2,3\n1,grassland,forest,hills\n2,marsh,,lake\n"
FORMS = {
    "numbers round the edge": NUMBERED,
    "a title, a corner and a note": "The Greenbelt\n\nrow" + NUMBERED + "\nDrawn by Ann\n",
    "numbers on all four edges": ",1,2,3,\n1,grassland,forest,hills,1\n2,marsh,-,lake,2\n,1,2,3,\n",
    "semicolons": NUMBERED.replace(",", ";"),
    "words in the labels": ",Col 1,Col 2,Col 3\nRow 1,grassland,forest,hills\n\nRow 2,marsh,,lake\n",
    "no numbers": "grassland,forest,hills\nmarsh,,lake\n",
    "only the top": "1,2,3\ngrassland,forest,hills\nmarsh,,lake\n",
    "xlsx": workbook(
        Cover=[["Ours"]], Map=[[None, 1, 2, 3], [1, "grassland", "forest", "hills"], [2, "marsh", None, "lake"]]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_whose_cells_are_the_terrain_has_a_hex_in_each(form):
    assert terrains(answered(FORMS[form], corner="1" if form == "only the top" else "1 1")) == DRAWN


def test_letters_along_an_edge_give_the_numbering():
    scenario = imported(",A,B\n1,hills,forest\n")

    assert (scenario.campaign.grid.numbering, terrains(scenario)) == ("A19", {"A1": "hills", "B1": "forest"})


def test_a_sheet_with_no_numbers_never_lands_on_a_map_unasked():
    assert asked(imported(FORMS["no numbers"], a_kingdom())) == ["corner"]
    assert min(terrains(imported(FORMS["no numbers"]))) == "0.0"


@pytest.mark.parametrize(("answer", "row"), [("skip", 1), ("count", 2)])
def test_a_blank_row_with_no_numbers_is_asked_about(answer, row):
    file = "hills,hills\n\nlake,lake\n"

    assert asked(imported(file)) == ["blank-row"]
    assert terrains(answered(file, **{"blank-row": answer}))[f"{row}.0"] == "water"


def test_a_sheet_of_terrains_can_stay_hidden():
    assert not any(tile.explored for tile in answered(NUMBERED, explored="no").campaign.hexes.values())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: NUMBERED.replace("lake", "lava"), "Cell D3: “lava” isn't a terrain"),
        (lambda: "lava,lava\nhills,hills\n", "Cell A1: “lava” isn't a terrain"),
        (lambda: NUMBERED.replace("2,marsh", ",marsh"), "Cell B3 (“marsh”) has no label for its row"),
        (lambda: NUMBERED.replace("2,marsh", "1,marsh"), "Hex 1.1 is in another cell too"),
        (lambda: ",A,B\nA,hills,hills\n", "letters along just one whole edge"),
        (lambda: "hills,,hills,\n,lake,,lake\n", "like a chessboard"),
        (lambda: ("hills," * 100 + "\n") * 101, "10,000 hexes"),
        (lambda: "hills,hills," + "lake " * 30, "too long for a terrain"),
        (lambda: "1,1,hills,lake\n", "no header row"),
    ],
)
def test_a_sheet_of_terrains_that_cannot_be_used_is_refused_with_its_cause(make, cause):
    assert cause in refusal_of(make())
