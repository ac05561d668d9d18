"""The badges for a hex's features and dangers. Each glyph fills about 7 units on each side of its anchor."""

from dataclasses import dataclass

from rules.model.hexes import Feature, FeatureKind
from rules.pictures.palette import (
    CREAM,
    DARK_STONE,
    DEEP_WATER,
    GOLD,
    INK,
    LEAF,
    NIGHT,
    PALE_WOOD,
    SLATE,
    STONE,
    WATER,
    WOOD,
)
from rules.pictures.pen import Art, Pen, curve, oval, polar, rounded, star
from rules.pictures.road_and_river_art import ROAD, ROAD_EDGE, rapids

_STEEL, _VIOLET, _BLOOD = "#aebccb", "#9a62d0", "#8f1414"


@dataclass(frozen=True, slots=True)
class Symbol:
    """A glyph on a plate: round for a feature found on the land, square for one built, a diamond for a Resource."""

    label: str
    glyph: Art
    plate: Art
    secret: bool = False

    def __call__(self, pen: Pen) -> None:
        if self.secret:
            _secret_ring(pen)
            pen = pen.at(0, 0, 0.76)
        self.plate(pen)
        self.glyph(pen.at(0, 0, 0.88 if self.plate is _diamond else 1))


def _secret_ring(pen: Pen) -> None:
    pen.disc(0, 0, 11.2, NIGHT)
    for turn in range(0, 360, 30):
        pen.disc(*polar(9.5, turn), 0.8, CREAM)


def _round(pen: Pen) -> None:
    pen.disc(0, 0, 9.6, CREAM, INK, 0.9)


def _square(pen: Pen) -> None:
    pen.shape(rounded(-8.8, -8.8, 8.8, 8.8, 2.5), CREAM, INK, 0.9)


def _diamond(pen: Pen) -> None:
    pen.shape("0,-11.3 11.3,0 0,11.3 -11.3,0", "#ffe9a3", INK, 0.9)


def _warning(pen: Pen) -> None:
    pen.shape(star(10, 11.3, 9), _BLOOD, CREAM, 0.8)


def bridge(pen: Pen) -> None:
    pen.line("-5,5.5 5,5.5", WATER, 2.2)
    pen.shape([*curve("-7,-1.5 0,-7 7,-1.5"), (7, 4.5), *oval(0, 4.5, 3.8, 5, 180, 360)[::-1], (-7, 4.5)], STONE)


def _fort(pen: Pen) -> None:
    pen.shape("-5,-6.5 -2.6,-6.5 -2.6,-4.5 -1.1,-4.5 -1.1,-6.5 1.1,-6.5 1.1,-4.5 2.6,-4.5 2.6,-6.5 5,-6.5 5,-2 3.6,-1 "
              "4.6,6.5 -4.6,6.5 -3.6,-1 -5,-2", DARK_STONE, INK, 0.8)  # fmt: skip
    pen.line("0,2.8 0,5.5", INK, 2.6)


def _landmark(pen: Pen) -> None:
    pen.shape(star(5, 7.6, 3.3), GOLD, INK, 0.8)


def _refuge(pen: Pen) -> None:
    pen.shape("0,-6 6.8,4.6 -6.8,4.6", LEAF, INK, 0.8)
    pen.fill("0,-1 2.6,4.6 -2.6,4.6", INK)
    pen.lines("0,-6 -1.2,-7.5|0,-6 1.2,-7.5", INK, 0.8)


def _ore(pen: Pen) -> None:
    pen.shape("-6.5,2 -4,-3.5 1,-6 5.5,-2 6.5,2.5 2,6 -3,5.5", "#4d5665", INK, 0.8)
    for x, y, size in ((-2.6, -0.6, 2), (2.4, -2, 1.6), (1.6, 2.6, 1.8)):
        pen.at(x, y).fill(star(2, size, size), GOLD)


def logs(pen: Pen) -> None:
    for x, y in ((-3.2, 2.2), (3.2, 2.2), (0, -3.3)):
        pen.disc(x, y, 3.1, PALE_WOOD, "#5a3718", 1.1)
        pen.disc(x, y, 1, WOOD)


def blocks(pen: Pen) -> None:
    for left, top in ((-6, -0.6), (0, -0.6), (-3, -5.2)):
        pen.box(left, top, left + 6, top + 4.6, STONE)


def _goods(pen: Pen) -> None:
    pen.shape("-6,-2 -3,-5 3,-5 6,-2 0,6", WATER, INK, 0.8)
    pen.line("-6,-2 6,-2", INK, 0.8)


def _wheat(pen: Pen) -> None:
    pen.line("0,7 0,-3", "#7d5a14", 1)
    for y in (4.6, 1.4, -1.8):
        for side in (-1, 1):
            pen.shape([(0, y), (side * 3.4, y - 0.8), (side * 4.8, y - 3.8), (side * 1.4, y - 3)], GOLD, "#7d5a14", 0.7)
    pen.shape("0,-2.8 1.4,-5 0,-7.4 -1.4,-5", GOLD, "#7d5a14", 0.7)


def ruins(pen: Pen) -> None:
    pen.shape("-5,4 -5,-6 -3,-4.6 -1.5,-5.6 -1.5,4", STONE, INK, 0.8)
    pen.shape("1.5,4 1.5,-1.6 3,0 5,-0.6 5,4", STONE, INK, 0.8)
    pen.shape("-6,4 6,4 6,5.8 -6,5.8", DARK_STONE, INK, 0.8)


