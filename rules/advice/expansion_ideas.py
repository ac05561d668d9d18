"""Ideas for expanding: claiming hexes, clearing dangers that block a claim, and founding settlements."""

from collections.abc import Iterator

from rules.advice.appraisal import HEX_WORTH
from rules.advice.ideas import Idea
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

_FEATURE_APPEAL = {FeatureKind.LANDMARK: 8, FeatureKind.REFUGE: 8, FeatureKind.RESOURCE: 4}
_RECONNECTING, _SURVIVAL = 40.0, 500.0
_HEXES_TO_A_SETTLEMENT = 12


def claims(realm: Realm) -> Iterator[Idea]:
    claimed = realm.kingdom.claimed
    if chain := reconnecting_chain(realm):
        activity = "clear-hex" if realm.hexes[chain[0]].is_dangerous else "claim-hex"
        yield Idea(Order(activity, hex=chain[0]), chain_text(realm, chain), _RECONNECTING)
    appeal = {hex_id: _appeal(realm, hex_id) for hex_id in within_claiming_reach(realm)}
    ranked = sorted(appeal, key=lambda hex_id: -appeal[hex_id])
    safe = [hex_id for hex_id in ranked if not realm.hexes[hex_id].is_dangerous]
    for hex_id in safe[:3]:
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
    if own and (len(claimed) < _HEXES_TO_A_SETTLEMENT * len(own) or food_gap(realm) > 0):
        return
    secondary = secondary_territory(realm)

    def rank(hex_id: str) -> tuple[bool, int, int]:
        tile, room = realm.hexes[hex_id], min((realm.grid.distance(hex_id, place.hex) for place in own), default=0)
        return not tile.prepared, -min(room, 3), terrain_cost(realm, tile)

    free = (at for at in beyond_influence(realm) - secondary if at not in realm.settlements)
    sites = sorted(at for at in free if not (realm.hexes[at].is_water or realm.hexes[at].is_dangerous))
    if site := min(sites, key=rank, default=None):
        beyond = counted(len(beyond_influence(realm)), "claimed hex lies", "claimed hexes lie")
        reason = f"{beyond} out of every settlement's reach, and a village can build once a turn."
        yield Idea(Order("establish-settlement", hex=site), reason, 25 if own else _SURVIVAL)
        if not realm.hexes[site].prepared:
            yield Idea(Order("clear-hex", hex=site, choice="prepare"), f"A site for a new village. {reason}", 10)


def _appeal(realm: Realm, hex_id: str) -> float:
    """Scores a hex for claiming: near a settlement, beside claimed land, and able to yield what the kingdom lacks."""
    kingdom, tile = realm.kingdom, realm.hexes[hex_id]
    yields = {PRODUCE[kind] for kind in possible_producers(realm, hex_id)}
    wanted = sum(food_gap(realm) >= 0 if kind is Commodity.FOOD else not next_yields(realm)[kind] for kind in yields)
    sights = sum(_FEATURE_APPEAL.get(feature.kind, 0) for feature in tile.features)
    joined = sum(near in kingdom.claimed for near in realm.grid.neighbours(hex_id))
    away = min((realm.grid.distance(hex_id, place.hex) for place in realm.own_settlements()), default=0)
    return sights + 2 * min(wanted, 1) + joined - min(away, 4) - (20 if tile.is_water and not kingdom.claimed else 0)
