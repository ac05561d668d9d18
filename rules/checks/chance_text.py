"""A check's chance of success, as text."""

from msgspec.structs import replace

from rules.base.wording import listed
from rules.checks.check import Check
from rules.checks.totals import has_modifier_for, reckon
from rules.core.realm import Realm
from rules.derived.leader_roles import player_roles


def whole_percent(chance: float) -> str:
    """Rounding never makes a thing look certain or hopeless."""
    percent = round(chance * 100, 6)
    if 0 < percent < 1:
        return "under 1%"
    return "over 99%" if 99 < percent < 100 else f"{percent:.0f}%"


def chance_for_any_leader(realm: Realm, check: Check) -> str:
    """For a check that takes the modifiers of whoever presses its button: `45%, or 50% for the Ruler`."""
    usual = whole_percent(reckon(realm, check).success_chance)
    others = []
    for role in player_roles(realm):
        if has_modifier_for(realm, tag := f"leader:{role}") or realm.rules.leadership.own_bonuses:
            own = whole_percent(reckon(realm, replace(check, tags=check.tags | {tag})).success_chance)
            if own != usual:
                others.append(f"{own} for the {role.label}")
    return f"{usual}, or {listed(others)}" if others else usual
