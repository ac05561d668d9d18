import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from rules.base.terms import SettlementType, Terrain
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.derived.influence import influence
from rules.model.hex_grid import HexGrid
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.pictures import map_labels
from rules.pictures.feature_art import HOSTILE, MONSTERS, symbol_of
from rules.pictures.frame import icon
from rules.pictures.map import draw_map
from rules.pictures.map_window import lay_out
from rules.pictures.palette import GOLD, ROYAL, WATER
from rules.pictures.road_and_river_art import ROAD
from tests.support.kingdoms import Scenario, a_kingdom

GRID = HexGrid()
CLOSE_UP = lay_out(GRID, GRID.disc("4.4", 2))
PLAIN_LEGEND = {"Plains", "Kingdom", "Village", "Capital"}


def between(one, other, share=0.5):
    (x, y), (other_x, other_y) = CLOSE_UP.centres[one], CLOSE_UP.centres[other]
    return x + (other_x - x) * share, y + (other_y - y) * share


def is_within(box, hex_id):
    corners = ((box[0], box[1]), (box[2], box[3]))
    return all(math.dist(corner, CLOSE_UP.centres[hex_id]) < 0.85 * CLOSE_UP.hex_width for corner in corners)


def for_players(game):
    return Realm(campaign_for_players(game.campaign))


def test_the_legend_lists_just_what_is_shown(drawn):
    game = a_kingdom().describe("4.5", "landmark, resource:ore", "hills").describe("9.9", "refuge", "swamp")

    assert drawn(draw_map, game.realm, around="4.4").legend == PLAIN_LEGEND | {"Hills", "Landmark", "Ore"}


@pytest.mark.parametrize("kind", FeatureKind)
def test_every_feature_is_drawn_in_its_own_hex_and_named_in_the_legend(drawn, kind):
    game = a_kingdom()
    bare = drawn(draw_map, game.realm, around="4.4")
    game.campaign.hexes["4.6"] = Hex((Terrain.PLAINS,), (Feature(kind),))

    picture = drawn(draw_map, game.realm, around="4.4")

    assert is_within(picture.difference(bare), "4.6")
    assert picture.legend - bare.legend == {kind.label}


def test_no_two_badges_look_alike_even_without_colour():
    resources = [Feature(FeatureKind.RESOURCE, kind) for kind in ("lumber", "ore", "stone")]
    symbols = [HOSTILE, MONSTERS, *map(symbol_of, [*map(Feature, FeatureKind), *resources])]

    assert len({icon(symbol, 24).image.convert("L").tobytes() for symbol in symbols}) == len(symbols)


def test_mixed_terrain_shows_each_of_its_terrains(drawn):
    game = a_kingdom()
    game.campaign.hexes["4.5"] = Hex((Terrain.FOREST,))
    forest = drawn(draw_map, game.realm, around="4.4")
    game.campaign.hexes["4.5"] = Hex(tuple(sorted(Terrain, key=lambda terrain: terrain is not Terrain.FOREST)))

    mixed = drawn(draw_map, game.realm, around="4.4")

    assert is_within(mixed.difference(forest), "4.5")
    assert mixed.legend >= {terrain.label for terrain in Terrain}


def test_each_type_of_settlement_and_a_freehold_look_different():
    sorts = [{"type": kind, "freehold": freehold} for kind in SettlementType for freehold in (False, True)]

    assert len({draw_map(a_kingdom().settle("4.5", "Ash", **sort).realm, around="4.4") for sort in sorts}) == 8


@pytest.mark.parametrize("neighbour", GRID.neighbours("4.4"))
def test_a_road_crosses_into_the_settlement_beside_it(drawn, neighbour):
    game = a_kingdom("3.3..5.5").describe(neighbour, "road")
    game.campaign.settlements["4.4"].name = "O"

    assert drawn(draw_map, game.realm, around="4.4").colour_at(*between("4.4", neighbour)) == ROAD


def test_a_river_crosses_the_shore_into_open_water(drawn):
    game = a_kingdom("3.3..5.6").describe("4.6", terrain="water")
    x, y = between("4.5", "4.6")
    mouth = x, y + 0.12 * CLOSE_UP.hex_width
    assert drawn(draw_map, game.realm, around="4.4").colour_at(*mouth) != WATER

    assert drawn(draw_map, game.describe("4.5", "river").realm, around="4.4").colour_at(*mouth) == WATER


def test_the_border_runs_around_the_kingdom_and_not_through_it(drawn):
    picture = drawn(draw_map, a_kingdom("4.5").realm, around="4.4")

    assert picture.colour_at(*between("4.5", "4.6", 0.49)) == ROYAL
    assert picture.colour_at(*between("4.4", "4.5", 0.49)) != ROYAL


