"""How far a settlement's good effects reach: so many hexes, and twice as far along roads and navigable water."""

from collections.abc import Iterator
from heapq import heappop, heappush

from rules.base.wording import counted
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.settlement_figures import is_cut_off
from rules.model.settlements import Settlement


def reach(realm: Realm, settlement: Settlement) -> int:
    """Its influence figure, in hexes."""
    if confinement(realm, settlement):
        return 0
    capital = realm.rules.settlements.capital_influence if settlement.hex == realm.kingdom.capital else 0
    return realm.rules.settlement_types[settlement.type].influence + capital


def route_divisor(realm: Realm) -> int:
    """What a distance along roads and navigable water is divided by."""
    return 2 if realm.rules.settlements.routes_carry_influence else 1


def confinement(realm: Realm, settlement: Settlement) -> str:
    """Why it influences no hex but its own, or ""."""
    if not settlement.spreads_influence:
        return "it can't spread influence"
    return "it is cut off by water" if is_cut_off(realm, settlement) else ""


def influence(realm: Realm, settlement: Settlement) -> set[str]:
    """The claimed hexes that this settlement influences."""
    home = settlement.hex
    if settlement.freehold or not realm.holds(home):
        return set()
    if confinement(realm, settlement):
        return {home}
    found = realm.grid.within(home, reach(realm, settlement), realm.kingdom.claimed)
    for network in route_networks(realm):
        if home in network:
            found |= realm.grid.within(home, _route_reach(realm, settlement), network)
    return found


def carried_from(realm: Realm, among: set[str]) -> dict[str, set[str]]:
    """For each settlement's hex, which of these a route from there would bring under its influence."""
    carried: dict[str, set[str]] = {}
    for settlement in realm.own_settlements():
        if realm.holds(home := settlement.hex) and not confinement(realm, settlement):
            carried[home] = realm.grid.within(home, _route_reach(realm, settlement), among)
    return {home: near for home, near in carried.items() if near}


def _route_reach(realm: Realm, settlement: Settlement) -> int:
    return (reach(realm, settlement) + 1) * route_divisor(realm) - 1


@remembered
def influenced_hexes(realm: Realm) -> set[str]:
    realm = realm.cached()
    return set().union(*[influence(realm, settlement) for settlement in realm.own_settlements()])


@remembered
def route_networks(realm: Realm) -> list[set[str]]:
    """Each unbroken stretch of claimed road and navigable water, with the settlements on it."""
    return realm.grid.pieces(hex_id for hex_id in realm.kingdom.claimed if _is_link(realm, hex_id))


def is_waypoint(realm: Realm, hex_id: str) -> bool:
    """A settlement of the kingdom's joins the routes around it, with no road of its own. A freehold doesn't."""
    settlement = realm.settlements.get(hex_id)
    return settlement is not None and not settlement.freehold


def _is_link(realm: Realm, hex_id: str) -> bool:
    return realm.hexes[hex_id].is_route or is_waypoint(realm, hex_id)


def influence_on(realm: Realm, settlement: Settlement, hex_id: str) -> str:
    """Why the settlement influences this hex, or "" if it doesn't. Far quicker than working out all of its hexes."""
    home = settlement.hex
    if settlement.freehold or not realm.holds(hex_id):
        return ""
    if hex_id == home:
        return "its own hex"
    away = realm.grid.distance(home, hex_id)
    by_route = away // route_divisor(realm)
    furthest = realm.rules.settlement_types[settlement.type].influence + realm.rules.settlements.capital_influence
    if by_route > furthest or confinement(realm, settlement):
        return ""
    figure = reach(realm, settlement)
    whose = f"a {'capital ' if home == realm.kingdom.capital else ''}{settlement.type} reaches {figure}"
    if away <= figure:
        return f"{counted(away, 'hex', 'hexes')} away, and {whose}"
    if by_route <= figure and _is_link(realm, hex_id) and home in _along_routes(realm, hex_id, home):
        return f"{counted(away, 'hex', 'hexes')} away by road or water, which counts as {by_route}, and {whose}"
    return ""


def influencers(realm: Realm, hex_id: str) -> list[tuple[Settlement, str]]:
    """Each settlement that influences the hex, nearest first, and why."""
    nearest_first = sorted(realm.own_settlements(), key=lambda settlement: realm.grid.distance(settlement.hex, hex_id))
    return [(settlement, why) for settlement in nearest_first if (why := influence_on(realm, settlement, hex_id))]


def is_influenced(realm: Realm, hex_id: str) -> bool:
    if realm.facts is not None:  # a menu asks about many hexes
        return hex_id in influenced_hexes(realm)
    return any(influence_on(realm, settlement, hex_id) for settlement in realm.own_settlements())


def _along_routes(realm: Realm, start: str, home: str) -> Iterator[str]:
    """The hexes joined to `start` by claimed roads, navigable water and settlements.

    Those nearest to `home` come first, so a caller can stop long before a large road network has been walked.
    """
    claimed = realm.kingdom.claimed
    seen, waiting = {start}, [(0, start)]
    while waiting:
        _, hex_id = heappop(waiting)
        yield hex_id
        for near in realm.grid.neighbours(hex_id):
            if near not in seen and near in claimed:
                seen.add(near)
                if _is_link(realm, near):
                    heappush(waiting, (realm.grid.distance(home, near), near))
