"""How one state of a kingdom differs from another, in a few lines. All that it reads is on the players' sheet."""

from collections.abc import Mapping

from rules.base.terms import Commodity, Ruin
from rules.base.wording import listed
from rules.core.game import track_label
from rules.core.realm import Realm
from rules.model.kingdom import Kingdom
from rules.model.report import Change

_FAMILIES = (  # the tracks that share a line
    ("size", "level", "xp"),
    ("unrest", *Ruin, *(f"{ruin}-penalty" for ruin in Ruin)),
    ("rp", "fame", *Commodity),
)
_PURSE = ("rp", "fame")


def figures_moved(then: Realm, now: Realm, *, purse: bool) -> list[Change]:
    return figures_since(figures_of(then.kingdom), now, purse=purse)


def figures_since(old: Mapping[str, int], realm: Realm, *, purse: bool) -> list[Change]:
    """`Size 1 → 3 · XP 100 → 120`, a line for each group of figures. `purse` adds RP and Fame, which last one turn."""
    new = figures_of(realm.kingdom)
    moved = {track for track in new if old.get(track, new[track]) != new[track] and (purse or track not in _PURSE)}
    lines = (
        " · ".join(f"{track_label(realm, track)} {old[track]} → {new[track]}" for track in family if track in moved)
        for family in _FAMILIES
    )
    return [Change(line) for line in lines if line]


def land_moved(then: Realm, now: Realm, gained: str = "Gained", lost: str = "Lost") -> list[Change]:
    lists = {gained: hexes_gained(then, now), lost: hexes_gained(now, then)}
    return [Change(verb, listed(hexes)) for verb, hexes in lists.items() if hexes]


def hexes_gained(then: Realm, now: Realm) -> list[str]:
    return [hex_id for hex_id in now.kingdom.claimed if not then.holds(hex_id)]


def figures_of(kingdom: Kingdom) -> dict[str, int]:
    """By the keys of their tracks."""
    return {
        "size": len(kingdom.claimed),
        "level": kingdom.level,
        "xp": kingdom.xp,
        "unrest": kingdom.unrest,
        "rp": kingdom.rp,
        "fame": kingdom.fame,
        **{str(ruin): track.points for ruin, track in kingdom.ruins.items()},
        **{f"{ruin}-penalty": track.penalty for ruin, track in kingdom.ruins.items()},
        **{str(kind): kingdom.commodities[kind] for kind in Commodity},
    }
