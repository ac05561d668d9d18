"""Guesses a hex's terrain from its piece of the GM's picture, and from the hexes already answered for."""

import math
from collections.abc import Iterable

from PIL import Image, ImageChops, ImageFilter, ImageStat

from rules.base.terms import Terrain

Look = tuple[float, ...]  # a mean colour, then measures of texture

_SIDE = 48
_MIDDLE = 0.76  # of a piece's width and height. The rest is mostly grid lines and neighbours
_USUAL_COLOURS = {
    Terrain.PLAINS: ((190, 200, 125), (228, 216, 165), (140, 185, 95)),
    Terrain.HILLS: ((185, 160, 110),),
    Terrain.FOREST: ((80, 120, 70), (160, 160, 110)),
    Terrain.SWAMP: ((115, 130, 110),),
    Terrain.MOUNTAINS: ((145, 135, 125), (120, 95, 70)),
    Terrain.WATER: ((110, 160, 195), (50, 90, 160), (140, 158, 160)),
}
_UNFAMILIAR = 22  # a piece this far from every answered one is judged by its colour instead
_NEAREST = 3


def look_of(piece: Image.Image) -> Look:
    """What is compared of the rectangle round a hex."""
    left, top = (side * (1 - _MIDDLE) / 2 for side in piece.size)
    box = (left, top, piece.width - left, piece.height - top)
    middle = piece.convert("RGB").resize((_SIDE, _SIDE), Image.Resampling.BILINEAR, box)
    grey = middle.convert("L")
    fine, coarse = (grey.filter(ImageFilter.GaussianBlur(radius)) for radius in (1, 3))
    details = (ImageChops.difference(grey, fine), ImageChops.difference(fine, coarse))
    texture = [12 * math.log1p(ImageStat.Stat(detail).mean[0]) for detail in details]
    return (*_colour(*ImageStat.Stat(middle).mean), *texture)


def guess_terrain(look: Look, answered: Iterable[tuple[Look, Terrain]]) -> list[Terrain]:
    """Every terrain, the likeliest first."""
    distances: dict[Terrain, list[float]] = {terrain: [] for terrain in Terrain}
    for other, terrain in answered:
        distances[terrain].append(math.dist(look, other))

    def unlikeness(terrain: Terrain) -> float:
        if nearest := sorted(distances[terrain])[:_NEAREST]:
            return sum(nearest) / len(nearest)
        return _UNFAMILIAR + min(math.dist(look[:3], _colour(*usual)) for usual in _USUAL_COLOURS[terrain]) / 2

    return sorted(Terrain, key=unlikeness)


def _colour(red: float, green: float, blue: float) -> Look:
    """Lightness, red against green, and yellow against blue. Hue says more about terrain than lightness does."""
    return (red + green + blue) / 6, (red - green) * 1.5, (red + green) / 2 - blue
