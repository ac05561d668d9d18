import json

import pytest

from rules.advice.expansion_ideas import claims
from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Degree, Rank, Side, Skill
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.derived.frontier import frontier
from rules.derived.ownership import is_enemy_land, owner_of
from rules.derived.secondary_territory import reconnecting_chain
from rules.embeds.hex import hex_pages
from rules.files.campaign_export import export, summary
from rules.files.campaign_validation import is_sound
from rules.files.kept_preparation import with_preparation
from rules.files.lost_preparation import missing_preparation
from rules.gm.affairs import EditGroup, RemoveGroup
from rules.gm.exploration import Explore
from rules.gm.hexes import Annex, LoseLand
from rules.gm.map_grid import SetGrid
from rules.model.hex_grid import HexGrid
from rules.model.map_picture import MapPicture
from rules.model.orders import Order
from rules.model.settlements import Grid
from rules.orders.legal_options import legal_options
from rules.pictures.map import draw_map
from rules.preparation import part_of, prepared_part
from tests.support.kingdoms import GM, RULER, a_kingdom
from tests.support.layouts import UNLIKE_GRIDS, a_kingdom_on


def beside_northmark(hexes="4.5, 4.6", **fields):
    game = a_kingdom(**fields)
    game.play(EditGroup("Northmark", hexes=hexes))
    return game


def with_land_under_the_fog():
    game = a_kingdom().describe("4.7, 4.8", explored=False)
    return game, game.play(EditGroup("Northmark", hexes="4.5..4.8"))


def players(game):
    return Realm(campaign_for_players(game.campaign))


def land(realm):
    return {name: group["hexes"] for name, group in summary(realm)["groups"].items()}


def test_a_hex_has_one_owner():
    game = beside_northmark()
    result = game.play(EditGroup("Southmark", hexes="4.6, 4.7", war=True))
    assert "Southmark holds 4.6: taken from Northmark" in result.explained()
    assert [owner_of(game.realm, at).name for at in ("4.4", "4.5", "4.6")] == ["Greenmarch", "Northmark", "Southmark"]
    assert owner_of(game.realm, "0.0") is None
    assert [is_enemy_land(game.realm, at) for at in ("4.4", "4.5", "4.6")] == [False, False, True]
    assert land(game.realm) == {"Northmark": ["4.5"], "Southmark": ["4.6", "4.7"]}


@pytest.mark.parametrize(("typed", "left"), [("4.7", ["4.5", "4.6", "4.7"]), ("-4.5", ["4.6"]), ("-", [])])
def test_a_group_gains_the_hexes_named_or_gives_up_those_after_a_minus(typed, left):
    game = beside_northmark()
    game.play(EditGroup("Northmark", hexes=typed))
    assert land(game.realm) == {"Northmark": left}


def test_land_that_a_group_cannot_hold_is_refused():
    game = beside_northmark().settle("1.1", "Tatzlford", freehold=True)
    assert "`/gm lose`" in game.refusal(EditGroup("Northmark", hexes="4.3..4.4"))
    assert "40.40" in game.refusal(EditGroup("Northmark", hexes="40.40"))
    assert "holds no land" in game.refusal(EditGroup("Tatzlford", hexes="1.2"))
    assert "holds no land" in game.refusal(LoseLand("4.4", "Tatzlford"))
    assert "changes nothing" in game.refusal(EditGroup("Northmark", hexes="4.5"))


def test_a_group_can_hold_a_hex_of_the_picture_that_is_not_described_yet():
    game = a_kingdom()
    game.campaign.picture = MapPicture("0" * 64, (2000, 2000), (50, 58), 100, 86.6)
    game.play(EditGroup("Northmark", hexes="12.12"))
    assert (land(game.realm), land(players(game))) == ({"Northmark": ["12.12"]}, {"Northmark": []})
    assert "no terrain yet" in game.refusal(Annex("Northmark"))


def test_a_group_that_is_removed_leaves_its_land_free():
    game = beside_northmark()
    game.play(RemoveGroup("Northmark"))
    assert "4.5" in frontier(game.realm)


