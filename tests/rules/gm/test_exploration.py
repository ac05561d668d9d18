import pytest

from rules.advice.expansion_ideas import claims
from rules.base.terms import Terrain
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.derived.secondary_territory import reconnecting_chain
from rules.embeds.hex import hex_pages
from rules.embeds.map import map_pages
from rules.files.campaign_export import export
from rules.files.map_export import map_csv
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.exploration import Explore, NewHex
from rules.gm.hexes import Annex, DescribeHexes
from rules.gm.map_grid import SetGrid
from rules.model.hex_grid import HexGrid
from rules.model.orders import Order
from rules.orders.legal_options import legal_plans
from rules.pictures.map import draw_map
from tests.support.imports import imported, said
from tests.support.kingdoms import GM, Scenario, a_kingdom


def told(result):
    return [change.text for change in report_for_players(result.report).changes]


def for_players(game):
    return Realm(campaign_for_players(game.campaign))


def test_a_hex_that_is_only_seen_can_be_claimed_once_it_is_reconnoitred():
    game = a_kingdom().describe("4.5", explored=False)
    assert told(game.play(Explore("4.5", reconnoitred=False))) == [
        "Seen 4.5: plains · not yet reconnoitred",
        "The party is in 4.5",
    ]
    assert "`/gm explore 4.5`" in game.refuses("claim-hex", hex="4.5")
    card = hex_pages(for_players(game), "4.5")[0].description
    assert "not yet reconnoitred" in card
    assert "The party is here" in card

    assert told(game.play(Explore("4.5"))) == ["Reconnoitred 4.5: plains"]
    game.do("claim-hex", hex="4.5", dice={"d20": [19]})
    assert game.realm.holds("4.5")


def test_exploring_takes_nothing_back():
    game = a_kingdom()
    before = game.campaign.hexes["4.5"]
    game.play(Explore("4.5", (NewHex("4.5", Terrain.SWAMP),), reconnoitred=False))
    assert game.campaign.hexes["4.5"] == before
    assert "already explored 4.5" in game.refusal(Explore("4.5"))


def test_the_marker_goes_to_the_last_hex_named_unless_it_is_told_to_stay():
    game = a_kingdom().describe("7.7", explored=False)
    game.play(Explore("4.6, 4.5"))
    game.play(Explore("7.7", moves_party=False))
    assert game.campaign.party_hex == "4.5"
    assert "The party is in 4.5" in map_pages(game.realm, "")[0].description


def test_only_reconnoitred_hexes_are_suggested_or_advised():
    game = a_kingdom().describe("3.3..5.5", reconnoitred=False).describe("4.4, 4.5")
    assert {plan.target for plan in legal_plans(game.realm, GM, Order("claim-hex"))} == {"4.5"}
    assert [idea.order.hex for idea in claims(game.realm)] == ["4.5"]


def test_the_way_to_secondary_territory_goes_round_a_hex_that_is_only_seen():
    game = a_kingdom("4.4, 4.6")
    assert reconnecting_chain(game.realm) == ["4.5"]
    assert "4.5" not in reconnecting_chain(game.describe("4.5", reconnoitred=False).realm)


def test_a_capital_and_a_freeholds_pledge_need_a_reconnoitred_hex():
    unfounded = Scenario().describe("4.4", reconnoitred=False)
    assert "not yet reconnoitred" in unfounded.refusal(FoundQuickly("Greenmarch", "4.4", "Oakhold"))
    game = a_kingdom().describe("4.5", reconnoitred=False).settle("4.5", "Mirehold", freehold=True)
    assert "not yet reconnoitred" in hex_pages(game.realm, "4.5")[0].fields[0].value


@pytest.mark.parametrize("edit", [DescribeHexes("4.5", reconnoitred=False), DescribeHexes("4.5", add="seen only")])
def test_the_kingdoms_own_land_is_always_reconnoitred(edit):
    game = a_kingdom()
    game.play(edit)
    assert not game.campaign.hexes["4.5"].reconnoitred
    game.play(Annex("4.5"))
    assert game.campaign.hexes["4.5"].reconnoitred
    assert "The kingdom holds 4.5" in game.refusal(edit)


def test_both_exports_keep_a_hex_that_is_only_seen_and_an_old_map_takes_back_no_reconnoitring():
    game = Scenario().describe("4.4")
    game.play(Explore("4.5", (NewHex("4.5", Terrain.HILLS),), reconnoitred=False))
    sheet = map_csv(game.realm)
    assert imported(export(game.realm), Scenario()).campaign == game.campaign
    assert imported(sheet, Scenario()).campaign.hexes == game.campaign.hexes

    game.play(Explore("4.5"))
    assert "4.5 as only seen" in said(imported(sheet, game))
    assert game.campaign.hexes["4.5"].reconnoitred


def test_the_marker_follows_a_new_numbering():
    game = Scenario().describe("4.5")
    game.play(Explore("4.5"))
    game.play(SetGrid(HexGrid(numbering="0101")))
    assert game.campaign.party_hex == "0504"


@pytest.mark.parametrize("layer", ["kingdom", "home", "influence", "risk", "gm"])
def test_every_map_shows_the_marker(layer):
    game = a_kingdom()
    bare = draw_map(game.realm, layer=layer)
    game.play(Explore("4.5"))
    assert draw_map(game.realm, layer=layer) != bare


def test_the_map_shows_that_a_hex_is_only_seen():
    assert draw_map(a_kingdom().describe("4.5", reconnoitred=False).realm) != draw_map(a_kingdom().realm)


def test_the_marker_gives_away_no_hex_that_is_hidden_again():
    visited, never = a_kingdom(), a_kingdom()
    visited.play(Explore("4.5"))
    for game in (visited, never):
        game.play(DescribeHexes("4.5", explored=False))
    assert for_players(visited).campaign == for_players(never).campaign
