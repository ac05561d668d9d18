import json

from rules.files.campaign_export import export
from rules.files.campaign_import import read_export
from rules.files.campaign_validation import mistakes_in
from rules.gm.map_grid import SetGrid
from rules.model.founding import Draft
from rules.model.hex_grid import HexGrid
from rules.model.map_picture import MapPicture
from rules.preparation import part_of
from tests.support.kingdoms import Scenario
from tests.support.layouts import a_kingdom_on, a_map

USUAL, FLAT, LETTERS = HexGrid(), HexGrid("flat"), HexGrid(numbering="A19")


def test_an_empty_map_takes_any_grid_unasked_as_preparation():
    game, action = Scenario(), SetGrid(HexGrid("flat", "even", "0101"))
    before = game.campaign
    game.play(action, confirm=False)

    assert game.campaign.grid == action.grid
    assert part_of(action, before, game.campaign) == "preparation"


def test_a_new_numbering_renames_the_hexes_with_their_freeholds_the_draft_and_the_party():
    game = a_map(USUAL).describe("2.1", terrain="hills", secret="refuge").settle("2.1", "Reedwick", freehold=True)
    game.campaign.draft = Draft("Greenmarch", "4.3", "Oakhold")
    game.campaign.party_hex = "5.2"
    before = game.campaign
    game.play(SetGrid(LETTERS), confirm=False)

    assert game.campaign.hexes["B2"] == before.hexes["2.1"]
    assert (game.campaign.settlements["B2"].hex, game.campaign.draft.hex) == ("B2", "D4")
    assert game.campaign.party_hex == "C5"
    assert mistakes_in(game.campaign) == []
    game.play(SetGrid(USUAL), confirm=False)
    assert game.campaign == before


def test_a_layout_that_gives_hexes_other_neighbours_asks_first():
    game = a_map(USUAL)

    assert "other neighbours" in game.refusal(SetGrid(FLAT))
    game.play(SetGrid(FLAT))
    assert game.campaign.grid == FLAT


def test_the_grid_is_fixed_at_the_founding():
    for grid in (FLAT, LETTERS):
        assert "fixed at the founding" in a_kingdom_on(USUAL).refusal(SetGrid(grid))


def test_a_numbering_is_refused_if_a_hex_a_name_or_a_house_rule_would_not_fit_it():
    tagged = a_map(USUAL).house_rules('structures.shrine.bonus_to = ["hex:4.4"]')

    assert "3.100 would have no number" in Scenario().describe("3.100").refusal(SetGrid(HexGrid(numbering="0101")))
    assert "K2 (3.3)" in Scenario().describe("3.3", name="K2").refusal(SetGrid(LETTERS))
    assert "`hex:4.4`" in tagged.refusal(SetGrid(LETTERS))


def test_a_picture_keeps_its_layout_and_gives_the_export_its_hex_width():
    game = a_map(FLAT)
    game.campaign.picture = MapPicture("0" * 64, (900, 1000), (50, 50), 86.6, 100.04)

    assert "`/gm import`" in game.refusal(SetGrid(USUAL))
    game.play(SetGrid(HexGrid("flat", numbering="0101")))
    assert json.loads(export(game.realm))["summary"]["map"] == {"layout": "flat", "hex_width": 100}


def test_a_summary_is_empty_before_the_founding_on_the_usual_map():
    assert json.loads(export(a_map(USUAL).realm))["summary"] == {}


def test_an_import_on_another_grid_keeps_no_hex_from_this_one_and_says_so():
    game = a_map(USUAL).describe("12.12", explored=False)
    for grid in (FLAT, LETTERS):
        file, here = a_map(grid), Scenario(game.campaign)
        told = "\n".join(here.play(read_export(json.loads(export(file.realm)))).explained())

        assert here.campaign == file.campaign
        assert "12.12" in told
        assert grid.layout_text in told
