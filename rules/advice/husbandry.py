"""Ideas for working the land: Farmland, Work Sites and roads."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.activities.order import Order
from rules.advice.ideas import Idea
from rules.advice.needs import beyond_influence, food_gap, food_text, produce
from rules.land.improvements import PRODUCE, has_yield, possible_producers, yield_of
from rules.land.roads import road_cost
from rules.land.sites import terrain_cost
from rules.model.hexes import WORK_SITES, Feature, FeatureKind
from rules.realm import Realm
from rules.remembering import remembered
from rules.settlements.influence import influenced_hexes, is_influenced
from rules.terms import Commodity
from rules.territory.geometry import in_reading_order, neighbours, pieces
from rules.wording import counted

_FIRST_SOURCE = {Commodity.LUMBER: 22.0, Commodity.STONE: 14.0, Commodity.ORE: 8.0}


class Road(NamedTuple):
    hex: str
    gain: int  # hexes that it would bring under influence
    cost: int

    @property
    def text(self) -> str:
        return f"A road in {self.hex} brings {counted(self.gain, 'more hex', 'more hexes')} under influence"


def farmland(realm: Realm) -> Iterator[Idea]:
    """One to spare lets a settlement grow."""
    if (gap := food_gap(realm)) >= (-1 if has_yield(realm, FeatureKind.FARMLAND) else 1):
        promise = 30 if gap > 0 else 12 if gap == 0 else 5
        yield Idea(Order("establish-farmland"), f"{food_text(realm)}.", promise)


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
        commodity, now = PRODUCE[kind], produce(realm)[PRODUCE[kind]]
        order = Order("establish-work-site", hex=hex_id, choice=kind.value)
        promise = _FIRST_SOURCE[commodity] * gain / (1 + now / max(1, len(realm.own_settlements()))) ** 2
        yield Idea(order, f"{commodity.label} each Upkeep {now} → {now + gain}.", promise)


def roads(realm: Realm) -> Iterator[Idea]:
    if road := best_road(realm):
        yield Idea(Order("build-roads", hex=road.hex), f"{road.text}.", road.gain * (6 if food_gap(realm) >= 0 else 3))


@remembered
def best_road(realm: Realm) -> Road | None:
    """The one that adds the most influence; of equals, the cheapest."""
    claimed, hexes = realm.kingdom.claimed, realm.hexes
    unpaved = {hex_id for hex_id in claimed if not hexes[hex_id].is_route}
    # A road can win only what paving everything would, and only in its own hex or along the routes that it touches.
    winnable = beyond_influence(realm) and beyond_influence(realm) & influenced_hexes(_paved(realm, unpaved))
    networks = pieces(hex_id for hex_id in claimed if hex_id not in unpaved) if winnable else []
    along = {hex_id: network & winnable for network in networks for hex_id in network}
    found = []
    for hex_id in in_reading_order(unpaved) if winnable else ():
        if hopes := (winnable & {hex_id}).union(*(along.get(near, ()) for near in neighbours(hex_id))):
            trial = _paved(realm, [hex_id])
            if gain := sum(is_influenced(trial, hope) for hope in hopes):
                found.append(Road(hex_id, gain, road_cost(realm, hexes[hex_id])))
    return max(found, key=lambda road: (road.gain, -road.cost), default=None)


def _paved(realm: Realm, hexes: Iterable[str]) -> Realm:
    road = Feature(FeatureKind.ROAD)
    paved = {at: replace(realm.hexes[at], features=(*realm.hexes[at].features, road)) for at in hexes}
    return Realm(replace(realm.campaign, hexes=realm.hexes | paved))
