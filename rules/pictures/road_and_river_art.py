"""Rivers, lakes and roads, drawn to meet their neighbours at the hex's edge."""

import math
from functools import lru_cache
from itertools import combinations

from rules.pictures.hexagon import Sides, hex_sprite, trim, turned
from rules.pictures.palette import DEEP_WATER, FOAM, SAND, WATER, mixed
from rules.pictures.pen import Pen, Point, Sprite, between, curve, polar

Course = tuple[tuple[Point, ...], ...]  # the lines that a road or river follows within its hex
LAKE_COURSE: Course = (((-14, 3), (0, 3), (14, 3)),)
ROAD_EDGE, ROAD = "#5e3f22", "#f7e3b5"
_RIVER_SHIFT = 12  # Rivers cross an edge off its middle, so that a road along the same hexes doesn't hide them.


@lru_cache(maxsize=128)
def road_course(sides: Sides, to_centre: bool, flat: bool) -> Course:
    return tuple(tuple(turned(_meandering(path, -0.045), flat)) for path in _paths(sides, 0, to_centre))


@lru_cache(maxsize=128)
def river_course(sides: Sides, to_centre: bool, flat: bool) -> Course:
    return tuple(tuple(turned(_meandering(path), flat)) for path in _paths(sides, _RIVER_SHIFT, to_centre))


@lru_cache(maxsize=192)
def road(sides: Sides, to_centre: bool, width: int, flat: bool) -> Sprite:
    def art(pen: Pen) -> None:
        paths = road_course(sides, to_centre, flat)
        gauge = max(4, 260 / width)
        for path in paths:
            pen.line(path, ROAD_EDGE, gauge + max(3, 220 / width), round_ends=False)
        if len(sides) < 2:
            for x, y in (paths[0][-1],) if sides else (paths[0][0], paths[0][-1]):
                pen.disc(x, y, gauge + 0.5, ROAD, ROAD_EDGE, 1.5)
        for path in paths:
            pen.line(path, ROAD, gauge)

    return hex_sprite(art, width, flat)


@lru_cache(maxsize=192)
def river(sides: Sides, to_centre: bool, navigable: bool, width: int, flat: bool) -> Sprite:
    def art(pen: Pen) -> None:
        paths = river_course(sides, to_centre, flat)
        for colour, extra in ((DEEP_WATER, max(2.6, 180 / width)), (WATER, 0)):
            for path in paths:
                for step in range(len(path) - 1):
                    gauge = 8.5 * _flow(step / len(path), len(sides), to_centre) + extra
                    inland = 1 < step < len(path) - 3
                    pen.line(path[step : step + 2], colour, gauge, round_ends=inland or not extra)
                for ends in (path[:4], path[-4:]) if len(sides) > 1 else (path[:4],) * len(sides):
                    pen.line(ends, colour, 8.5 + extra, round_ends=False)
        if not navigable:
            for path in paths:
                for x, y in path[2:-2:4]:
                    rapids(pen.at(x, y))
        trim(pen, -100 / width, flat)

    return hex_sprite(art, width, flat)


@lru_cache(maxsize=32)
def lake(sides: Sides, width: int, flat: bool) -> Sprite:
    """Stamp it over the hex's river. Its bank has a gap towards each of `sides`."""

    def art(pen: Pen) -> None:
        bank = [polar(_lake_radius(math.radians(turn)), turn) for turn in range(0, 360, 6)]
        pen.at(0, 3, 1.12).fill(bank, SAND)
        pen.at(0, 3).shape(bank, WATER, DEEP_WATER, 1.4)
        for path in river_course(sides, True, flat) if sides else ():
            pen.line(path[1:], WATER, 8.5)
        pen.lines("-18,-4 -6,-4|2,8 18,8|-12,18 0,18", mixed(WATER, FOAM, 0.7), 1.4)

    return hex_sprite(art, width, flat)


@lru_cache(maxsize=32)
def mouths(sides: Sides, width: int, flat: bool) -> Sprite:
    """Gaps in the shore of an open-water hex, where rivers come in."""

    def art(pen: Pen) -> None:
        for side in sides:
            edge, inside = turned(_crossing(side, _RIVER_SHIFT), flat)
            pen.line([edge, between(edge, inside, 0.4)], WATER, 9)

    return hex_sprite(art, width, flat)


def rapids(pen: Pen) -> None:
    pen.shape("-4,2.5 -1,-3.5 1.5,-1 4,2.5", "#ffffff", "#3c4654", 1.1)


def _lake_radius(angle: float) -> float:
    return 30 + 4.5 * math.cos(2 * angle + 0.5) + 2.2 * math.sin(3 * angle + 2.4) + 1.5 * math.sin(5 * angle)


def _flow(along: float, links: int, to_centre: bool) -> float:
    """A river's share of its full width at a point along it. It tapers at an end that joins nothing."""
    if links == 0:
        return 0.25 + 0.75 * math.sin(along * math.pi)
    return min(1, 0.15 + 1.5 * (1 - along)) if links == 1 and not to_centre else 1


def _paths(sides: Sides, shift: float, to_centre: bool) -> list[list[Point]]:
    """One curve between the two most nearly opposite sides, and a branch from its middle to each other side."""
    if not sides:
        return [curve("-38,14 -10,-12 10,24 38,0", 20)]
    if to_centre:
        return [curve([*_crossing(side, shift), (0, 0)], 20) for side in sides]
    if len(sides) == 1:
        return [curve([*_crossing(sides[0], shift), polar(-2 * shift, 60 * sides[0])], 20)]
    first, last = min(combinations(sides, 2), key=lambda pair: abs(pair[1] - pair[0] - 3))
    sweep = curve([*_crossing(first, shift), *reversed(_crossing(last, shift))], 20)
    return [sweep] + [curve([*_crossing(side, shift), sweep[10]], 20) for side in sides if side not in (first, last)]


def _crossing(side: int, shift: float) -> list[Point]:
    """Where a road or river crosses the side, which is the same for both hexes, and a point straight in from there."""
    across, down = polar(shift, 60 * (side % 3) + 90)
    return [(x + across, y + down) for x, y in (polar(50, 60 * side), polar(22, 60 * side))]


def _meandering(path: list[Point], bend: float = 0.085) -> list[Point]:
    """The path with a sideways bend. Its ends and its middle stay put, since other paths join there."""
    (start_x, start_y), (end_x, end_y) = path[0], path[-1]
    bent = []
    for step, (x, y) in enumerate(path):
        turn = math.pi * step / (len(path) - 1)
        sway = bend * math.sin(2 * turn) * math.sin(turn)
        bent.append((x - (end_y - start_y) * sway, y + (end_x - start_x) * sway))
    return bent
