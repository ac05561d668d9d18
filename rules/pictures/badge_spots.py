"""Where a hex's badges go, so that its road, river or lake stays in view."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from rules.pictures.feature_art import MORE, Symbol
from rules.pictures.hexagon import SMALL
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.pen import Point, polar
from rules.pictures.road_and_river_art import Course

Spots = tuple[Point, ...]

# Innermost first.
_IN_THE_OPEN: Spots = tuple(
    spot for away in (12, 22, 30, 36) for turn in range(0, 360, 15) if (spot := polar(away, turn))[1] > -25
)
_AROUND_A_TOWN: Spots = ((34, -17), (-34, -17), (38, 10), (-38, 10), (38, -4), (-38, -4))
_ID: Course = (((-12, -37), (0, -37), (12, -37)),)
_NAME: Course = (tuple((x, 32) for x in range(-40, 41, 10)),)
_SIZES, _SIZES_WHEN_SMALL = (36, 31, 27, 25, 23), (42, 33, 27)  # for each count of badges
_SIZES_BY_A_TOWN = (27, 27, 27, 27)
_EDGE = 53  # from the centre; a badge that reaches further seems to be in the next hex
_GAP = 5  # from a badge's edge to the middle of a road or river


def clear_of_courses(
    canvas: MapCanvas, hex_id: str, symbols: Sequence[Symbol], beside_town: bool, is_named: bool
) -> list[tuple[Symbol, int, Point]]:
    """Each badge with its size in pixels and its spot in the hex, as `MapCanvas.arranged` gives them."""
    sizes = _SIZES_BY_A_TOWN if beside_town else _SIZES_WHEN_SMALL if canvas.hex_width < SMALL else _SIZES
    if len(symbols) > len(sizes):
        symbols = [*symbols[: len(sizes) - 1], MORE]
    size, courses = sizes[len(symbols) - 1], canvas.courses[hex_id]
    spots = _spots((*courses, _ID, _NAME) if is_named else (*courses, _ID), beside_town, len(symbols), size)
    return [(symbol, canvas.pixels(size), spot) for symbol, spot in zip(symbols, spots, strict=True)]


@lru_cache(maxsize=1024)
def _spots(courses: tuple[Course, ...], beside_town: bool, count: int, size: int) -> Spots:
    """Each badge in turn takes the first spot that is clear, or else the one that overlaps least."""
    spots = _AROUND_A_TOWN if beside_town else _IN_THE_OPEN
    distances = zip(*(_distances(course, beside_town) for course in courses), strict=True)
    overlaps = {
        spot: max(0, size / 2 + _GAP - min(away)) + max(0, math.hypot(*spot) + size / 2 - _EDGE)
        for spot, away in zip(spots, distances, strict=True)
    }
    taken = []
    for _ in range(count):
        taken.append(best := min(overlaps, key=overlaps.__getitem__))
        overlaps = {spot: worst + 2 * max(0, size - math.dist(spot, best)) for spot, worst in overlaps.items()}
    return tuple(taken)


@lru_cache(maxsize=512)
def _distances(course: Course, beside_town: bool) -> tuple[float, ...]:
    points = list(chain.from_iterable(course))
    spots = _AROUND_A_TOWN if beside_town else _IN_THE_OPEN
    return tuple(min(math.dist(spot, point) for point in points) for spot in spots)
