"""The figures of structures that a variant rule can lower."""

from rules.base.terms import SettlementType
from rules.book.entry import figure_at
from rules.book.structures import Structure
from rules.core.realm import Realm


def max_item_bonus(realm: Realm, kind: SettlementType) -> int:
    cap, by_level = realm.rules.settlement_types[kind].max_item_bonus, realm.rules.settlements.item_bonus_caps
    return min(cap, figure_at(by_level, realm.kingdom.level, cap)) if by_level and realm.founded else cap


def dc_drop(realm: Realm, structure: Structure) -> int:
    """What a variant takes off the DC to build it."""
    has_lumber = structure.cost.get("lumber") or structure.lumber_or_stone
    return realm.rules.settlements.lumber_dc_drop if has_lumber else 0
