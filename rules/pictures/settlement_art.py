"""Settlements as the map shows them, and the houses and towers that they are made of."""

from dataclasses import dataclass

from rules.base.terms import SettlementType
from rules.pictures.palette import CREAM, GOLD, INK, ROOF, SLATE, STONE
from rules.pictures.pen import Pen, oval

LINE = 0.6


@dataclass(frozen=True, slots=True)
class Skyline:
    """Fills 10 units on each side of its anchor. A freehold has slate roofs and flies a white flag."""

    type: SettlementType
    freehold: bool = False

    def __call__(self, pen: Pen) -> None:
        roof = SLATE if self.freehold else ROOF
        if self.freehold:
            flag(pen.at(-10.5, 0), 7, "#ffffff")
        _SKYLINES[self.type](pen.at(0, 7), roof)


def walls(pen: Pen, half: float, height: float) -> None:
    pen.shape([(-half, 0), (-half, -height), (half, -height), (half, 0)], CREAM, INK, LINE)


def house(pen: Pen, roof: str, half: float = 3.5, height: float = 4.5) -> None:
    """The anchor is the middle of its base, as for the towers, domes and ramparts."""
    walls(pen, half, height)
    pen.shape([(-half - 1, -height), (0, -height - half - 0.6), (half + 1, -height)], roof, INK, LINE)
    pen.fill("-0.9,0 -0.9,-2.7 0.9,-2.7 0.9,0", INK)


def tower(pen: Pen, roof: str, height: float, half: float = 2) -> None:
    walls(pen, half, height)
    pen.shape([(-half - 0.8, -height), (0, -height - 2.3 * half), (half + 0.8, -height)], roof, INK, LINE)
    pen.line([(0, 1.6 - height), (0, 2.8 - height)], INK, 1)


def dome(pen: Pen, roof: str, height: float, half: float) -> None:
    pen.line([(0, -height), (0, -height - half - 2)], INK, LINE)
    walls(pen, half, height)
    pen.shape(oval(0, -height, half + 0.4, half + 0.6, 180), roof, INK, LINE)
    for x in (-half / 2, 0, half / 2):
        pen.line([(x, 1.5 - height), (x, 3 - height)], INK, 0.8)


def rampart(pen: Pen, half: float, height: float = 5) -> None:
    teeth = 2 * round(half / 1.6) + 1
    step = 2 * half / teeth
    top = [(-half + (tooth + end) * step, tooth % 2 * 1.2 - height) for tooth in range(teeth) for end in (0, 1)]
    pen.shape([(-half, 0), *top, (half, 0)], STONE, INK, LINE)
    pen.fill([(-1.5, 0), *oval(0, -1.6, 1.5, 1.5, 180), (1.5, 0)], INK)


def flag(pen: Pen, drop: float, colour: str) -> None:
    pen.line([(0, -6), (0, drop)], INK, LINE)
    pen.shape("0,-6 5.5,-6 4,-4.2 5.5,-2.4 0,-2.4", colour, INK, LINE)


def crown(pen: Pen) -> None:
    pen.shape("-7,6 -9,-5 -4,-0.5 0,-7.5 4,-0.5 9,-5 7,6", GOLD, INK, 1.4)


def _village(pen: Pen, roof: str) -> None:
    house(pen.at(4.2, -2, 1.15), roof, 3.2, 4.4)
    house(pen.at(-3.4, 0, 1.2), roof)


def _town(pen: Pen, roof: str) -> None:
    tower(pen.at(0, -1), roof, 10.5, 2.2)
    house(pen.at(-5.6, -1), roof, 3, 4.4)
    house(pen.at(5.6, -1), roof, 3, 5)
    house(pen.at(0, 0.6, 0.9), roof, 3, 4)


def _city(pen: Pen, roof: str) -> None:
    tower(pen, roof, 11.5, 2.4)
    house(pen.at(-3.8, -3), roof, 2.2, 4)
    house(pen.at(3.8, -3), roof, 2.2, 4)
    rampart(pen, 7)
    for x in (-8, 8):
        tower(pen.at(x, 0), roof, 7.5, 1.8)


def _metropolis(pen: Pen, roof: str) -> None:
    for x in (-6, 6):
        tower(pen.at(x, 0), roof, 12, 1.6)
    dome(pen, GOLD, 10.5, 4)
    rampart(pen, 9)
    for x in (-10, 10):
        tower(pen.at(x, 0), roof, 7, 1.8)


_SKYLINES = {
    SettlementType.VILLAGE: _village,
    SettlementType.TOWN: _town,
    SettlementType.CITY: _city,
    SettlementType.METROPOLIS: _metropolis,
}
