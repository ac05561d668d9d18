"""Where the realm could split, and how its pieces could be joined again."""

from heapq import heappop, heappush

from rules.realm import Realm
from rules.territory.extent import secondary_territory
from rules.territory.geometry import neighbours, position


def chokepoints(realm: Realm) -> dict[str, int]:
    """Each hex whose loss would cut land off from the capital, with how many hexes it would cut off. Worst first."""
    capital, claimed = realm.kingdom.capital, realm.kingdom.claimed
    if capital is None:
        return {}
    # Tarjan's walk, with a stack of its own: a realm can be longer than Python lets a function recurse.
    order, lowest, below = {capital: 0}, {capital: 0}, {capital: 1}
    cut: dict[str, int] = {}
    path = [(capital, iter(neighbours(capital)))]
    while path:
        here, onward = path[-1]
        near = next((near for near in onward if near in claimed), None)
        if near in order:
            lowest[here] = min(lowest[here], order[near])
        elif near:
            order[near] = lowest[near] = len(order)
            below[near] = 1
            path.append((near, iter(neighbours(near))))
        elif path.pop() and path:
            parent = path[-1][0]
            lowest[parent] = min(lowest[parent], lowest[here])
            below[parent] += below[here]
            if lowest[here] >= order[parent] and parent != capital:
                cut[parent] = cut.get(parent, 0) + below[here]
    return dict(sorted(cut.items(), key=lambda item: (-item[1], position(item[0]))))


def reconnecting_chain(realm: Realm) -> list[str]:
    """The explored hexes, in order, that reach secondary territory in the fewest activities. Danger takes one more."""
    claimed, secondary = realm.kingdom.claimed, secondary_territory(realm)
    primary = sorted(hex_id for hex_id in claimed if hex_id not in secondary) if secondary else []
    seen, waiting = set(primary), [(0, hex_id, list[str]()) for hex_id in primary]
    while waiting:
        cost, here, chain = heappop(waiting)
        for near in neighbours(here):
            if near in secondary:
                return chain
            tile = realm.hexes.get(near)
            if near not in seen and tile and tile.explored:
                seen.add(near)
                heappush(waiting, (cost + 1 + tile.is_dangerous, near, [*chain, near]))
    return []
