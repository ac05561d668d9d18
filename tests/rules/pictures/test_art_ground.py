import io
import random
from functools import cache, partial
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, PngImagePlugin

from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.model.annals import Annal
from rules.model.hex_grid import HexGrid
from rules.pictures import map_art, map_labels
from rules.pictures.growth_animation import draw_growth
from rules.pictures.map import draw_map
from rules.pictures.map_art import hex_piece, open_art
from rules.pictures.map_window import lay_out
from rules.pictures.picture_file import open_picture
from tests.support.kingdoms import a_kingdom
from tests.support.painted_maps import Style, paint_map
from tests.support.pictured_kingdoms import picture_of

LAYOUTS = list(product(("pointy", "flat"), ("odd", "even")))
RED, GREY = (255, 0, 0), (128, 128, 128)
FOR_PLAYERS = {
    **{layer: partial(draw_map, layer=layer) for layer in ("kingdom", "home", "influence", "risk")},
    "close-up": partial(draw_map, around="4.4", marked=["4.4"]),
    "close-up at the picture's corner": partial(draw_map, around="0.0"),
    "growth": draw_growth,
}


def explorers(style, **choices):
    """A patch with a hole in it and a ragged edge, and lone hexes at the picture's corners."""
    game = a_kingdom("4.5 4.6 3.4 2.2")
    game.campaign.grid = HexGrid(style.tops, style.shifted)
    game.campaign.hexes = {}
    game.describe("2.2..4.6 5.3 5.4 6.4 0.0 6.7").describe("3.5 5.5", explored=False).describe("4.3..4.5", "road")
    game.campaign.picture = replace(picture_of(style, "digest"), **choices)
    game.kingdom.annals = (Annal(0, 1, 0, 1, capital="4.4", joined=("4.4",)),)
    return game


def for_players(game):
    return Realm(campaign_for_players(game.campaign))


def pixels_of(style, hexes):
    """Worked out apart from the drawing code: a pixel belongs to the nearest centre, once any squash is undone."""
    ys, xs = np.indices(style.size[::-1], np.float32) + 0.5
    nearest = {True: np.inf, False: np.inf}
    for row, column in product(range(-1, style.rows + 1), range(-1, style.columns + 1)):
        (x, y), wanted = style.centre(row, column), f"{row}.{column}" in hexes
        nearest[wanted] = np.minimum(nearest[wanted], (xs - x) ** 2 + ((ys - y) / style.squash) ** 2)
    return nearest[True] < nearest[False]


def saved(pixels, kind, comment=""):
    file, text = io.BytesIO(), PngImagePlugin.PngInfo()
    text.add_text("Comment", comment)
    Image.fromarray(pixels).save(file, kind, compress_level=1, quality=60, comment=comment, pnginfo=text)
    return file.getvalue()


def twins(style, hexes, kind):
    """Two files that are alike in these hexes, and as unlike as can be everywhere else."""
    same = pixels_of(style, hexes)[..., None]
    noise = np.random.default_rng(0).integers(0, 256, (*same.shape[:2], 3), np.uint8)
    return [saved(np.where(same, noise, np.uint8(rest)), kind, str(rest)) for rest in ((255, 0, 255), (0, 255, 0))]


@cache
def painted():
    picture = paint_map(rows=7, columns=8, hex_size=60)
    return picture.style, open_art(picture.file())


@pytest.mark.parametrize(("tops", "shifted"), LAYOUTS)
@pytest.mark.parametrize(
    ("kind", "hex_size", "shrunk_by"),
    [("PNG", 24, 1), ("PNG", 130, 1), ("PNG", 90, 2.4), ("JPEG", 80, 1), ("JPEG", 110, 2.4)],
)
def test_nothing_outside_the_explored_hexes_changes_what_players_get(
    monkeypatch, tops, shifted, kind, hex_size, shrunk_by
):
    chance = random.Random(f"{tops} {shifted} {hex_size}")
    margins = tuple(chance.uniform(-0.2, 0.6) * hex_size for _ in range(4))
    style = Style(7, 8, hex_size, tops, shifted, squash=chance.uniform(0.85, 1.15), margins=margins)
    most_pixels = style.size[0] * style.size[1] / shrunk_by**2
    monkeypatch.setattr(map_art, "open_picture", partial(open_picture, most_pixels=most_pixels))
    realm = for_players(explorers(style))
    one, other = map(open_art, twins(style, realm.hexes, kind))

    for name, draw in FOR_PLAYERS.items():
        assert draw(realm, one) == draw(realm, other), name
    assert draw_map(realm, one) != draw_map(realm)


@pytest.mark.parametrize("name", FOR_PLAYERS)
def test_every_map_shows_the_picture_and_without_it_is_the_drawn_map(name):
    (style, art), draw = painted(), FOR_PLAYERS[name]
    game = explorers(style)
    on_art, file_missing = draw(for_players(game), art), draw(for_players(game))
    game.campaign.picture = replace(game.campaign.picture, drawn_on=False)
    by_choice = draw(for_players(game), art)
    game.campaign.picture = None

    assert on_art != file_missing == by_choice == draw(for_players(game))


