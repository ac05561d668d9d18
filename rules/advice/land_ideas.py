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

_FIRST_SOURCE = {Commodity.LUMBER: 22.0, Commodity.STONE: 14.0, Commodity.ORE: 8.0}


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
        later_worth = 30 if gap > 0 else 12 if gap == 0 else 5
        yield Idea(Order("establish-farmland"), f"{food_text(realm)}.", later_worth)


def work_sites(realm: Realm) -> Iterator[Idea]:
    best: dict[FeatureKind, tuple[float, str, int]] = {}
    for hex_id in realm.kingdom.claimed:
        tile = realm.hexes[hex_id]
        if (cost := terrain_cost(realm, tile)) > realm.kingdom.rp:
            continue
        for kind in WORK_SITES.intersection(possible_producers(realm, hex_id)):
            gain = yield_of(tile, Feature(kind), realm.turn + 1)
            site = gain - cost / 10, hex_id, gain
            best[kind] = max(best.get(kind, site), site)
    for kind, (_, hex_id, gain) in sorted(best.items()):
        commodity, now = PRODUCE[kind], next_yields(realm)[PRODUCE[kind]]
        order = Order("establish-work-site", hex=hex_id, choice=kind.value)
        later_worth = _FIRST_SOURCE[commodity] * gain / (1 + now / max(1, len(realm.own_settlements()))) ** 2
        yield Idea(order, f"{commodity.label} each Upkeep {now} → {now + gain}.", later_worth)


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