def _structure(pen: Pen) -> None:
    pen.shape("0,-7 6.6,-2.4 -6.6,-2.4", SLATE, INK, 0.8)
    pen.lines("-4,-1.6 -4,4|0,-1.6 0,4|4,-1.6 4,4|-5.6,4.8 5.6,4.8", INK, 1.6)


def _axe(pen: Pen) -> None:
    pen.line("-5,6.3 3,-5.6", "#7b4a20", 1.9)
    pen.shape([(-0.6, -5.2), (3, -3.2), *curve("7,-2.6 6.6,1.6 2.6,2.8"), (1.2, -0.6), (-2, -3)], _STEEL, INK, 0.8)


def _pick(pen: Pen) -> None:
    pen.line("-5.6,5.8 3.6,-3.6", "#7b4a20", 1.9)
    pen.shape(curve("-4.6,-6 6.6,-7 6,4.6") + curve("6,4.6 2.6,-2.8 -4.6,-6"), "#4d5665", INK, 0.8)


def _quarry(pen: Pen) -> None:
    pen.shape("-6.5,6.3 -6.5,-3 -2.4,-3 -2.4,0.3 2,0.3 2,3.3 6.5,3.3 6.5,6.3", STONE, INK, 0.8)
    pen.line("2.4,-4.4 6.2,0.2", "#7b4a20", 1.5)
    pen.shape("-0.6,-4.4 3.4,-7.4 5,-5.2 1,-2.2", "#4d5665", INK, 0.7)


def _unique(pen: Pen) -> None:
    pen.shape(star(4, 8, 2.8), _VIOLET, INK, 0.8)


def stream(pen: Pen) -> None:
    for colour, width in ((DEEP_WATER, 4.6), (WATER, 3)):
        pen.line(curve("-6,3 -2,-9 2,9 6,-3"), colour, width)


def rough_stream(pen: Pen) -> None:
    stream(pen)
    rapids(pen)


def pond(pen: Pen) -> None:
    pen.shape(oval(0, 0, 7, 4.8), WATER, DEEP_WATER)


def track(pen: Pen) -> None:
    for colour, width in ((ROAD_EDGE, 4.2), (ROAD, 2.2)):
        pen.line(curve("-6,4 0,3 0,-3 6,-4"), colour, width)


def _swords(pen: Pen) -> None:
    pen.lines("-5,-5 4.8,4.8|5,-5 -4.8,4.8|1.2,4.4 4.4,1.2|-1.2,4.4 -4.4,1.2", CREAM, 1.5)


def _skull(pen: Pen) -> None:
    pen.disc(0, -1.3, 5.2, CREAM)
    pen.fill("-3,2 3,2 3,6 -3,6", CREAM)
    pen.lines("-2.2,-0.8 -2.1,-0.7|2.2,-0.8 2.1,-0.7", _BLOOD, 2.9)
    pen.lines("-1,4 -1,6|1,4 1,6", _BLOOD, 0.7)


def _dots(pen: Pen) -> None:
    for x in (-4.6, 0, 4.6):
        pen.disc(x, 0, 1.6, INK)


def _eye(pen: Pen) -> None:
    pen.shape([*curve("-7.5,0 0,-8.5 7.5,0"), *curve("7.5,0 0,8.5 -7.5,0")], CREAM, INK, 1.1)
    pen.disc(0, 0, 3.3, SLATE, INK, 0.6)
    pen.disc(0, 0, 1.4, INK)


SEEN_ONLY = Symbol("Not reconnoitred", _eye, _round)
SECRET = Symbol("Secret", lambda pen: None, _round, secret=True)
HOSTILE = Symbol("Hostile", _swords, _warning)
MONSTERS = Symbol("Monsters", _skull, _warning)
MORE = Symbol("More: /hex show", _dots, _round)
_FEATURES = {
    FeatureKind.LANDMARK: (_landmark, _round),
    FeatureKind.REFUGE: (_refuge, _round),
    FeatureKind.UNIQUE: (_unique, _round),
    FeatureKind.RUINS: (ruins, _round),
    FeatureKind.STRUCTURE: (_structure, _round),
    FeatureKind.RESOURCE: (_goods, _diamond),
    FeatureKind.FARMLAND: (_wheat, _square),
    FeatureKind.LUMBER_CAMP: (_axe, _square),
    FeatureKind.MINE: (_pick, _square),
    FeatureKind.QUARRY: (_quarry, _square),
    FeatureKind.FORT: (_fort, _square),
    FeatureKind.BRIDGE: (bridge, _square),
    FeatureKind.ROAD: (track, _square),
    FeatureKind.RIVER: (stream, _round),
    FeatureKind.LAKE: (pond, _round),
}
_RESOURCES = {"lumber": logs, "ore": _ore, "stone": blocks}


def symbol_of(feature: Feature, secret: bool = False) -> Symbol:
    glyph, plate = _FEATURES[feature.kind]
    if feature.kind is FeatureKind.RESOURCE and feature.detail in _RESOURCES:
        return Symbol(feature.detail.capitalize(), _RESOURCES[feature.detail], plate, secret)
    return Symbol(feature.kind.label, glyph, plate, secret)
