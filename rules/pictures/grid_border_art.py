"""What lies along a grid's sides: water, walls, bridges and the way to a joined grid. A lot is 100 units wide."""

from functools import lru_cache

from PIL import Image

from rules.base.terms import Side
from rules.derived.blocks_and_lots import STEPS
from rules.pictures.palette import DARK_STONE, DEEP_WATER, FOAM, INK, PALE_WOOD, SAND, STONE, WATER, WOOD, mixed
from rules.pictures.pen import Art, Pen, Point, Sprite, curve, sketch

STREET = "#e8d8b0"
PAVING = "#b8b4ac"
BLOCK_PITCH = 212
TOWN = 324  # from the grid's centre to the outside of its outermost street
REACH = 376  # from the grid's centre to the edge of its picture
_MIDDLE = (TOWN + REACH) / 2
_TURNS = {
    Side.EAST: Image.Transpose.ROTATE_270,
    Side.SOUTH: Image.Transpose.ROTATE_180,
    Side.WEST: Image.Transpose.ROTATE_90,
}


def middle_of(side: Side) -> Point:
    down, across = STEPS[side]
    return across * _MIDDLE, down * _MIDDLE


@lru_cache(maxsize=48)
def along(art: Art, side: Side, lot: int) -> Sprite:
    """Art that was drawn for the north side, turned to face `side`. Its anchor is the grid's centre."""
    strip = sketch(lambda pen: art(pen.at(0, _MIDDLE - 8)), lot / 100, REACH, (REACH - TOWN) / 2 + 8)
    image, left, top = strip.image, strip.left, strip.top - round((_MIDDLE - 8) * lot / 100)
    right, bottom = left + image.width, top + image.height
    corners = {Side.EAST: (-bottom, left), Side.SOUTH: (-right, -bottom), Side.WEST: (top, -right)}
    return Sprite(image.transpose(_TURNS[side]), *corners[side]) if side in _TURNS else Sprite(image, left, top)


def bank(pen: Pen) -> None:
    """Paint every side's bank before any water, so that two water sides join at their corner."""
    _flood(pen, SAND, 9)
    _flood(pen, DEEP_WATER, 13)


def water(pen: Pen) -> None:
    _flood(pen, WATER, 14.5)
    for step in range(-5, 6):
        ripple = pen.at(step * 58, -TOWN - 29 - step % 2 * 11)
        ripple.line(curve("-17,0 -6,-7 6,7 17,0", 8), mixed(WATER, FOAM, 0.8), 1.8)


def bridge(pen: Pen) -> None:
    deck = pen.at(BLOCK_PITCH / 2, -TOWN)
    deck.box(-17, -60, 17, 3, PALE_WOOD)
    for y in range(-54, 3, 6):
        deck.line([(-17, y), (17, y)], WOOD, 1.2)
    for x in (-18, 18):
        deck.box(x - 2.5, -60, x + 2.5, 3, "#6d4520")


def palisade(pen: Pen) -> None:
    for x in range(-TOWN - 6, TOWN + 7, 10):
        pen.disc(x, -TOWN - 6, 5.4, WOOD, INK, 1.3)
        pen.disc(x, -TOWN - 6, 1.8, PALE_WOOD)


def stone_wall(pen: Pen) -> None:
    wall = pen.at(0, -TOWN - 6)
    for x in range(-TOWN, TOWN, 18):
        wall.box(x + 4, -13, x + 14, -6, DARK_STONE)
    wall.shape([(-TOWN, -7), (TOWN, -7), (TOWN, 7), (-TOWN, 7)], DARK_STONE, INK, 1.8)
    wall.line([(-TOWN, 0), (TOWN, 0)], STONE, 5)
    for x in (-TOWN - 6, -BLOCK_PITCH // 2, TOWN + 6):
        wall.disc(x, -2, 13, DARK_STONE, INK, 1.8)
        wall.disc(x, -2, 7.5, STONE)


def avenue(pen: Pen) -> None:
    for x in (-BLOCK_PITCH / 2, BLOCK_PITCH / 2):
        pen.line([(x, -TOWN + 2), (x, -REACH - 2)], WOOD, 25, round_ends=False)
        pen.line([(x, -TOWN + 3), (x, -REACH - 2)], STREET, 21, round_ends=False)


@lru_cache(maxsize=16)
def sample(art: Art, size: int) -> Sprite:
    """A short piece of a side, for the legend."""
    spots: dict[Art, Point] = {bridge: (BLOCK_PITCH / 2, 26), water: (0, 32)}
    x, y = spots.get(art, (0, 8))
    return sketch(lambda pen: art(pen.at(-x, TOWN + y)), size / 48, 22, 18)


def _flood(pen: Pen, colour: str, start: float) -> None:
    edge, shore = REACH + 2, TOWN + start
    pen.fill([(-edge, -edge), (edge, -edge), (edge, -shore), (-edge, -shore)], colour)
