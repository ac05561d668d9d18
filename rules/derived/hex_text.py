"""Hexes as a message or a menu names them."""

from collections.abc import Iterable

from rules.base.wording import listed
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.army_text import armies_text, seen_enemies_in
from rules.derived.ownership import neighbour_at
from rules.derived.terrain_features import hex_hint


def bar_to_joining(realm: Realm, hex_id: str) -> str:
    """Why an explored hex can't join the kingdom as it is, or ""."""
    tile = realm.hexes[hex_id]
    if bar := neighbours_bar(realm, hex_id):
        return bar
    if foes := seen_enemies_in(realm, hex_id):
        return f"An enemy stands in {realm.place(hex_id)}: {armies_text(foes)}. Drive it off first with `/army attack`."
    if not tile.reconnoitred:
        return (
            f"{realm.place(hex_id)} has been seen, but not yet reconnoitred. "
            f"Once the party has done that, the GM records it with `/gm explore {hex_id}`."
        )
    if not tile.is_dangerous:
        return ""
    danger = "Monsters have moved into" if tile.monsters else "Hostile creatures or hazards hold"
    return f"{danger} {realm.place(hex_id)}. Clear it first with `/hex clear`, or in play."


def neighbours_bar(realm: Realm, hex_id: str) -> str:
    """Why the kingdom can neither claim nor work an explored hex that a neighbour holds, or ""."""
    neighbour = neighbour_at(realm, hex_id)
    if not neighbour:
        return ""
    return f"{neighbour.name} holds {realm.place(hex_id)}. If it is won or ceded, the GM uses `/gm annex`."


def hex_option(realm: Realm, hex_id: str) -> Option:
    name = (realm.settlements.get(hex_id) or realm.hexes[hex_id]).name
    return Option(hex_id, f"{hex_id} · {name}" if name else hex_id, hex_hint(realm, hex_id))


def places(realm: Realm, hexes: Iterable[str]) -> str:
    return listed(realm.place(hex_id) for hex_id in realm.grid.in_reading_order(hexes))
