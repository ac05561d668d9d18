"""The land that is cut off from the capital, where the realm could split, and how its pieces could be joined."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.ownership import neighbour_at
from rules.model.hex_grid import HexGrid


class _Piece(NamedTuple):
    """A connected part of the realm. With no capital, the one that compares greatest is the primary territory."""

    size: int
    seniority: int  # higher for a piece whose first hex was claimed earlier


@remembered
def secondary_territory(realm: Realm) -> frozenset[str]:
    if not realm.founded:
        return frozenset()
    return _cut_off(realm.grid, tuple(realm.kingdom.claimed), realm.kingdom.capital)


def secondary_without(realm: Realm, lost: Iterable[str]) -> frozenset[str]:
    """The secondary territory that there would be after losing these hexes."""
    gone, capital = set(lost), realm.kingdom.capital
    kept = tuple(hex_id for hex_id in realm.kingdom.claimed if hex_id not in gone)
    return _cut_off(realm.grid, kept, None if capital in gone else capital)


def secondary_with(realm: Realm, gained: str, capital: str | None) -> frozenset[str]:
    """The secondary territory that there would be with this hex held too, and with this capital."""
    return _cut_off(realm.grid, tuple({**realm.kingdom.claimed, gained: realm.turn}), capital)


def chokepoints(realm: Realm) -> dict[str, int]:
    """Each hex whose loss would split the primary territory, with how many hexes would turn secondary. Worst first."""
    capital, secondary = realm.kingdom.capital, secondary_territory(realm)
    seniority = {hex_id: -index for index, hex_id in enumerate(realm.kingdom.claimed)}
    primary = [hex_id for hex_id in seniority if hex_id not in secondary]
    if not primary:
        return {}
    root, left = capital or primary[0], len(primary) - 1
    outlying = [_Piece(len(piece), max(seniority[at] for at in piece)) for piece in realm.grid.pieces(secondary)]
    rival = max(outlying, default=_Piece(0, 0))
    cut = {}
    for hex_id, parts in _parts_beyond(realm.grid, root, seniority).items():
        rest = _Piece(left - sum(part.size for part in parts), seniority[root])
        if capital not in (None, hex_id):
            cut[hex_id] = left - rest.size
        elif rest.size or len(parts) > 1:
            greatest = max(rest, *parts)
            cut[hex_id] = left - greatest.size if greatest > rival else left
    return dict(sorted(cut.items(), key=lambda item: (-item[1], realm.grid.position(item[0]))))


def _parts_beyond(grid: HexGrid, root: str, seniority: Mapping[str, int]) -> dict[str, list[_Piece]]:
    """By hex: the pieces that reach the root only through that hex."""
    # Tarjan's search for articulation points. It is iterative, as a long realm would pass the recursion limit.
    order, lowest, below = {root: 0}, {root: 0}, {root: _Piece(1, seniority[root])}
    beyond = defaultdict(list)
    path = [(root, iter(grid.neighbours(root)))]
    while path:
        here, onward = path[-1]
        near = next((near for near in onward if near in seniority), None)
        if near in order:
            lowest[here] = min(lowest[here], order[near])
        elif near:
            order[near] = lowest[near] = len(order)
            below[near] = _Piece(1, seniority[near])
            path.append((near, iter(grid.neighbours(near))))
        elif path.pop() and path:
            parent, branch = path[-1][0], below[here]
            lowest[parent] = min(lowest[parent], lowest[here])
            below[parent] = _Piece(below[parent].size + branch.size, max(below[parent].seniority, branch.seniority))
            if lowest[here] >= order[parent]:
                beyond[parent].append(branch)
    return beyond


def reconnecting_chain(realm: Realm) -> list[str]:
    """The hexes to claim, in order, to reach secondary territory in the fewest activities. Danger costs one more."""
    claimed, secondary = realm.kingdom.claimed, secondary_territory(realm)
    primary = sorted(hex_id for hex_id in claimed if hex_id not in secondary) if secondary else []
    seen, waiting = set(primary), [(0, hex_id, list[str]()) for hex_id in primary]
    while waiting:
        cost, here, chain = heappop(waiting)
        for near in realm.grid.neighbours(here):
            if near in secondary:
                return chain
            tile = realm.hexes.get(near)
            if near not in seen and tile and tile.is_scouted and not neighbour_at(realm, near):
                seen.add(near)
                heappush(waiting, (cost + 1 + tile.is_dangerous, near, [*chain, near]))
    return []


@lru_cache(maxsize=64)
def _cut_off(grid: HexGrid, claimed: tuple[str, ...], capital: str | None) -> frozenset[str]:
    """The claimed hexes with no path to the capital or, if there is none, to the largest piece."""
    land = frozenset(claimed)
    if not land:
        return land
    return land - (grid.reachable(capital, land) if capital else grid.pieces(claimed)[0])
