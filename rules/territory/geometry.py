"""Hexes as places: `row.column`, pointy-top, odd rows shifted right."""

from collections.abc import Collection, Container, Iterable
from functools import lru_cache

# Steps to the east, south-east, south-west, west, north-west and north-east.
_STEPS = (
    ((0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)),
    ((0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (-1, 1)),
)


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
    (row, column), (other_row, other_column) = position(one), position(other)
    down = other_row - row
    across = (other_column - other_row // 2) - (column - row // 2)
    return max(abs(down), abs(across), abs(down + across))


def within(hex_id: str, radius: int, among: Collection[str]) -> set[str]:
    """Those that are so near. It looks through them or through the hexes round about, whichever are fewer."""
    if (2 * radius + 1) ** 2 < len(among):
        rows, columns = (range(centre - radius, centre + radius + 1) for centre in position(hex_id))
        among = [near for row in rows for column in columns if (near := f"{row}.{column}") in among]
    return {near for near in among if distance(hex_id, near) <= radius}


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