def test_only_the_gms_layer_lifts_the_fog_even_from_the_gms_own_view():
    style, _ = painted()
    game = explorers(style)
    one, other = map(open_art, twins(style, for_players(game).hexes, "PNG"))

    assert draw_map(game.realm, one) == draw_map(game.realm, other)
    assert draw_map(game.realm, one, layer="gm") != draw_map(game.realm, other, layer="gm")


@pytest.mark.parametrize("name", FOR_PLAYERS)
def test_players_who_have_the_whole_map_see_its_unexplored_hexes(name):
    style, _ = painted()
    realm = for_players(explorers(style, players_have_map=True))
    one, other = map(open_art, twins(style, realm.hexes, "PNG"))

    assert FOR_PLAYERS[name](realm, one) != FOR_PLAYERS[name](realm, other)


def test_having_the_whole_map_shows_nothing_that_the_gm_wrote_of_an_unexplored_hex():
    style, art = painted()
    game = explorers(style, players_have_map=True)
    before = draw_map(for_players(game), art)

    game.describe("1.1 9.12", "landmark", "swamp", name="Troll Lair", explored=False)

    assert draw_map(for_players(game), art) == before


@pytest.mark.parametrize(("tops", "shifted"), LAYOUTS)
@pytest.mark.parametrize("layer", ["kingdom", "gm"])
def test_a_squashed_hex_of_the_picture_fills_its_own_hex_of_the_map(drawn, tops, shifted, layer):
    style = Style(7, 8, 70, tops, shifted, squash=0.85)
    game = explorers(style)
    game.kingdom.claimed = {"4.4": 0}
    art = open_art(saved(np.where(pixels_of(style, {"3.3"})[..., None], np.uint8(RED), np.uint8(GREY)), "PNG"))
    game.describe("4.3..4.5").campaign.settlements.clear()
    layout = lay_out(game.realm.grid, game.realm.grid.disc("4.4", 2))

    body = np.asarray(drawn(draw_map, game.realm, art, around="4.4", layer=layer).body).astype(int)

    ys, xs = np.nonzero((body[..., 0] > 200) & (body[..., 1] < 100))
    middle = (xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2
    assert middle == pytest.approx(layout.centres["3.3"], abs=3)
    assert min(np.ptp(xs), np.ptp(ys)) == pytest.approx(layout.hex_width, abs=6)


@pytest.mark.parametrize(("rows", "columns"), [(7, 8), (12, 60)])
def test_the_gms_layer_numbers_every_hex_of_the_picture(drawn, monkeypatch, rows, columns):
    style, numbered, lettered = Style(rows, columns, 24), set(), map_labels._id
    monkeypatch.setattr(map_labels, "_id", lambda hex_id, *rest: numbered.add(hex_id) or lettered(hex_id, *rest))
    game = explorers(style)
    game.campaign.hexes, game.campaign.kingdom, game.campaign.settlements = {}, None, {}
    art = open_art(saved(np.zeros((*style.size[::-1], 3), np.uint8), "PNG"))

    picture = drawn(draw_map, game.realm, art, layer="gm")

    assert numbered >= set(game.realm.grid.hexes_in(range(rows), range(columns)))
    assert not picture.note


@pytest.mark.parametrize("layer", ["kingdom", "gm"])
def test_land_beyond_the_picture_is_drawn(drawn, layer):
    style, art = painted()
    game = explorers(style).describe("4.12", terrain="swamp")

    legend = drawn(draw_map, game.realm if layer == "gm" else for_players(game), art, layer=layer).legend

    assert "Swamp" in legend
    assert "Plains" not in legend


def test_a_river_on_the_picture_is_a_badge_and_not_a_second_river(drawn):
    style, art = painted()
    game = explorers(style)
    dry = drawn(draw_map, game.realm, art, around="3.3")

    wet = drawn(draw_map, game.describe("3.3", "river").realm, art, around="3.3")

    left, top, right, bottom = wet.difference(dry)
    assert wet.legend - dry.legend == {"River"}
    assert right - left == pytest.approx(bottom - top, abs=2)


@pytest.mark.parametrize(("tops", "shifted"), LAYOUTS)
def test_a_hexs_piece_is_the_rectangle_round_it(tops, shifted):
    style = Style(7, 8, 70, tops, shifted, squash=0.9)
    art = open_art(saved(np.where(pixels_of(style, {"3.3"})[..., None], np.uint8(RED), np.uint8(GREY)), "PNG"))

    piece = np.asarray(hex_piece(art, picture_of(style, ""), HexGrid(tops, shifted), "3.3", 100))

    assert piece.shape[1] == 100
    assert (piece[..., 1] < 64).mean() == pytest.approx(3 / 4, abs=0.02)  # a hexagon's share of its rectangle
