"""What Upkeep's sums share. They only read, so the sheet and a forecast give the figures that play will use."""

from collections.abc import Callable

from rules.base.registry import Registry
from rules.base.wording import listed, signed
from rules.core.realm import Realm
from rules.engine.held_modifiers import held_modifiers
from rules.land.unique_feature_effects import boon_modifiers
from rules.model.modifiers import ModifierType

Parts = list[tuple[int, str]]  # each figure, and where it comes from
Source = Callable[[Realm, int], Parts]  # for the Upkeep of that turn
Cut = Callable[[Realm, int, int], Parts]  # comes last, and is also given the sum so far


def total(parts: Parts) -> int:
    return max(0, sum(value for value, _ in parts))


def parts_text(parts: Parts) -> str:
    """`5 for level 1 and +2 for Discovery`."""
    return listed(f"{signed(value) if at or value < 0 else value} for {why}" for at, (value, why) in enumerate(parts))


def is_settling_in(realm: Realm, turn: int) -> bool:
    """A new kingdom's first turn has no Unrest step and no Consumption."""
    return turn <= 1 and not realm.kingdom.established


def with_modifiers_and_cuts(realm: Realm, turn: int, parts: Parts, kind: ModifierType, cuts: Registry[Cut]) -> Parts:
    standing = (modifier for modifier in boon_modifiers(realm) if modifier.type is kind)
    parts += [(modifier.value, modifier.source) for modifier in (*standing, *held_modifiers(realm, kind, turn))]
    for cut in cuts.values():
        parts += [part for part in cut(realm, turn, total(parts)) if part[0]]
    return parts
