"""Which neighbours a road or river is drawn to. The map only says which hexes have one."""

from collections import defaultdict
from collections.abc import Iterator, Set

from rules.model.hex_grid import HexGrid

Links = dict[str, set[int]]  # the sides of each hex that its road or river crosses


def road_links(grid: HexGrid, roads: Set[str], waypoints: Set[str]) -> Links:
    """A waypoint, such as a settlement, counts as a road. Three hexes that all touch get two links, not a triangle."""
    links: Links = defaultdict(set)
    for here, side, there in _candidates(grid, roads | waypoints, frozenset()):
        if not _reached(grid, links, here) & _reached(grid, links, there):
            _link(links, here, side, there)
    return links


def river_links(grid: HexGrid, rivers: Set[str], lakes: Set[str]) -> Links:
    """Rivers join each other and lakes, but never in a loop: one that skirts a lake flows into it once."""
    links: Links = defaultdict(set)
    basins = {hex_id: basin for basin in grid.pieces(lakes - rivers) for hex_id in basin} | {h: {h} for h in rivers}
    for here, side, there in _candidates(grid, rivers, lakes):
        if basins[here] is not basins[there]:
            _link(links, here, side, there)
            smaller, larger = sorted((basins[here], basins[there]), key=len)
            larger |= smaller
            basins.update(dict.fromkeys(smaller, larger))
    return links


def _candidates(grid: HexGrid, ways: Set[str], stops: Set[str]) -> Iterator[tuple[str, int, str]]:
    """Every possible link, best first: between two `ways` before one to a stop (a lake), and straight before bent."""
    found = []
    for here in grid.in_reading_order(ways):
        for side, there in enumerate(grid.neighbours(here)):
            if side < 3 if there in ways else there in stops:
                straight = (grid.neighbours(here)[side - 3] in ways) + (grid.neighbours(there)[side] in ways)
                found.append(((there not in ways, -straight), (here, side, there)))
    return (link for _, link in sorted(found, key=lambda candidate: candidate[0]))


def _reached(grid: HexGrid, links: Links, hex_id: str) -> set[str]:
    return {grid.neighbours(hex_id)[side] for side in links[hex_id]}


def _link(links: Links, here: str, side: int, there: str) -> None:
    links[here].add(side)
    links[there].add((side + 3) % 6)
