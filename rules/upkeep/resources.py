"""How many Resource Dice an Upkeep rolls, and what Farmland and Work Sites yield."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rules.base.limits import MAX_RESOURCE_DICE
from rules.base.terms import Commodity
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.running_events import aftermath_of
from rules.derived.settlement_figures import kingdom_structures
from rules.land.improvements import PRODUCE, has_yield, is_on_resource, yield_of
from rules.model.hexes import FeatureKind
from rules.model.modifiers import ModifierType
from rules.model.settlements import Settlement
from rules.upkeep.sums import Parts, modifier_parts, total


class Yield(NamedTuple):
    amount: int
    kind: FeatureKind
    sites: int
    on_resources: int


def settlement_dice(realm: Realm, settlement: Settlement) -> int:
    """The Resource Dice that it adds to each Upkeep."""
    row = realm.rules.settlement_types[settlement.type]
    standing = kingdom_structures(realm).get(settlement.hex, ()) if row.seat_dice else ()
    return max([row.dice, *(row.seat_dice.get(structure.key, 0) for structure in standing)])


def resource_dice_parts(realm: Realm, turn: int) -> Parts:
    level = realm.kingdom.level
    parts = [(level + realm.rules.tables.base_resource_dice, f"level {level}")]
    if from_settlements := sum(settlement_dice(realm, settlement) for settlement in realm.own_settlements()):
        parts.append((from_settlements, "settlements"))
    parts += modifier_parts(realm, turn, ModifierType.DICE)
    if (plunders := aftermath_of(realm, "plunder", turn)) and (dice := total(parts)):
        kept = max(0, min(dice // 2, dice - plunders[0].amount))
        parts.append((kept - dice, plunders[0].source))
    if (over := total(parts) - MAX_RESOURCE_DICE) > 0:
        parts.append((-over, f"the limit of {MAX_RESOURCE_DICE}"))
    return parts


@remembered
def yields(realm: Realm, turn: int) -> Mapping[Commodity, Yield]:
    """What Farmland and Work Sites give. They need a claimed hex, but no influence."""
    amounts, sites, rich = Counter[FeatureKind](), Counter[FeatureKind](), Counter[FeatureKind]()
    for hex_id in realm.kingdom.claimed:
        tile = realm.hexes[hex_id]
        for feature in tile.features:
            if feature.kind in PRODUCE:
                amounts[feature.kind] += yield_of(tile, feature, turn)
                sites[feature.kind] += 1
                rich[feature.kind] += is_on_resource(tile, feature.kind)
    return {
        PRODUCE[kind]: Yield(amounts[kind], kind, sites[kind], rich[kind])
        for kind in PRODUCE
        if sites[kind] and has_yield(realm, kind)
    }
