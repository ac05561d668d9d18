"""The shape of one hex, 100 units wide, and the marks that follow its edges.

A `flat` hex is the pointy one turned 30 degrees clockwise, so it is 100 units high. What stands in it isn't turned.
"""

from collections.abc import Iterable
from functools import lru_cache

from rules.pictures.palette import CREAM, ROYAL, translucent
from rules.pictures.pen import Art, Pen, Point, Sprite, between, polar, sketch

Sides = tuple[int, ...]  # 0 to 5, clockwise, in the order of a hex's neighbours
Band = tuple[float, float, str]  # a stripe: its outer and inner distance inside the edge, and its colour
ALL_SIDES = (0, 1, 2, 3, 4, 5)
SMALL = 60  # A hex narrower than this many pixels shows fewer things, drawn larger.
RADIUS = 57.735


def reach(flat: bool) -> tuple[int, int]:
    """How far across and down from its centre a hex's art can go."""
    return (66, 58) if flat else (58, 66)


def half_size(flat: bool) -> Point:
    """Half of the hex's own width and height."""
    return (RADIUS, 50) if flat else (50, RADIUS)


def turned(points: Iterable[Point], flat: bool) -> list[Point]:
    """Where these points of a pointy hex lie in a hex of the given kind."""
    cos, sin = polar(1, 30)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points] if flat else list(points)


def corner(index: int, inset: float = 0, flat: bool = False) -> Point:
    """The corner at which side `index` starts, going clockwise."""
    return polar(RADIUS * (1 - inset / 50), 60 * index if flat else 60 * index - 30)


def hexagon(inset: float = 0, flat: bool = False) -> list[Point]:
    return [corner(index, inset, flat) for index in ALL_SIDES]


def hex_sprite(art: Art, width: int, flat: bool = False) -> Sprite:
    return sketch(art, width / 100, *reach(flat))


@lru_cache(maxsize=64)
def wash(colour: str, width: int, flat: bool) -> Sprite:
    return hex_sprite(lambda pen: pen.fill(hexagon(0, flat), colour), width, flat)


@lru_cache(maxsize=384)
def rim(sides: Sides, bands: tuple[Band, ...], width: int, flat: bool) -> Sprite:
    """Stripes along a region's outer sides, mitred to meet those of the region's next hex."""

    def end(at: int, next_side: int, far_corner: int, inset: float) -> Point:
        if next_side % 6 in sides:
            return corner(at, inset)
        return between(corner(at), corner(far_corner), inset / 50)

    def art(pen: Pen) -> None:
        for outer, inner, colour in bands:
            for side in sides:
                starts = [end(side, side - 1, side - 1, inset) for inset in (outer, inner)]
                ends = [end(side + 1, side + 1, side + 2, inset) for inset in (inner, outer)]
                pen.fill(turned(starts + ends, flat), colour)

    return hex_sprite(art, width, flat)


@lru_cache(maxsize=16)
def hatching(width: int, flat: bool, edged: bool) -> Sprite:
    """Stripes parallel to a line of hexes, so that they run on unbroken from one hex to the next.

    `edged` ones have a pale outline, which shows on a dark picture.
    """

    def art(pen: Pen) -> None:
        for x in range(-60, 61, 20):
            stripe = turned([(x + 40, -69.28), (x - 40, 69.28)], flat)
            if edged:
                pen.line(stripe, translucent(CREAM, 0.6), 7.5)
            pen.line(stripe, translucent(ROYAL, 0.6), 4.5)
        trim(pen, 0, flat)

    return hex_sprite(art, width, flat)


def trim(pen: Pen, inset: float, flat: bool) -> None:
    """Rubs out whatever strays outside the hex."""
    for side in ALL_SIDES:
        beyond = [corner(side, inset), corner(side + 1, inset), corner(side + 1, -60), corner(side, -60)]
        pen.fill(turned(beyond, flat), "#00000000")