@pytest.mark.parametrize("activity", ["claim-hex", "clear-hex"])
def test_a_neighbours_hex_is_neither_claimed_cleared_nor_suggested(activity):
    game = beside_northmark()
    assert game.refuses(activity, hex="4.5").startswith("Northmark holds 4.5.")
    offered = {option.key for option, _ in legal_options(game.realm, GM, Order(activity), "hex")}
    assert "4.3" in offered
    assert not offered & {"4.5", "4.6"}


def test_advice_goes_round_a_neighbour():
    game = beside_northmark("4.5", claimed="4.6")
    assert reconnecting_chain(game.realm) in (["3.4", "3.5"], ["5.4", "5.5"])
    assert "4.5" not in {idea.order.hex for idea in claims(game.realm)}


def test_a_hexs_card_says_whose_it_is():
    game = beside_northmark()
    game.play(EditGroup("Northmark", war=True))
    card = hex_pages(players(game), "4.5")[0].description
    assert "Held by Northmark, which is at war with the kingdom" in card
    assert "/claimhex" not in card


def test_a_freehold_in_a_neighbours_land_cannot_pledge():
    game = beside_northmark(players=True, ranks={Skill.STATECRAFT: Rank.TRAINED}).settle(
        "4.5", "Tatzlford", freehold=True
    )
    assert "Northmark holds Tatzlford (4.5)" in game.refuses("pledge-of-fealty", RULER, settlement="Tatzlford")


def test_a_neighbour_that_pledges_opens_its_land_to_claims():
    game = beside_northmark(players=True, ranks={Skill.STATECRAFT: Rank.TRAINED})
    game.do_at(Degree.SUCCESS, "pledge-of-fealty", RULER, group="Northmark")
    assert "4.5" in frontier(game.realm)


def test_a_pledge_brings_no_hex_that_another_group_holds():
    game = beside_northmark(players=True, ranks={Skill.STATECRAFT: Rank.TRAINED})
    game.play(EditGroup("Lizardfolk", hex="4.5", dc=5))
    result = game.do("pledge-of-fealty", RULER, group="Lizardfolk", dice={"d20": 20})
    assert "The land isn't claimed: Northmark holds it" in result.explained()
    assert owner_of(game.realm, "4.5").name == "Northmark"


def test_land_lost_to_a_neighbour_is_theirs_with_its_settlement():
    game = beside_northmark(claimed="4.3, 4.2").settle("4.3", "Alderford")
    result = game.play(LoseLand("4.3", "northm"))
    assert owner_of(game.realm, "4.3").name == "Northmark"
    assert game.campaign.settlements["4.3"].freehold
    assert "Size 3 → 2: Alderford (4.3) lost to Northmark" in result.explained()
    assert any(line.startswith("Secondary territory: 4.2") for line in result.explained())
    assert not result.report.follow_ups


@pytest.mark.parametrize(("bridges", "asks"), [([], True), ([Side.NORTH], False)])
def test_taking_a_settlement_behind_walls_and_water_asks_first(bridges, asks):
    walls = dict.fromkeys([Side.EAST, Side.SOUTH, Side.WEST], "wooden-wall")
    game = beside_northmark(claimed="4.3")
    game.settle("4.3", "Alderford", grids=[Grid(water=[Side.NORTH], bridges=bridges, walls=walls)])
    if asks:
        with pytest.raises(NeedsConfirmation, match="no enemy siege army"):
            game.play(LoseLand("4.3", "Northmark"), confirm=False)
    game.play(LoseLand("4.3", "Northmark"), confirm=asks)
    assert not game.realm.holds("4.3")


def test_a_whole_realm_is_annexed_by_its_name_with_its_settlements():
    game, _ = with_land_under_the_fog()
    game.settle("4.8", "Northhold", freehold=True).play(EditGroup("Northmark", war=True))
    result = game.play(Annex("northmark"))
    group = game.kingdom.affairs.groups["g1"]
    assert result.report.title == "Greenmarch annexes Northmark"
    assert (len(game.kingdom.claimed), game.kingdom.affairs.land) == (5, {})
    assert not game.campaign.settlements["4.8"].freehold
    assert (group.pledged, group.at_war) == (True, False)
    assert "holds no land" in game.refusal(Annex("Northmark"))


def test_annexing_some_hexes_leaves_the_neighbour_the_rest():
    game = beside_northmark()
    assert "Size 1 → 2: 4.5 annexed from Northmark" in game.play(Annex("4.5")).explained()
    assert land(game.realm) == {"Northmark": ["4.6"]}


