"""Ideas for working the land: Farmland, Work Sites and roads."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from rules.advice.ideas import Idea
from rules.advice.shortages import beyond_influence, food_gap, food_text, next_yields
from rules.base.terms import Commodity
from rules.base.wording import counted
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.influence import carried_from, route_networks
from rules.land.improvements import PRODUCE, has_yield, possible_producers, yield_of
from rules.land.roads import road_cost
from rules.land.sites_and_costs import terrain_cost
from rules.model.hexes import WORK_SITES, Feature, FeatureKind
from rules.model.orders import Order
from rules.settlements.absorbed_features import majors_except_lakes

_FIRST_SOURCE = {Commodity.LUMBER: 30.0, Commodity.STONE: 22.0, Commodity.ORE: 12.0}
_MOST_USED = 5  # of one Commodity in a turn, by building and selling
_SITES_WEIGHED = 40  # of the newest hexes, which are the likeliest to be bare


class RoadSite(NamedTuple):
    hex: str
    gain: int  # hexes that it would bring under influence
    cost: int

    @property
    def text(self) -> str:
        return f"A road in {self.hex} brings {counted(self.gain, 'more hex', 'more hexes')} under influence"


def farmland(realm: Realm) -> Iterator[Idea]:
    """Aims for a small surplus of Food, so that a settlement can grow."""
    if (gap := food_gap(realm)) >= (-1 if has_yield(realm, FeatureKind.FARMLAND) else 1):
        later_worth = 35 if gap > 0 else 15 if gap == 0 else 6
        spare = "" if gap > 0 else " Food to spare lets a settlement grow."
        yield Idea(Order("establish-farmland"), f"{food_text(realm)}.{spare}", later_worth)


def work_sites(realm: Realm) -> Iterator[Idea]:
    """The one site that is worth most, less its cost. Each source of a Commodity matters less than the last."""
    yields, sites = next_yields(realm), []
    for hex_id in list(realm.kingdom.claimed)[-_SITES_WEIGHED:]:
        tile = realm.hexes[hex_id]
        if majors_except_lakes(tile) or (cost := terrain_cost(realm, tile)) > realm.kingdom.rp:
            continue
        for kind in WORK_SITES.intersection(possible_producers(realm, hex_id)):
            gain, now = yield_of(tile, Feature(kind), realm.turn + 1), yields[PRODUCE[kind]]
            if now < _MOST_USED:
                worth = _FIRST_SOURCE[PRODUCE[kind]] * gain / (1 + now / 2)
                sites.append((worth - cost, worth, hex_id, kind, gain))
    if sites:
        _, worth, hex_id, kind, gain = max(sites)
        commodity, now = PRODUCE[kind], yields[PRODUCE[kind]]
        order = Order("establish-work-site", hex=hex_id, choice=kind.value)
        yield Idea(order, f"The {commodity.label} gathered each Upkeep rises from {now} to {now + gain}.", worth)


def forts(realm: Realm) -> Iterator[Idea]:
    if realm.kingdom.unrest:
        yield Idea(Order("fortify-hex"))


def roads(realm: Realm) -> Iterator[Idea]:
    if road := best_road(realm):
        yield Idea(Order("build-roads", hex=road.hex), f"{road.text}.", road.gain * (6 if food_gap(realm) >= 0 else 3))


@remembered
def best_road(realm: Realm) -> RoadSite | None:
    """The road that brings the most hexes under influence, and the cheapest of those that tie."""
    if not (carried := carried_from(realm, beyond := beyond_influence(realm))):
        return None
    # A new road joins the networks that it touches, so influence on any one of them reaches the hexes of all.
    routes: dict[str, tuple[Set[str], Set[str]]] = {}
    for network in route_networks(realm):
        route = network & beyond, set().union(*[carried[start] for start in network if start in carried])
        routes |= dict.fromkeys(network, route)
    found = []
    for hex_id in realm.grid.in_reading_order(realm.kingdom.claimed.keys() - routes.keys()):
        joined = [routes[near] for near in realm.grid.neighbours(hex_id) if near in routes]
        reached = {hex_id}.union(*[hexes for hexes, _ in joined])
        if gain := len(reached & carried.get(hex_id, set()).union(*[influence for _, influence in joined])):
            found.append(RoadSite(hex_id, gain, road_cost(realm, realm.hexes[hex_id])))
    return max(found, key=lambda road: (road.gain, -road.cost), default=None)