def test_secondary_territory_is_hatched_until_it_is_reconnected(drawn):
    game = a_kingdom("4.6")
    assert "Secondary" in drawn(draw_map, game.realm).legend

    assert "Secondary" not in drawn(draw_map, game.hold("4.5").realm).legend


def test_a_marked_hex_is_ringed_and_one_out_of_view_is_ignored(drawn):
    realm = a_kingdom().realm

    picture = drawn(draw_map, realm, around="4.4", marked=["4.5", "9.9"])

    assert is_within(picture.difference(drawn(draw_map, realm, around="4.4")), "4.5")
    assert picture.colour_at(*between("4.5", "4.6", 0.47)) == GOLD


def test_the_players_map_is_the_same_whatever_the_gm_has_hidden():
    hiding = a_kingdom().describe("4.5", "road", secret="refuge, river", notes="A trap", danger_level=9)
    hiding.describe("4.6, 20.20", "road, landmark", "swamp", explored=False, hostile=True, name="The Lair")
    hiding.settle("4.6", "Hidden Hold", freehold=True)
    plain = a_kingdom().describe("4.5", "road")
    del plain.campaign.hexes["4.6"]

    for options in ({}, {"around": "4.5"}, {"layer": "influence"}):
        assert draw_map(for_players(hiding), **options) == draw_map(plain.realm, **options)


def test_the_gms_layer_marks_what_the_players_cannot_see(drawn):
    game = a_kingdom().describe("4.5", secret="refuge").describe("4.6", terrain="swamp", explored=False)

    picture = drawn(draw_map, game.realm, around="4.4", layer="gm")

    assert picture.legend == PLAIN_LEGEND | {"Refuge", "Secret", "Swamp", "Unexplored"}
    assert picture.heading.subtitle.startswith("GM only")


def test_the_influence_layer_tags_the_hexes_of_each_of_the_kingdoms_settlements(drawn):
    game = a_kingdom("4.2..4.6").settle("4.2", "Ashby").settle("2.4", "Saltgate", freehold=True)

    picture = drawn(draw_map, game.realm, around="4.4", layer="influence")

    assert {label for label in picture.legend if "." in label} == {"Oakhold 4.4", "Ashby 4.2"}
    inside, outside = (picture.colour_at(x - 22, y) for x, y in map(CLOSE_UP.centres.get, ("4.5", "4.6")))
    assert inside == "#0060a8" != outside


def test_a_crowded_hex_keeps_its_danger_and_says_that_there_is_more(drawn):
    features = "bridge, landmark, refuge, resource:ore, resource:stone, resource:lumber, mine"

    picture = drawn(draw_map, a_kingdom().describe("4.5", features, hostile=True).realm, around="4.4")

    assert picture.legend >= {"Hostile", "More: /hex show"}


def pixels_changed(one, other):
    return ImageChops.difference(one.body, other.body).convert("L").point(lambda change: 255 * (change > 40))


@pytest.mark.parametrize("land", ["0.0..1.1", "0.0..9.9", "0.0..14.21", "0.0..20.25", "0.0..29.39"])
@pytest.mark.parametrize("around", [None, "4.4"])
def test_no_name_covers_a_hex_number(drawn, monkeypatch, land, around):
    game = a_kingdom().describe(land).describe("2.4", name="Old Sycamore Hollow")
    game.describe("6.4", "landmark", name="Nettle's Other Crossing")
    for hex_id in ("0.0", "0.1", "4.5", "4.6"):
        game.settle(hex_id, f"Long Town of {hex_id}", freehold=True)
    named = drawn(draw_map, game.realm, around=around)
    monkeypatch.setattr(map_labels.NameLabels, "_place", lambda *_: None)
    unnamed = drawn(draw_map, game.realm, around=around)
    monkeypatch.setattr(map_labels, "paint_ids", lambda *_: None)
    blank = drawn(draw_map, game.realm, around=around)

    names, numbers = pixels_changed(named, unnamed), pixels_changed(unnamed, blank)

    assert names.getbbox()
    assert numbers.getbbox()
    assert not ImageChops.darker(names, numbers).getbbox()


