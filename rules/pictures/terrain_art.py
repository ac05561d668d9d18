"""Terrain tiles, and the fog that stands in for them."""

import random
from functools import lru_cache

from rules.base.terms import Terrain
from rules.pictures.hexagon import SMALL, half_size, hex_sprite, hexagon, trim
from rules.pictures.palette import CREAM, DARK_LEAF, DEEP_WATER, FOAM, INK, LEAF, WATER, mixed
from rules.pictures.pen import Art, Pen, Sprite, curve, oval, parsed

VARIANTS = 3
FOG = "#d8d2c4"
GROUND = {
    Terrain.PLAINS: "#d9dc8e",
    Terrain.HILLS: "#dab878",
    Terrain.FOREST: "#7fae68",
    Terrain.SWAMP: "#8fa99a",
    Terrain.MOUNTAINS: "#b0a6a3",
    Terrain.WATER: WATER,
}


def _grass(pen: Pen) -> None:
    pen.lines("-1.5,3 -4,-1|0,3 0,-3|1.5,3 4,-1", "#8f9c48", 1.1)
    pen.line("6,4 10,4", "#b5bd68", 1.1)


def _hill(pen: Pen) -> None:
    ridge = curve("-15,6 -6,-12 4,-12 15,6")
    pen.fill(ridge, "#e9cf94")
    pen.fill([*ridge[6:], *curve("6,6 6,-1 0,-7")], "#c39b58")
    pen.line(ridge, "#86622f", 1.3)


def _pine(pen: Pen) -> None:
    pen.line("0,6 0,10", "#54402a", 1.8)
    pen.shape("0,-11 4.5,-3 2.6,-3 7,6 -7,6 -2.6,-3 -4.5,-3", LEAF, "#24492f", 0.9)
    pen.fill("0,-10 4,-3.3 2,-3.3 6.3,5.6 0.6,5.6", DARK_LEAF)


def tree(pen: Pen) -> None:
    pen.line("0,3 0,10", "#54402a", 1.8)
    pen.disc(0, -1, 7, "#417f45", "#24492f", 0.9)
    pen.disc(-1.3, -2.3, 4.6, "#69a657")


def _reeds(pen: Pen) -> None:
    pen.fill(oval(1, 5, 11, 3.2), "#6a9498")
    pen.lines("-2,5 -5,-3|0,5 0,-6|2,5 5,-1|-3,5 -8,1", "#39563f", 1)
    pen.lines("0,-4 0,-8|-4.8,-2.4 -5.9,-5.4", "#5d3d22", 2.2)
    pen.line("5,5.5 9,5.5", "#c5dcd4", 0.9)


def _peak(pen: Pen) -> None:
    pen.fill("-16,10 -1,-15 16,10", "#d0c8c2")
    pen.fill("-1,-15 16,10 3,10 -1,2 2,-4", "#7f7679")
    pen.fill("-1,-15 4.6,-6.8 1.5,-8 -1,-4.5 -3,-7.5 -6.4,-6", "#ffffff")
    pen.line("-16,10 -1,-15 16,10", "#4c4348", 1.2)


def _wave(pen: Pen) -> None:
    pen.line(curve("-9,-1 -4,4 0,-2", 6) + curve("0,-2 4,4 9,-1", 6), mixed(WATER, FOAM, 0.7), 1.3)


MOTIFS: dict[Terrain, tuple[Art, ...]] = {
    Terrain.PLAINS: (_grass,),
    Terrain.HILLS: (_hill,),
    Terrain.FOREST: (_pine, _pine, tree),
    Terrain.SWAMP: (_reeds,),
    Terrain.MOUNTAINS: (_peak,),
    Terrain.WATER: (_wave,),
}
_SCATTERED = "-25,-19 23,-17 -2,-3 -28,17 27,17 0,33"
_CROWDED = "-33,-17 -12,-16 11,-17 33,-16 -23,2 0,1 22,2 -34,17 -12,20 12,20 34,17 0,38"
_MASSED = "-21,-12 20,-9 -2,6 -24,19 22,21"
_FEW = "-21,2 21,0 0,25"
_LAYOUTS = {Terrain.FOREST: (_CROWDED, 1.15), Terrain.MOUNTAINS: (_MASSED, 1.3)}


@lru_cache(maxsize=256)
def tile(terrains: tuple[Terrain, ...], variant: int, width: int, flat: bool) -> Sprite:
    """The first terrain fills the hex. Any others share its lower part, each with its own motifs."""

    def art(pen: Pen) -> None:
        main, *others = terrains
        layout, size = _LAYOUTS.get(main, (_SCATTERED, 1.15)) if not others else (_SCATTERED, 1.2)
        if width < SMALL:
            layout, size = _FEW, 1.5
        pen.fill(hexagon(-1, flat), GROUND[main])
        strip, (half, _) = 100 / max(1, len(others)), half_size(flat)
        for index, terrain in enumerate(others):
            left, right = index * strip - 50 if index else -half, half + 2
            brow = curve([(left, 8), (left + 30, -10), (25, 16), (right, 2)])
            pen.fill([*brow, (right, 60), (left, 60)], GROUND[terrain])
        chance = random.Random(variant)
        for x, y in parsed(layout):
            terrain = others[int((x + 50) / strip)] if others and y > 8 else main
            spot = pen.at(x + chance.uniform(-3, 3), y + chance.uniform(-3, 3), size * chance.uniform(0.9, 1.1))
            chance.choice(MOTIFS[terrain])(spot)
        _edge(pen, mixed(GROUND[main], DEEP_WATER if main is Terrain.WATER else INK, 0.28), width, flat)

    return hex_sprite(art, width, flat)


@lru_cache(maxsize=32)
def terrain_swatch(terrain: Terrain, width: int) -> Sprite:
    def art(pen: Pen) -> None:
        pen.shape(hexagon(4), GROUND[terrain], mixed(GROUND[terrain], INK, 0.5), 4)
        MOTIFS[terrain][0](pen.at(0, 0, 2.4 if terrain in (Terrain.HILLS, Terrain.MOUNTAINS) else 3.4))

    return hex_sprite(art, width)


@lru_cache(maxsize=48)
def fog(variant: int, width: int, flat: bool) -> Sprite:
    def art(pen: Pen) -> None:
        pen.fill(hexagon(-1, flat), FOG)
        for x, y, size in (((-9, 2, 1.25), (19, 22, 0.8)), ((10, 3, 1.2), (-17, 23, 0.8)), ((0, 12, 1.5),))[variant]:
            _cloud(pen.at(x, y, size), mixed(FOG, CREAM, 0.5))
        _edge(pen, mixed(FOG, INK, 0.13), width, flat)

    return hex_sprite(art, width, flat)


@lru_cache(maxsize=8)
def fog_swatch(width: int) -> Sprite:
    def art(pen: Pen) -> None:
        pen.shape(hexagon(4), FOG, mixed(FOG, INK, 0.4), 4)
        _cloud(pen.at(0, 2, 1.8), CREAM)

    return hex_sprite(art, width)


def _cloud(pen: Pen, colour: str) -> None:
    pen.line("-15,3 15,3", colour, 8)
    pen.disc(-5, -3, 8.5, colour)
    pen.disc(6, -1, 6.5, colour)


def _edge(pen: Pen, colour: str, width: int, flat: bool) -> None:
    pen.line([*hexagon(0, flat), hexagon(0, flat)[0]], colour, max(1.4, 120 / width))
    # Half a pixel of overlap keeps the paper from showing between tiles.
    trim(pen, -50 / width, flat)
