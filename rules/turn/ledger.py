"""The sums of an Upkeep. They only read, so the sheet and a forecast give the very figures that play will use."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from rules.affairs.groups import is_at_war
from rules.land.boons import boon_modifiers
from rules.land.improvements import PRODUCE, has_yield, is_on_resource, producing_hexes, yield_of
from rules.limits import MAX_RESOURCE_DICE
from rules.model.hexes import FeatureKind
from rules.model.modifiers import ModifierType
from rules.realm import Realm
from rules.registry import Registry
from rules.remembering import remembered
from rules.settlements.figures import is_overcrowded, restless_captives, settlement_consumption
from rules.settlements.influence import influenced_hexes
from rules.terms import Commodity
from rules.timed import held_modifiers
from rules.wording import listed, signed

Parts = list[tuple[int, str]]  # each figure, and where it comes from
Source = Callable[[Realm, int], Parts]  # for the Upkeep of that turn
Cut = Callable[[Realm, int, int], Parts]  # comes last, and is also given the sum so far

DICE_CUTS: Registry[Cut] = Registry()
CONSUMPTION: Registry[Source] = Registry()
CONSUMPTION_CUTS: Registry[Cut] = Registry()

WAR_UNREST = 1


class Yield(NamedTuple):
    amount: int
    kind: FeatureKind
    sites: int
    on_resources: int


class Pantry(NamedTuple):
    """How an Upkeep's Food and Consumption meet, before the storage cap."""

    grown: int
    paid: int
    unpaid: int


def total(parts: Parts) -> int:
    return max(0, sum(value for value, _ in parts))


def parts_text(parts: Parts) -> str:
    """`5 for level 1 and +2 for Discovery`."""
    return listed(f"{signed(value) if at or value < 0 else value} for {why}" for at, (value, why) in enumerate(parts))


def is_settling_in(realm: Realm, turn: int) -> bool:
    """A new kingdom's first turn has no Unrest step and no Consumption."""
    return turn <= 1 and not realm.kingdom.established


def resource_dice_parts(realm: Realm, turn: int) -> Parts:
    level = realm.kingdom.level
    parts = [(level + realm.rules.tables.base_resource_dice, f"level {level}")]
    parts = _completed(realm, turn, parts, ModifierType.DICE, DICE_CUTS)
    if (over := total(parts) - MAX_RESOURCE_DICE) > 0:
        parts.append((-over, f"the limit of {MAX_RESOURCE_DICE}"))
    return parts


@remembered
def consumption_parts(realm: Realm, turn: int) -> Parts:
    parts = [(settlement_consumption(realm, settlement), settlement.name) for settlement in realm.own_settlements()]
    parts += [part for source in CONSUMPTION.values() for part in source(realm, turn) if part[0]]
    return _completed(realm, turn, parts, ModifierType.CONSUMPTION, CONSUMPTION_CUTS)


@CONSUMPTION.add("farmland")
def _farmland_relief(realm: Realm, turn: int) -> Parts:
    if has_yield(realm, FeatureKind.FARMLAND):
        return []
    farms = influenced_hexes(realm).intersection(producing_hexes(realm, {FeatureKind.FARMLAND}))
    return [(-len(farms), "Farmland within influence")]


def unrest_parts(realm: Realm, turn: int) -> Parts:
    """What the Unrest step adds without a roll."""
    if is_settling_in(realm, turn):
        return []
    parts = [(1, f"{place.name} is Overcrowded") for place in realm.own_settlements() if is_overcrowded(realm, place)]
    if is_at_war(realm):
        parts.append((WAR_UNREST, "the kingdom is at war"))
    for place in realm.own_settlements():
        if captives := restless_captives(realm, place):
            parts.append((captives, f"thinking creatures are caged in {place.name}"))
    return parts


@remembered
def yields(realm: Realm, turn: int) -> dict[Commodity, Yield]:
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


def pantry(realm: Realm, turn: int) -> Pantry:
    harvest = yields(realm, turn).get(Commodity.FOOD)
    grown = harvest.amount if harvest else 0
    owed = 0 if is_settling_in(realm, turn) else total(consumption_parts(realm, turn))
    paid = min(owed, realm.kingdom.commodities[Commodity.FOOD] + grown)
    return Pantry(grown, paid, owed - paid)


def _completed(realm: Realm, turn: int, parts: Parts, kind: ModifierType, cuts: Registry[Cut]) -> Parts:
    standing = (modifier for modifier in boon_modifiers(realm) if modifier.type is kind)
    parts += [(modifier.value, modifier.source) for modifier in (*standing, *held_modifiers(realm, kind, turn))]
    for cut in cuts.values():
        parts += [part for part in cut(realm, turn, total(parts)) if part[0]]
    return parts
