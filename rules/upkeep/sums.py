"""Totals with named parts, for Upkeep. They only read, so the sheet and the forecast show what play will use."""

from collections.abc import Sequence

from rules.base.wording import listed, signed
from rules.core.realm import Realm
from rules.derived.unique_features import boon_modifiers
from rules.engine.held_modifiers import held_modifiers
from rules.model.modifiers import ModifierType

Parts = Sequence[tuple[int, str]]  # each figure, and where it comes from


def total(parts: Parts) -> int:
    return max(0, sum(value for value, _ in parts))


def parts_text(parts: Parts) -> str:
    """`5 for level 1 and +2 for Discovery`."""
    return listed(f"{signed(value) if at or value < 0 else value} for {why}" for at, (value, why) in enumerate(parts))


def is_first_upkeep(realm: Realm, turn: int) -> bool:
    """A new kingdom's first turn has no Unrest step and no Consumption."""
    return turn <= 1 and not realm.kingdom.established


def modifier_parts(realm: Realm, turn: int, kind: ModifierType) -> Parts:
    standing = (modifier for modifier in boon_modifiers(realm) if modifier.type is kind)
    return [(modifier.value, modifier.source) for modifier in (*standing, *held_modifiers(realm, kind, turn))]
