"""Ideas for expanding: claiming hexes, clearing dangers that block a claim, and founding settlements."""

from collections.abc import Iterator

from rules.advice.appraisal import HEX_WORTH
from rules.advice.ideas import Idea
from rules.advice.priority import weight_of
from rules.advice.shortages import beyond_influence, food_gap, next_yields
from rules.base.terms import Commodity
from rules.base.wording import counted, listed
from rules.core.realm import Realm
from rules.derived.frontier import within_claiming_reach
from rules.derived.secondary_territory import reconnecting_chain, secondary_territory
from rules.derived.terrain_features import hex_hint
from rules.land.improvements import PRODUCE, possible_producers
from rules.land.sites_and_costs import terrain_cost
from rules.model.hexes import FeatureKind
from rules.model.orders import Order
from rules.settlements.absorbed_features import majors_except_lakes

_FEATURE_APPEAL = {FeatureKind.LANDMARK: 8, FeatureKind.REFUGE: 8, FeatureKind.RESOURCE: 4}
_RECONNECTING, _SURVIVAL = 40.0, 500.0
_HEXES_TO_A_SETTLEMENT = 22
_HEXES_WEIGHED = 8


def claims(realm: Realm) -> Iterator[Idea]:
    claimed = realm.kingdom.claimed
    if chain := reconnecting_chain(realm):
        activity = "clear-hex" if realm.hexes[chain[0]].is_dangerous else "claim-hex"
        yield Idea(Order(activity, hex=chain[0]), chain_text(realm, chain), _RECONNECTING)
    hexes = sorted(within_claiming_reach(realm), key=lambda hex_id: -_rough_appeal(realm, hex_id))
    safe = [hex_id for hex_id in hexes if not realm.hexes[hex_id].is_dangerous]
    appeal = {hex_id: _appeal(realm, hex_id) for hex_id in (safe or hexes)[:_HEXES_WEIGHED]}
    ranked = sorted(appeal, key=lambda hex_id: -appeal[hex_id])
    for hex_id in ranked if safe else ():
        reason = f"The kingdom grows to Size {len(claimed) + 1}. The hex has {hex_hint(realm, hex_id)}."
        yield Idea(Order("claim-hex", hex=hex_id), reason, appeal[hex_id] + (0 if claimed else _SURVIVAL))
    if ranked and not safe:
        reason = "Every reconnoitred hex on the border holds a danger, so none can be claimed."
        yield Idea(Order("clear-hex", hex=ranked[0]), reason, HEX_WORTH)


def chain_text(realm: Realm, chain: list[str]) -> str:
    steps = listed((f"{at} (clear it first)" if realm.hexes[at].is_dangerous else at for at in chain), "then")
    cut_off = counted(len(secondary_territory(realm)), "hex is", "hexes are")
    return f"{cut_off} cut off from the capital. The shortest way there is to claim {steps}."


def new_settlements(realm: Realm) -> Iterator[Idea]:
    own, claimed = realm.own_settlements(), realm.kingdom.claimed
    # A hungry kingdom only waits a little longer, since new Farmland needs a settlement's influence.
    spacing = _HEXES_TO_A_SETTLEMENT / weight_of(realm, "towns")
    if own and len(claimed) < spacing * (len(own) + (food_gap(realm) > 0) / 2):
        return
    secondary = secondary_territory(realm)

    def rank(hex_id: str) -> tuple[bool, bool, int, int]:
        tile, room = realm.hexes[hex_id], min((realm.grid.distance(hex_id, place.hex) for place in own), default=0)
        return not tile.prepared, bool(majors_except_lakes(tile)), -min(room, 3), terrain_cost(realm, tile)

    free = (at for at in beyond_influence(realm) - secondary if at not in realm.settlements)
    sites = sorted(at for at in free if not (realm.hexes[at].is_water or realm.hexes[at].is_dangerous))
    if site := min(sites, key=rank, default=None):
        beyond = counted(len(beyond_influence(realm)), "claimed hex lies", "claimed hexes lie")
        reason = f"{beyond} out of every settlement's reach, and a village can build once a turn."
        yield Idea(Order("establish-settlement", hex=site), reason, 40 if own else _SURVIVAL, "towns")
        if not realm.hexes[site].prepared:
            yield Idea(
                Order("clear-hex", hex=site, choice="prepare"), f"A site for a new village. {reason}", 15, "towns"
            )


def _rough_appeal(realm: Realm, hex_id: str) -> float:
    """The part of a hex's appeal that is quick to find: its sights, and the claimed land beside it."""
    sights = sum(_FEATURE_APPEAL.get(feature.kind, 0) for feature in realm.hexes[hex_id].features)
    return sights + len(realm.kingdom.claimed.keys() & realm.grid.neighbours(hex_id))


def _appeal(realm: Realm, hex_id: str) -> float:
    """Scores a hex for claiming: near a settlement, beside claimed land, and able to yield what the kingdom lacks."""
    yields = {PRODUCE[kind] for kind in possible_producers(realm, hex_id)}
    wanted = any(food_gap(realm) >= 0 if kind is Commodity.FOOD else next_yields(realm)[kind] < 2 for kind in yields)
    away = min((realm.grid.distance(hex_id, place.hex) for place in realm.own_settlements()), default=0)
    unfit = realm.hexes[hex_id].is_water and not realm.kingdom.claimed
    return _rough_appeal(realm, hex_id) + (3 if wanted else 0) - min(away, 4) - (20 if unfit else 0)
