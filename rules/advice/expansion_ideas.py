"""Ideas for expanding: claiming hexes, clearing dangers that block a claim, and founding settlements."""

from collections.abc import Iterator

from rules.advice.appraisal import HEX_WORTH
from rules.advice.ideas import Idea
from rules.advice.priority import weight_of
from rules.advice.shortages import beyond_influence, food_gap, next_yields
from rules.base.terms import Commodity
from rules.base.wording import counted, listed
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies
from rules.derived.army_text import seen_enemies_in
from rules.derived.frontier import within_claiming_reach
from rules.derived.secondary_territory import reconnecting_chain, secondary_territory
from rules.derived.terrain_features import feature_text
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
    if (chain := reconnecting_chain(realm)) and not seen_enemies_in(realm, chain[0]):
        activity = "clear-hex" if realm.hexes[chain[0]].is_dangerous else "claim-hex"
        yield Idea(Order(activity, hex=chain[0]), chain_text(realm, chain), _RECONNECTING)
    occupied = {army.hex for army in all_armies(realm) if army.enemy and army.seen}
    unoccupied = (hex_id for hex_id in within_claiming_reach(realm) if hex_id not in occupied)
    hexes = sorted(unoccupied, key=lambda hex_id: -_rough_appeal(realm, hex_id))
    safe = [hex_id for hex_id in hexes if not realm.hexes[hex_id].is_dangerous]
    appeal = {hex_id: _appeal(realm, hex_id) for hex_id in (safe or hexes)[:_HEXES_WEIGHED]}
    ranked = sorted(appeal, key=lambda hex_id: -appeal[hex_id])
    for hex_id in ranked if safe else ():
        reason = f"The kingdom grows to Size {len(claimed) + 1}. {_attraction(realm, hex_id)}".strip()
        yield Idea(Order("claim-hex", hex=hex_id), reason, appeal[hex_id] + (0 if claimed else _SURVIVAL))
    if ranked and not safe:
        reason = "Every free, reconnoitred hex on the border holds a danger, so none can be claimed."
        yield Idea(Order("clear-hex", hex=ranked[0]), reason, HEX_WORTH)


def chain_text(realm: Realm, chain: list[str]) -> str:
    def step(at: str) -> str:
        if seen_enemies_in(realm, at):
            return f"{at} (once the enemy has left it)"
        return f"{at} (clear it first)" if realm.hexes[at].is_dangerous else at

    steps = listed(map(step, chain), "then")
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


def _wanted_yields(realm: Realm, hex_id: str) -> list[Commodity]:
    """What the hex could yield, of the Commodities that the kingdom has too little of."""
    yields = {PRODUCE[kind] for kind in possible_producers(realm, hex_id)}
    scarce = (it for it in Commodity if (food_gap(realm) >= 0 if it is Commodity.FOOD else next_yields(realm)[it] < 2))
    return [kind for kind in scarce if kind in yields]


def _attraction(realm: Realm, hex_id: str) -> str:
    """The strongest part of the hex's appeal, in words."""
    if sights := [feature_text(realm, it) for it in realm.hexes[hex_id].features if it.kind in _FEATURE_APPEAL]:
        return f"It gains the hex's {listed(sights)}."
    if wanted := _wanted_yields(realm, hex_id):
        return f"The hex could yield {listed((kind.label for kind in wanted), 'or')}, which is scarce."
    beside = len(realm.kingdom.claimed.keys() & realm.grid.neighbours(hex_id))
    return f"The hex touches {beside} claimed hexes, which keeps the realm compact." if beside > 1 else ""


def _appeal(realm: Realm, hex_id: str) -> float:
    """Scores a hex for claiming: near a settlement, beside claimed land, and able to yield what the kingdom lacks."""
    wanted = _wanted_yields(realm, hex_id)
    away = min((realm.grid.distance(hex_id, place.hex) for place in realm.own_settlements()), default=0)
    unfit = realm.hexes[hex_id].is_water and not realm.kingdom.claimed
    return _rough_appeal(realm, hex_id) + (3 if wanted else 0) - min(away, 4) - (20 if unfit else 0)
