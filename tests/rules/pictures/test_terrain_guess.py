from itertools import product

from PIL import Image, ImageDraw, ImageOps

from rules.base.terms import Terrain
from rules.pictures.terrain_guess import guess_terrain, look_of
from tests.support.painted_maps import paint_map

MAP = paint_map(hex_size=60)


def looks(recolour=lambda piece: piece):
    return [(look_of(recolour(MAP.piece(*at)), MAP.place(*at)), terrain) for at, terrain in MAP.terrains.items()]


def share_right(asked, answered):
    return sum(guess_terrain(look, answered)[0] == terrain for look, terrain in asked) / len(asked)


def plain(colour, place=(0, 0)):
    return look_of(Image.new("RGB", (40, 46), colour), place)


def test_every_terrain_is_offered_once():
    assert sorted(guess_terrain(plain("black"), [])) == sorted(Terrain)


def test_with_no_answers_the_usual_colours_decide():
    assert share_right(looks(), []) > 0.85


def test_with_no_answers_trees_inked_on_parchment_are_a_forest():
    bare = Image.new("RGB", (96, 110), (235, 222, 175))
    wooded = bare.copy()
    for x, y in product(range(4, 96, 17), range(4, 110, 19)):
        ImageDraw.Draw(wooded).ellipse((x, y, x + 6, y + 8), (60, 65, 40))

    assert [guess_terrain(look_of(it, (0, 0)), [])[0] for it in (bare, wooded)] == [Terrain.PLAINS, Terrain.FOREST]


def test_answers_teach_it_a_map_in_strange_colours():
    negative = looks(ImageOps.invert)

    assert share_right(negative, []) < 0.3
    assert share_right(negative[1::2], negative[::2]) > 0.9


def test_a_hex_unlike_any_answered_goes_by_its_colour():
    assert guess_terrain(plain("steelblue"), [(plain("khaki"), Terrain.PLAINS)])[0] == Terrain.WATER


def test_among_hexes_that_look_alike_the_nearest_decides():
    answered = [(plain("wheat", (0, 0)), Terrain.PLAINS), (plain("wheat", (9, 0)), Terrain.HILLS)]

    assert [guess_terrain(plain("wheat", (x, 0)), answered)[0] for x in (1, 8)] == [Terrain.PLAINS, Terrain.HILLS]