def test_an_annexed_realm_that_gets_land_again_is_a_neighbour_again():
    game = beside_northmark()
    game.play(Annex("Northmark"))
    game.play(LoseLand("4.6", "Northmark"))
    assert not game.kingdom.affairs.groups["g1"].pledged


def test_war_adds_one_unrest_however_many_neighbours_are_at_war():
    game = beside_northmark()
    game.play(EditGroup("Northmark", war=True))
    game.play(EditGroup("Southmark", hexes="7.7", war=True))
    changes = game.next_turn().report.changes
    assert [it.after - it.before for it in changes if it.track == "unrest" and "war" in it.why] == [1]


def test_nothing_tells_the_players_of_land_under_the_fog():
    game, result = with_land_under_the_fog()
    assert [change.heading for change in report_for_players(result.report).changes][1:] == [
        "Northmark holds 4.5 and 4.6"
    ]
    assert json.loads(export(players(game), secrets=False))["summary"]["groups"] == {
        "Northmark": {"hexes": ["4.5", "4.6"]}
    }
    bare = a_kingdom().describe("4.7, 4.8", explored=False)
    bare.play(EditGroup("Northmark", hexes="4.5, 4.6"))
    assert export(players(game), secrets=False) == export(players(bare), secrets=False)
    assert draw_map(players(game)) == draw_map(players(bare))
    for activity in ("claim-hex", "clear-hex"):
        assert game.refuses(activity, hex="4.7") == bare.refuses(activity, hex="4.7")


def test_exploring_a_hex_tells_whose_it_is():
    game, _ = with_land_under_the_fog()
    assert "Explored 4.7: plains · held by Northmark" in game.play(Explore("4.7")).explained()


def test_importing_a_players_copy_keeps_the_land_under_the_fog():
    game, _ = with_land_under_the_fog()
    merged = Realm(with_preparation(campaign_for_players(game.campaign), game.realm, is_players_copy=True))
    assert land(merged) == land(game.realm)
    assert missing_preparation(game.realm, players(game))["Neighbours' land"] == ["4.7 (Northmark)", "4.8 (Northmark)"]


@pytest.mark.parametrize("wrong", [{"4.4": "g1"}, {"4.7": "g9"}, {"nowhere": "g1"}])
def test_a_file_whose_land_makes_no_sense_is_unsound(wrong):
    game = beside_northmark()
    assert is_sound(game.kingdom.affairs, game.realm)
    game.kingdom.affairs.land |= wrong
    assert not is_sound(game.kingdom.affairs, game.realm)


def test_the_numbering_is_fixed_once_a_neighbour_holds_land():
    game = beside_northmark()
    game.campaign.hexes.clear()
    assert "fixed" in game.refusal(SetGrid(HexGrid(tops="flat")))


def test_a_neighbours_land_is_preparation_but_a_loss_or_an_annexation_is_play():
    game, parts = beside_northmark(claimed="4.3"), []
    for action in (EditGroup("Northmark", hexes="4.7"), LoseLand("4.3", "Northmark"), Annex("Northmark")):
        parts.append(part_of(action, game.campaign, game.play(action).campaign))
    assert parts == ["preparation", "play", "play"]


def test_a_rewind_gives_a_neighbour_no_hex_that_the_kingdom_holds_again():
    game = beside_northmark(claimed="4.3")
    game.play(prepared_part(EditGroup("Northmark", hexes="4.2..4.3", war=True), game.campaign))
    assert land(game.realm) == {"Northmark": ["4.2", "4.5", "4.6"]}


@pytest.mark.parametrize("grid", UNLIKE_GRIDS[::3])
def test_the_map_shows_which_neighbour_holds_a_hex_in_either_layout(grid):
    pictures = set()
    for holder in ("", "Northmark", "Southmark"):
        game = a_kingdom_on(grid)
        game.play(EditGroup("Northmark", hexes=grid.name(3, 3)))
        game.play(EditGroup("Southmark", hexes=grid.name(5, 5)))
        if holder:
            game.play(EditGroup(holder, hexes=grid.name(4, 5)))
        pictures.add(draw_map(game.realm, around=grid.name(4, 4)))
    assert len(pictures) == 3