@pytest.mark.parametrize("way", ["road", "river"])
@pytest.mark.parametrize("badges", ["farmland", "mine, resource:ore", "landmark, refuge, farmland"])
@pytest.mark.parametrize("joins", [(), ("2.3",), ("2.3", "2.5"), ("1.3", "3.4"), ("1.4", "2.3", "3.4")])
@pytest.mark.parametrize("around", [None, "2.4"])
def test_badges_leave_a_road_or_river_in_view(drawn, way, badges, joins, around):
    layout = lay_out(GRID, GRID.disc(around, 2) if around else GRID.hexes_in(range(15), range(22)))
    (x, y), reach = layout.centres["2.4"], round(0.4 * layout.hex_width)

    def pixels_in_view(features):
        game = a_kingdom("2.4, 4.4").describe("14.21").describe("2.4", features)
        for hex_id in joins:
            game.describe(hex_id, way)
        middle = drawn(draw_map, game.realm, around=around).body.crop((x - reach, y - reach, x + reach, y + reach))
        apart = ImageChops.difference(middle, Image.new("RGB", middle.size, ROAD if way == "road" else WATER))
        return sum(reduce(ImageChops.lighter, apart.split()).histogram()[:8])

    assert pixels_in_view(f"{way}, {badges}") >= 0.75 * pixels_in_view(way) > 0


def test_names_that_find_no_room_are_counted(drawn):
    game = a_kingdom()
    for column in range(8):
        game.settle(f"7.{column}", f"The Very Long Name of Town {column}", freehold=True)
    game.describe("0.0..0.35")

    assert drawn(draw_map, game.realm).note.startswith("No room for")


@pytest.mark.parametrize("layer", ["kingdom", "influence", "gm"])
def test_a_map_can_be_drawn_before_there_is_a_kingdom_or_any_land(drawn, layer):
    assert len(drawn(draw_map, Scenario().realm, layer=layer).legend) == 1
    assert "Forest" in drawn(draw_map, Scenario().describe("4.20", terrain="forest").realm, layer=layer).legend


def test_a_kingdom_with_no_land_left_can_be_drawn(drawn):
    game = a_kingdom(capital=None).settle("4.4", "Oakhold", freehold=True)
    game.kingdom.claimed.clear()

    assert drawn(draw_map, game.realm, layer="influence").legend == {"Plains", "Unexplored", "Freehold"}


def test_land_too_far_away_to_show_is_counted_on_the_card(drawn):
    picture = drawn(draw_map, a_kingdom().describe("904.4").realm)

    assert "out of view" in picture.note
    assert max(picture.size) < 1800


def test_ten_thousand_claimed_hexes_make_a_picture_of_ordinary_size(drawn):
    picture = drawn(draw_map, a_kingdom().describe("0.0..99.99").hold("0.0..49.99").hold("50.0..99.99").realm)

    assert picture.note.startswith("8,800 more hexes out of view")
    assert max(picture.size) < 1800


@pytest.mark.parametrize("name", ["龍の国", "W" * 50, "\u0301", "a " * 25, "{0} %s \\n"])
def test_any_name_can_be_drawn(drawn, name):
    game = a_kingdom().describe("4.5", name=name).settle("4.4", name)
    game.campaign.kingdom = replace(game.kingdom, name=name)

    for layer in ("kingdom", "influence"):
        assert drawn(draw_map, game.realm, around="4.4", layer=layer).size[0] == 800


def a_busy_map():
    game = a_kingdom("3.3..5.5, 8.8").describe("3.1..4.7", "river, road").describe("5.2..6.4", "lake, refuge", "hills")
    return game.settle("5.5", "Ashby", type=SettlementType.TOWN).realm


def test_threads_drawing_at_once_get_the_same_bytes():
    realm = a_busy_map()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: draw_map(realm), range(8)))) == 1


def test_another_process_draws_the_same_bytes(request):
    script = (
        "import sys; from tests.rules.pictures.test_map import *;"
        "sys.stdout.buffer.write(draw_map(a_busy_map(), layer='influence'))"
    )
    other = subprocess.run(
        [sys.executable, "-c", script],
        cwd=request.config.rootpath,
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )

    assert other.stdout == draw_map(a_busy_map(), layer="influence")


@pytest.mark.parametrize(
    ("middle", "freehold", "unbroken"), [("", False, True), ("", True, False), ("road", True, True)]
)
def test_a_road_is_drawn_through_a_settlement_just_where_influence_passes_through(drawn, middle, freehold, unbroken):
    game = a_kingdom("4.2..4.5", capital="4.2").settle("4.2", "Westgate").settle("4.4", "Oakhold", freehold=freehold)
    game.describe("4.3, 4.5", "road").describe("4.4", middle)

    picture = drawn(draw_map, game.realm, around="4.4")

    assert ("4.5" in influence(game.realm, game.campaign.settlements["4.2"])) is unbroken
    assert ("4.5" in influence(game.realm, game.campaign.settlements["4.2"])) is unbroken
    assert [picture.colour_at(*between("4.4", side)) == ROAD for side in ("4.3", "4.5")] == [unbroken, unbroken]
