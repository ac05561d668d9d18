"""How one state of a kingdom differs from another, in a few lines. All that it reads is on the players' sheet."""

from rules.base.terms import Commodity
from rules.base.wording import listed
from rules.core.realm import Realm
from rules.model.kingdom import Kingdom
from rules.model.report import Change


def figures_moved(then: Realm, now: Realm, *, purse: bool) -> list[Change]:
    """`Size 1 → 3 · XP 100 → 120`, a line for each group of figures. `purse` adds RP and Fame, which last one turn."""
    families = zip(_figures(then.kingdom, purse), _figures(now.kingdom, purse), strict=True)
    lines = (
        " · ".join(f"{name} {old[name]} → {new[name]}" for name in old if new.get(name, old[name]) != old[name])
        for old, new in families
    )
    return [Change(line) for line in lines if line]


def land_moved(then: Realm, now: Realm, gained: str = "Gained", lost: str = "Lost") -> list[Change]:
    lists = {gained: hexes_gained(then, now), lost: hexes_gained(now, then)}
    return [Change(verb, listed(hexes)) for verb, hexes in lists.items() if hexes]


def hexes_gained(then: Realm, now: Realm) -> list[str]:
    return [hex_id for hex_id in now.kingdom.claimed if not then.holds(hex_id)]


def _figures(kingdom: Kingdom, purse: bool) -> list[dict[str, int]]:
    ruins = {ruin.label: track.points for ruin, track in kingdom.ruins.items()}
    penalties = {f"{ruin.label} penalty": track.penalty for ruin, track in kingdom.ruins.items()}
    spending = {"RP": kingdom.rp, kingdom.renown.capitalize(): kingdom.fame} if purse else {}
    return [
        {"Size": len(kingdom.claimed), "Level": kingdom.level, "XP": kingdom.xp},
        {"Unrest": kingdom.unrest, **ruins, **penalties},
        spending | {kind.label: kingdom.commodities[kind] for kind in Commodity},
    ]
