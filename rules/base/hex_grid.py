"""Hexes as places: `row.column`, pointy-top, odd rows shifted right."""

from collections.abc import Collection, Container, Iterable
from functools import lru_cache
from sys import intern

# Steps to the east, south-east, south-west, west, north-west and north-east.
_STEPS = (
    ((0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)),
    ((0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (-1, 1)),
)
_WIDEST_DISC = 9


@lru_cache(maxsize=16384)
def position(hex_id: str) -> tuple[int, int]:
    """Row and column. As a sort key, it gives reading order."""
    row, column = hex_id.split(".")
    return int(row), int(column)


@lru_cache(maxsize=16384)
def neighbours(hex_id: str) -> tuple[str, ...]:
    """All six, clockwise from the east. At the map's edge some have a negative row or column."""
    row, column = position(hex_id)
    return tuple(f"{row + down}.{column + across}" for down, across in _STEPS[row % 2])


def distance(one: str, other: str) -> int:
    (row, slant), (other_row, other_slant) = _axial(one), _axial(other)
    down, across = other_row - row, other_slant - slant
    return (abs(down) + abs(across) + abs(down + across)) // 2


@lru_cache(maxsize=16384)
def _axial(hex_id: str) -> tuple[int, int]:
    row, column = position(hex_id)
    return row, column - row // 2


def within(hex_id: str, radius: int, among: Collection[str]) -> set[str]:
    """Those that are so near."""
    if radius <= _WIDEST_DISC:
        return set(filter(among.__contains__, _disc(hex_id, radius)))
    return {near for near in among if distance(hex_id, near) <= radius}


@lru_cache(maxsize=2048)
def _disc(hex_id: str, radius: int) -> tuple[str, ...]:
    """The same for every kingdom. Its names are interned, so that all the discs share them."""
    rows, columns = (range(max(0, centre - radius), centre + radius + 1) for centre in position(hex_id))
    square = (f"{row}.{column}" for row in rows for column in columns)
    return tuple(intern(near) for near in square if distance(hex_id, near) <= radius)


def reachable(start: str, passable: Container[str]) -> set[str]:
    """The start, and every hex joined to it by a chain of passable ones."""
    found, frontier = {start}, [start]
    while frontier:
        for neighbour in neighbours(frontier.pop()):
            if neighbour in passable and neighbour not in found:
                found.add(neighbour)
                frontier.append(neighbour)
    return found


def pieces(hexes: Iterable[str]) -> list[set[str]]:
    """The connected parts, largest first; among equals, the one whose hex was given first."""
    ordered = list(hexes)
    left, found = set(ordered), []
    for hex_id in ordered:
        if hex_id in left:
            found.append(reachable(hex_id, left))
            left -= found[-1]
    return sorted(found, key=len, reverse=True)


def in_reading_order(hexes: Iterable[str]) -> list[str]:
    return sorted(hexes, key=position)
