"""A settlement's influence: a number of hexes, which counts double along roads and navigable water."""

from collections.abc import Sequence, Set

from rules.base.wording import counted
from rules.core.cache import one_reading, remembered
from rules.core.realm import Realm
from rules.derived.settlement_figures import is_capital, is_cut_off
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


def carried_from(realm: Realm, among: Set[str]) -> dict[str, set[str]]:
    """By settlement's hex: the hexes of `among` that it would influence if a route joined them to it."""
    carried: dict[str, set[str]] = {}
    for settlement in realm.own_settlements():
        if realm.holds(home := settlement.hex) and not confinement(realm, settlement):
            carried[home] = realm.grid.within(home, _route_reach(realm, settlement), among)
    return {home: near for home, near in carried.items() if near}


def _route_reach(realm: Realm, settlement: Settlement) -> int:
    return (reach(realm, settlement) + 1) * route_divisor(realm) - 1


@remembered
def influence_from(realm: Realm, home: str) -> Set[str]:
    return influence(realm, realm.settlements[home])


@one_reading
@remembered
def influenced_hexes(realm: Realm) -> frozenset[str]:
    return frozenset().union(*[influence_from(realm, settlement.hex) for settlement in realm.own_settlements()])


@remembered
def route_networks(realm: Realm) -> Sequence[Set[str]]:
    """Each unbroken stretch of claimed road and navigable water, with the settlements on it."""
    return realm.grid.pieces(it for it in realm.kingdom.claimed if realm.hexes[it].is_route or is_waypoint(realm, it))


def is_waypoint(realm: Realm, hex_id: str) -> bool:
    """Whether the hex has one of the kingdom's settlements, which links the routes around it without a road."""
    settlement = realm.settlements.get(hex_id)
    return settlement is not None and not settlement.freehold


def influencers(realm: Realm, hex_id: str) -> list[tuple[Settlement, str]]:
    """Each settlement that influences the hex, nearest first, and why."""
    found = [settlement for settlement in realm.own_settlements() if hex_id in influence_from(realm, settlement.hex)]
    found.sort(key=lambda settlement: realm.grid.distance(settlement.hex, hex_id))
    return [(settlement, _reason(realm, settlement, hex_id)) for settlement in found]


def _reason(realm: Realm, settlement: Settlement, hex_id: str) -> str:
    if hex_id == settlement.hex:
        return "its own hex"
    away, figure = realm.grid.distance(settlement.hex, hex_id), reach(realm, settlement)
    by_route = f" by road or water, which counts as {away // route_divisor(realm)}" if away > figure else ""
    kind = f"capital {settlement.type}" if is_capital(realm, settlement) else settlement.type
    return f"{counted(away, 'hex', 'hexes')} away{by_route}, and a {kind} reaches {figure}"
