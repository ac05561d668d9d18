"""The shape of one hex, 100 units wide, and the marks that follow its edges."""

from functools import lru_cache

from rules.pictures.palette import ROYAL, translucent
from rules.pictures.pen import Art, Pen, Point, Sprite, between, polar, sketch

Sides = tuple[int, ...]  # 0 to 5, clockwise from the east, in the order of a hex's neighbours
Band = tuple[float, float, str]  # a stripe: its outer and inner distance inside the edge, and its colour
ALL_SIDES = (0, 1, 2, 3, 4, 5)
SMALL = 60  # A hex narrower than this many pixels shows fewer things, drawn larger.
REACH = (58, 66)  # how far across and down from its centre a hex's art can go
RADIUS = 57.735


def corner(index: int, inset: float = 0) -> Point:
    """The corner at which side `index` starts, going clockwise."""
    return polar(RADIUS * (1 - inset / 50), 60 * index - 30)


def hexagon(inset: float = 0) -> list[Point]:
    return [corner(index, inset) for index in ALL_SIDES]


def hex_sprite(art: Art, width: int) -> Sprite:
    return sketch(art, width / 100, *REACH)


@lru_cache(maxsize=64)
def wash(colour: str, width: int) -> Sprite:
    return hex_sprite(lambda pen: pen.fill(hexagon(), colour), width)


@lru_cache(maxsize=384)
def rim(sides: Sides, bands: tuple[Band, ...], width: int) -> Sprite:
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
                pen.fill(starts + ends, colour)

    return hex_sprite(art, width)


@lru_cache(maxsize=16)
def hatching(width: int) -> Sprite:
    """Stripes parallel to a line of hexes, so that they run on unbroken from one hex to the next."""

    def art(pen: Pen) -> None:
        for x in range(-60, 61, 20):
            pen.line([(x + 40, -69.28), (x - 40, 69.28)], translucent(ROYAL, 0.6), 4.5)
        trim(pen)

    return hex_sprite(art, width)


def trim(pen: Pen, inset: float = 0) -> None:
    """Rubs out whatever strays outside the hex."""
    for side in ALL_SIDES:
        pen.fill([corner(side, inset), corner(side + 1, inset), corner(side + 1, -60), corner(side, -60)], "#00000000")
