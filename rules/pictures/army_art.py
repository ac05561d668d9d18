"""Armies' tokens, and the route of a march. Ours stand on a pale shield, and enemies on a dark, forked banner."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from rules.model.armies import Army, ArmyType
from rules.pictures.feature_art import Symbol
from rules.pictures.frame import icon
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.palette import CREAM, GOLD, INK, ROYAL
from rules.pictures.pen import Pen, between, curve, oval, polar

_BLACK = "#17131c"
_DOT_SPACING = 20  # a hex is 100 wide
_CLEAR_OF_TOKEN = 30


@dataclass(frozen=True, slots=True)
class _Emblem:
    """One army's type, or the count of several."""

    kind: ArmyType | None
    count: int
    colour: str

    def __call__(self, pen: Pen) -> None:
        pen, colour = pen.at(0, -1.5), self.colour
        match self.kind:
            case ArmyType.INFANTRY:
                pen.fill("0,-7 1.8,-4.5 1.8,2.5 -1.8,2.5 -1.8,-4.5", colour)
                pen.lines("-4,2.8 4,2.8|0,3 0,6.5", colour, 1.9)
            case ArmyType.CAVALRY:
                pen.line([(-3, 5.5), *oval(0, -0.8, 4.8, 4.8, 150, 390), (3, 5.5)], colour, 2.5)
            case ArmyType.SKIRMISHERS:
                pen.line("-4.5,5 2,-2", colour, 2)
                pen.fill("5.8,-6.2 4.4,1 -1.2,-4.4", colour)
            case ArmyType.SIEGE:
                pen.lines("-5.5,2.5 5.5,2.5|4,2.5 -2.5,-3.5", colour, 1.8)
                for x, y, radius in ((-3.6, -4.4, 2.2), (-3, 4.6, 1.9), (3, 4.6, 1.9)):
                    pen.disc(x, y, radius, colour)
            case None:
                pen.lines(_FIGURES[min(self.count, len(_FIGURES) + 1) - 2], colour, 1.9)


# The figures 2 to 5 as strokes, and a plus for more.
_FIGURES = (
    "-3.2,-3.5 -1.8,-5.3 1.5,-5.3 3.2,-3.3 2.6,-1 -3.2,5 3.5,5",
    "-3,-5.2 3,-5.2 -0.5,-1 2.2,-0.3 3.3,2 2,4.7 -1,5.2 -3.2,4",
    "1.8,5.3 1.8,-5.3 -3.8,2.2 3.8,2.2",
    "3,-5.2 -2.4,-5.2 -2.8,-0.8 1,-1.2 3.3,1 2.8,4 0,5.3 -3,4.4",
    "-4.5,0 4.5,0|0,-4.5 0,4.5",
)


def _shield(pen: Pen) -> None:
    outline = [(-9, -10.5), (9, -10.5), *curve("9,0 9,8 0,12"), *curve("0,12 -9,8 -9,0")]
    pen.shape(outline, CREAM, CREAM, 3.4)
    pen.shape(outline, GOLD, ROYAL, 1.8)


def _banner(pen: Pen) -> None:
    pen.shape("-9.5,-10.8 9.5,-10.8 9.5,12 0,7.5 -9.5,12", _BLACK, CREAM, 1.4)


def tokens_of(armies: Iterable[Army]) -> dict[str, list[Symbol]]:
    """By hex: a token for ours, one for the enemies that have been seen, and one for those that haven't."""
    stacks: dict[tuple[str, bool, bool], list[Army]] = {}
    for army in armies:
        stacks.setdefault((army.hex, army.enemy, army.enemy and not army.seen), []).append(army)
    tokens: dict[str, list[Symbol]] = {}
    for (hex_id, enemy, unseen), stack in sorted(stacks.items()):
        kind = stack[0].type if len(stack) == 1 else None
        label = f"{'Enemy' if enemy else 'Our'} {kind or 'armies'}"
        emblem = _Emblem(kind, len(stack), CREAM if enemy else INK)
        tokens.setdefault(hex_id, []).append(Symbol(label, emblem, _banner if enemy else _shield, unseen))
    return tokens


def paint_route(canvas: MapCanvas, route: Sequence[str]) -> None:
    """A trail of dots, with an arrowhead at its end. Paint it under what stands in the hexes."""
    legs = list(pairwise(canvas.centres[hex_id] for hex_id in route if hex_id in canvas.centres))
    dot = icon(_dot, max(8, canvas.pixels(15)))
    for start, end in legs:
        steps = round(math.dist(start, end) / canvas.pixels(_DOT_SPACING))
        for step in range(steps - 1 if (start, end) == legs[-1] else steps):
            canvas.put(dot, *between(start, end, step / steps))
    if legs:
        (x, y), (to_x, to_y) = start, end = legs[-1]
        heading = round(math.degrees(math.atan2(to_y - y, to_x - x)))
        tip = between(end, start, canvas.pixels(_CLEAR_OF_TOKEN) / math.dist(start, end))
        canvas.put(icon(_Arrowhead(heading), max(16, canvas.pixels(34))), *tip)
        canvas.legend["Route"] = partial(icon, _Arrowhead(0))


def _dot(pen: Pen) -> None:
    pen.disc(0, 0, 8.5, _BLACK, CREAM, 3)


@dataclass(frozen=True, slots=True)
class _Arrowhead:
    heading: int  # in degrees, clockwise from the east

    def __call__(self, pen: Pen) -> None:
        corners = ((11, 0), (11, 135), (4, 180), (11, 225))
        pen.shape([polar(away, self.heading + turn) for away, turn in corners], _BLACK, CREAM, 1.5)
