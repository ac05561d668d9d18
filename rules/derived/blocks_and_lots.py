"""The urban grid as geometry: 3×3 blocks, `A` to `I`, each of 2×2 lots, `1` to `4`. Later grids are `2E1`, `3E1`."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from rules.base.terms import Side
from rules.model.settlements import Building, Grid, Settlement

LETTERS = "ABCDEFGHI"
LOTS_ACROSS = 6
STEPS = {Side.NORTH: (-1, 0), Side.EAST: (0, 1), Side.SOUTH: (1, 0), Side.WEST: (0, -1)}
OPPOSITE = {Side.NORTH: Side.SOUTH, Side.EAST: Side.WEST, Side.SOUTH: Side.NORTH, Side.WEST: Side.EAST}
_SHAPES = {1: ("1", "2", "3", "4"), 2: ("12", "34", "13", "24"), 4: ("1234",)}


class Border(Struct, frozen=True):
    """A side of a grid that no other grid joins."""

    grid: int
    side: Side
    water: bool
    bridge: bool
    wall: str  # its structure, or ""


def block_of(lot: str) -> str:
    return lot[:-1]


@lru_cache(maxsize=2048)
def grid_of(lot_or_block: str) -> int:
    """Its grid's index, from 0."""
    return int(lot_or_block[0]) - 1 if lot_or_block[0].isdigit() else 0


def grid_prefix(index: int) -> str:
    return str(index + 1) if index else ""


@lru_cache(maxsize=2048)
def blocks_of_grid(index: int) -> tuple[str, ...]:
    return tuple(grid_prefix(index) + letter for letter in LETTERS)


def all_blocks(settlement: Settlement) -> list[str]:
    return [block for index in range(len(settlement.grids)) for block in blocks_of_grid(index)]


def lots_of_block(block: str) -> tuple[str, ...]:
    return shapes(block, 4)[0]


def all_lots(settlement: Settlement) -> list[str]:
    return [lot for block in all_blocks(settlement) for lot in lots_of_block(block)]


@lru_cache(maxsize=2048)
def shapes(block: str, size: int) -> tuple[tuple[str, ...], ...]:
    """Every way in which a structure of this many lots can lie in a block."""
    return tuple(tuple(block + number for number in shape) for shape in _SHAPES[size])


def place_in_grid(lot: str) -> tuple[int, int]:
    """Row and column, from 0 to 5."""
    block, number = LETTERS.index(lot[-2]), int(lot[-1]) - 1
    return block // 3 * 2 + number // 2, block % 3 * 2 + number % 2


@lru_cache(maxsize=2048)
def sides_of(lot: str) -> frozenset[Side]:
    """The sides of its grid that a lot lies along."""
    row, column = place_in_grid(lot)
    return frozenset(
        side for side, (down, across) in STEPS.items() if {row + down, column + across} & {-1, LOTS_ACROSS}
    )


def grid_beside(settlement: Settlement, index: int, side: Side) -> int | None:
    grid, (down, across) = settlement.grids[index], STEPS[side]
    for other_index, other in enumerate(settlement.grids):
        if other.row == grid.row + down and other.column == grid.column + across:
            return other_index
    return None


def grid_joined_to(settlement: Settlement, index: int, side: Side) -> Grid:
    """A new, empty grid that would lie on that side."""
    grid, (down, across) = settlement.grids[index], STEPS[side]
    return Grid(grid.row + down, grid.column + across)


def adjacent_lots(settlement: Settlement, lot: str) -> Iterator[str]:
    """The lots that share an edge with this one, across streets and joined grids."""
    for side in STEPS:
        index = grid_beside(settlement, grid_of(lot), side) if side in sides_of(lot) else grid_of(lot)
        if index is not None:
            yield _lot_towards(lot, side, index)


def adjacent_blocks(settlement: Settlement, block: str) -> set[str]:
    corners = (f"{block}1", f"{block}4")  # between them, they touch all four sides
    return {block_of(near) for lot in corners for near in adjacent_lots(settlement, lot)} - {block}


def borders(settlement: Settlement) -> list[Border]:
    return [border for index in range(len(settlement.grids)) for border in borders_of(settlement, index)]


def borders_of(settlement: Settlement, index: int) -> list[Border]:
    grid, alone = settlement.grids[index], len(settlement.grids) == 1
    return [
        Border(index, side, side in grid.water, side in grid.water and side in grid.bridges, grid.walls.get(side, ""))
        for side in STEPS
        if alone or grid_beside(settlement, index, side) is None
    ]


def border_text(settlement: Settlement, index: int, side: Side) -> str:
    return f"the {side} border of grid {index + 1}" if len(settlement.grids) > 1 else f"the {side} border"


def waterside_lots(settlement: Settlement) -> set[str]:
    if not any(grid.water for grid in settlement.grids):
        return set()
    return {lot for border in borders(settlement) if border.water for lot in lots_along(border.grid, border.side)}


@lru_cache(maxsize=2048)
def lots_along(index: int, side: Side) -> tuple[str, ...]:
    return tuple(lot for block in blocks_of_grid(index) for lot in lots_of_block(block) if side in sides_of(lot))


def building_at(settlement: Settlement, lot: str) -> Building | None:
    return next((building for building in settlement.buildings if lot in building.lots), None)


def filled_lots(settlement: Settlement) -> set[str]:
    """The lots that a structure stands on, working or not. Rubble doesn't fill a lot."""
    return {lot for building in settlement.buildings for lot in building.lots}


def used_blocks(settlement: Settlement) -> set[str]:
    return {block_of(building.lots[0]) for building in settlement.buildings}


def lots_text(lots: tuple[str, ...]) -> str:
    """`E1`, `E1–E2` or `block E`."""
    return f"block {block_of(lots[0])}" if len(lots) == 4 else "–".join(lots)


@lru_cache(maxsize=2048)
def _lot_towards(lot: str, side: Side, index: int) -> str:
    (row, column), (down, across) = place_in_grid(lot), STEPS[side]
    row, column = (row + down) % LOTS_ACROSS, (column + across) % LOTS_ACROSS
    return f"{blocks_of_grid(index)[row // 2 * 3 + column // 2]}{row % 2 * 2 + column % 2 + 1}"
