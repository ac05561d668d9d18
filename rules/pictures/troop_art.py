"""Troops and their defences. Troops stand on their anchor, face right, and are about 30 units wide and 22 high."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from rules.model.armies import ArmyType
from rules.pictures.palette import CREAM, DARK_STONE, DEEP_WATER, FOAM, GOLD, INK, PALE_WOOD, STONE, WATER, WOOD
from rules.pictures.pen import Pen, Sprite, curve, oval, sketch

_LINE = 0.45
_SKIN = "#e9b98d"


class Livery(NamedTuple):
    cloth: str
    trim: str
    horse: str


@lru_cache(maxsize=32)
def troops(kind: ArmyType, livery: Livery, pixels_per_unit: float, *, facing_left: bool) -> Sprite:
    sprite = sketch(lambda pen: _TROOPS[kind](pen, livery), pixels_per_unit, 18, 26)
    return _mirrored(sprite) if facing_left else sprite


@lru_cache(maxsize=4)
def wall(height: int, *, of_stone: bool) -> Sprite:
    """In pixels, and anchored at its middle."""
    art = _tower if of_stone else _palisade
    return sketch(lambda pen: art(pen.at(0, 13)), height / 26, 8, 15)


@lru_cache(maxsize=1)
def moat(height: int) -> Sprite:
    """A stretch of water that joins the same stretch above and below it."""

    def art(pen: Pen) -> None:
        course = curve([(0, -height / 2 - 1), (16, -height / 6), (-16, height / 6), (0, height / 2 + 1)])
        for colour, half in ((DEEP_WATER, 15), (WATER, 13)):
            pen.fill([*((x - half, y) for x, y in course), *((x + half, y) for x, y in reversed(course))], colour)
        for x, y in course[1::2]:
            pen.at(x, y).line(curve("-7,0 -2,-4 2,4 7,0", 6), FOAM, 1.6)

    return sketch(art, 1, 24, height / 2)


def _tower(pen: Pen) -> None:
    teeth = "-6,-20 -6,-26 -3.6,-26 -3.6,-23.6 -1.2,-23.6 -1.2,-26 1.2,-26 1.2,-23.6 3.6,-23.6 3.6,-26 6,-26 6,-20"
    pen.shape(f"-5.4,0 -4.6,-18.6 {teeth} 4.6,-18.6 5.4,0", STONE, INK, _LINE)
    pen.lines("-4.6,-18.6 4.6,-18.6|-4.6,-9 4.6,-9|-4.8,-4.5 4.8,-4.5|-2,-9 -2,-4.5|2,-4.5 2,-0.4", DARK_STONE, 0.4)
    pen.line("0,-15.5 0,-12", INK, 1.2)


def _palisade(pen: Pen) -> None:
    for x, top in ((-4.5, -19), (-1.5, -22), (1.5, -20.5), (4.5, -22)):
        pen.shape([(x - 1.5, 0), (x - 1.5, top), (x, top - 3), (x + 1.5, top), (x + 1.5, 0)], WOOD, INK, _LINE)
    pen.lines("-6,-5 6,-5|-6,-14 6,-14", PALE_WOOD, 1)


def _mirrored(sprite: Sprite) -> Sprite:
    image = sprite.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return Sprite(image, -sprite.left - image.width, sprite.top)


def crossed_swords(pen: Pen) -> None:
    pen.disc(0, 0, 10, CREAM, INK, 1)
    for way in (-1, 1):
        pen.line([(-5.2 * way, 5.2), (5.4 * way, -5.4)], INK, 1.8)
        pen.line([(-5.2 * way, 1.2), (-1.2 * way, 5.2)], INK, 1.4)


def _head(pen: Pen, helmet: str) -> None:
    pen.disc(0, 0, 1.7, _SKIN, INK, _LINE)
    pen.shape([*oval(0, -0.2, 2, 2.4, 180), (2.5, -0.2)], helmet, INK, _LINE)


def _body(pen: Pen, livery: Livery) -> None:
    pen.lines("-0.8,-5 -2,-0.4|0.8,-5 2,-0.4", INK, 1.4)
    pen.shape("-2,-11 2,-11 2.7,-4 -2.7,-4", livery.cloth, INK, _LINE)


def _spearman(pen: Pen, livery: Livery) -> None:
    pen.line("2.6,-1 4.6,-18", "#54402a", 0.7)
    pen.shape("3.7,-17.6 5,-21.4 5.5,-17.4", STONE, INK, _LINE)
    _body(pen, livery)
    _head(pen.at(0, -12.6), STONE)
    pen.shape("-0.6,-10.4 4.2,-10.4 4.2,-6.2 1.8,-2.8 -0.6,-6.2", livery.cloth, INK, _LINE)
    pen.lines("1.8,-9.7 1.8,-4.2|0.1,-7.8 3.5,-7.8", livery.trim, 0.8)


def _archer(pen: Pen, livery: Livery) -> None:
    pen.shape("-1.5,-11.5 -5.5,-4 -1,-5", livery.trim, INK, _LINE)
    _body(pen, livery)
    _head(pen.at(0, -12.6), livery.cloth)
    pen.line("4,-16.5 0.8,-10 4,-3.5", INK, 0.3)
    pen.line(curve("4,-16.5 9,-10 4,-3.5"), "#54402a", 0.9)
    pen.line("1,-9.6 6,-9.8", _SKIN, 1.1)
    pen.line("0.8,-10 8.5,-10", INK, 0.5)
    pen.fill("8.2,-11 10.2,-10 8.2,-9", INK)


def _rider(pen: Pen, livery: Livery) -> None:
    pen.line(curve("-7,-9.5 -11,-10 -10.5,-4.5"), INK, 1.4)
    legs = "-5.5,-7 -7,-3.6 -8.5,-0.4|-3.8,-7 -3.4,-3.6 -4.8,-0.4|3,-7 3.8,-3.6 3.4,-0.4|4.5,-7.5 8,-5.8 7.6,-3"
    pen.lines(legs, INK, 1.9)
    pen.lines(legs, livery.horse, 1.1)
    outline = "-7.4,-9.4 -5.5,-11 2,-11 5.4,-15.6 6.4,-17.2 7.2,-15.6 10.8,-12.4 9.8,-11 7,-12 5.6,-7 3,-5.4 -6,-5.6"
    pen.shape(outline, livery.horse, INK, _LINE)
    pen.line("2,-11.4 5.4,-15.8", INK, 1)
    pen.shape("-4.6,-11.2 2,-11.2 2,-5 -4.6,-5", livery.cloth, INK, _LINE)
    pen.line("-4,-6 1.4,-6", livery.trim, 0.8)
    pen.shape("-3,-17 0.4,-17 0.8,-10.8 -3.2,-10.8", livery.cloth, INK, _LINE)
    pen.line("-1,-11 0.4,-9 -0.2,-6.8", INK, 1.3)
    _head(pen.at(-1.2, -18.5), STONE)
    pen.line("-5,-11.8 11.5,-20.5", "#54402a", 0.7)
    pen.shape("10,-19.8 6.6,-18 5.4,-21.6", livery.trim, INK, _LINE)


def _infantry(pen: Pen, livery: Livery) -> None:
    for x, y in ((-10, -0.8), (-1.5, 0), (7, 0.8)):
        _spearman(pen.at(x, y), livery)


def _skirmishers(pen: Pen, livery: Livery) -> None:
    for x, y in ((-9, -0.6), (4, 0.6)):
        _archer(pen.at(x, y, 1.1), livery)


def _cavalry(pen: Pen, livery: Livery) -> None:
    _rider(pen.at(-4, -1.4, 0.95), livery)
    _rider(pen.at(3, 0.8), livery)


def _siege(pen: Pen, livery: Livery) -> None:
    for beam, colour in (("-6,-3 1,-14 8,-3|-11,-3 11,-3", WOOD), ("-11,-19.5 7,-11.2", PALE_WOOD)):
        pen.lines(beam, INK, 2.4)
        pen.lines(beam, colour, 1.5)
    pen.line("-11,-19.5 -12.6,-13.5", INK, 0.4)
    pen.disc(-12.6, -12.4, 1.8, DARK_STONE, INK, _LINE)
    pen.shape("5,-11.4 10,-11.4 11,-6 4,-6", livery.cloth, INK, _LINE)
    pen.line("5.4,-8.7 9.6,-8.7", livery.trim, 0.9)
    pen.disc(1, -14, 0.9, GOLD, INK, _LINE)
    for x in (-7.5, 7.5):
        pen.disc(x, -1.8, 2.5, PALE_WOOD, INK, 0.7)
        pen.disc(x, -1.8, 0.6, INK)


_TROOPS: dict[ArmyType, Callable[[Pen, Livery], None]] = {
    ArmyType.INFANTRY: _infantry,
    ArmyType.CAVALRY: _cavalry,
    ArmyType.SKIRMISHERS: _skirmishers,
    ArmyType.SIEGE: _siege,
}
