"""Which neighbours a road or river is drawn to. The map only says which hexes have one."""

from collections import defaultdict
from collections.abc import Iterator, Set

from rules.base.hex_grid import in_reading_order, neighbours, pieces

Links = dict[str, set[int]]  # the sides of each hex that the way crosses


def road_links(roads: Set[str], waypoints: Set[str]) -> Links:
    """A waypoint counts as a road. Three hexes that all touch get two links, not a triangle."""
    links: Links = defaultdict(set)
    for here, side, there in _candidates(roads | waypoints, frozenset()):
        if not _reached(links, here) & _reached(links, there):
            _link(links, here, side, there)
    return links


def river_links(rivers: Set[str], lakes: Set[str]) -> Links:
    """Rivers join each other and lakes, but never in a loop: one that skirts a lake flows into it once."""
    links: Links = defaultdict(set)
    basins = {hex_id: basin for basin in pieces(lakes - rivers) for hex_id in basin} | {h: {h} for h in rivers}
    for here, side, there in _candidates(rivers, lakes):
        if basins[here] is not basins[there]:
            _link(links, here, side, there)
            smaller, larger = sorted((basins[here], basins[there]), key=len)
            larger |= smaller
            basins.update(dict.fromkeys(smaller, larger))
    return links


def _candidates(ways: Set[str], stops: Set[str]) -> Iterator[tuple[str, int, str]]:
    """Every possible link, best first: the way itself before its stops, and straight runs before bends."""
    found = []
    for here in in_reading_order(ways):
        for side, there in enumerate(neighbours(here)):
            if side < 3 if there in ways else there in stops:
                straight = (neighbours(here)[side - 3] in ways) + (neighbours(there)[side] in ways)
                found.append(((there not in ways, -straight), (here, side, there)))
    return (link for _, link in sorted(found, key=lambda candidate: candidate[0]))


def _reached(links: Links, hex_id: str) -> set[str]:
    return {neighbours(hex_id)[side] for side in links[hex_id]}


def _link(links: Links, here: str, side: int, there: str) -> None:
    links[here].add(side)
    links[there].add((side + 3) % 6)
