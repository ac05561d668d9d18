"""Guesses a hex's terrain from its piece of the GM's picture, and from the hexes already answered for."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageFilter, ImageStat

from rules.base.terms import Terrain

_SIDE = 48
_MIDDLE = 0.76  # of a piece's width and height. The rest is mostly grid lines and neighbours
_USUAL_COLOURS = {
    Terrain.PLAINS: ((190, 200, 125), (140, 185, 95)),
    Terrain.HILLS: ((185, 160, 110),),
    Terrain.FOREST: ((80, 120, 70), (160, 160, 110)),
    Terrain.SWAMP: ((115, 130, 110),),
    Terrain.MOUNTAINS: ((145, 135, 125), (120, 95, 70)),
    Terrain.WATER: ((110, 160, 195), (50, 90, 160), (140, 158, 160), (165, 170, 160)),
}
# An inked map is the colour of parchment all over, so its terrains are told apart by how densely they are marked too.
_INKED_LOOKS = {
    Terrain.PLAINS: (((240, 225, 180), (8, 9)), ((225, 212, 165), (0, 0)), ((225, 215, 178), (17, 21))),
    Terrain.HILLS: (((229, 213, 170), (20, 24)),),
    Terrain.FOREST: (((200, 188, 145), (28, 36)), ((212, 201, 157), (25, 32))),
    Terrain.SWAMP: (((205, 192, 158), (18, 22)),),
    Terrain.MOUNTAINS: (((215, 195, 150), (24, 28)),),
}
_UNFAMILIAR = 30  # a hex this unlike every answered one is judged by the usual colours instead
# Terrain comes in regions, and some art leaves it to be told from that: each hex of distance counts as this unlike.
_PER_HEX, _FAR = 6, 4


@dataclass(frozen=True)
class Look:
    colour: tuple[float, float, float]
    texture: tuple[float, ...]
    place: tuple[float, float]

    def unlikeness(self, other: "Look") -> float:
        art = math.dist(self.colour + self.texture, other.colour + other.texture)
        return art + _PER_HEX * min(_FAR, math.dist(self.place, other.place))


def look_of(piece: Image.Image, place: tuple[float, float]) -> Look:
    """What is compared of a hex, from the rectangle round it. `place` is its `grid.offset`."""
    left, top = (side * (1 - _MIDDLE) / 2 for side in piece.size)
    box = (left, top, piece.width - left, piece.height - top)
    middle = piece.convert("RGB").resize((_SIDE, _SIDE), Image.Resampling.BILINEAR, box)
    grey = middle.convert("L")
    fine, coarse = (grey.filter(ImageFilter.GaussianBlur(radius)) for radius in (1, 3))
    details = (ImageChops.difference(grey, fine), ImageChops.difference(fine, coarse))
    texture = tuple(12 * math.log1p(ImageStat.Stat(detail).mean[0]) for detail in details)
    return Look(_colour(*ImageStat.Stat(middle).mean), texture, place)


def guess_terrain(look: Look, answered: Iterable[tuple[Look, Terrain]]) -> list[Terrain]:
    """Every terrain, the likeliest first."""
    unlikeness = {terrain: _UNFAMILIAR + _unlike_the_usual(look, terrain) / 2 for terrain in Terrain}
    # The GM's answers for a terrain replace its usual colours, which this picture may give to another.
    learned: dict[Terrain, float] = {}
    for other, terrain in answered:
        learned[terrain] = min(learned.get(terrain, math.inf), look.unlikeness(other))
    return sorted(Terrain, key=(unlikeness | learned).__getitem__)


def _unlike_the_usual(look: Look, terrain: Terrain) -> float:
    painted = [math.dist(look.colour, _colour(*colour)) for colour in _USUAL_COLOURS[terrain]]
    inked = [
        math.dist(look.colour + look.texture, _colour(*colour) + texture)
        for colour, texture in _INKED_LOOKS.get(terrain, ())
    ]
    return min(painted + inked)


def _colour(red: float, green: float, blue: float) -> tuple[float, float, float]:
    """Lightness, red against green, and yellow against blue. Hue says more about terrain than lightness does."""
    return (red + green + blue) / 6, (red - green) * 1.5, (red + green) / 2 - blue
