"""The land just beyond the border, and how far claimed land lies from the capital."""

from collections.abc import Mapping, Sequence

from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.ownership import neighbour_at


@remembered
def from_capital(realm: Realm) -> Mapping[str, int]:
    """How far each claimed hex lies from the capital. With no capital, all are equally near."""
    kingdom, capital, distance = realm.kingdom, realm.kingdom.capital, realm.grid.distance
    return {hex_id: distance(hex_id, capital or hex_id) for hex_id in kingdom.claimed}


@remembered
def frontier(realm: Realm) -> Sequence[str]:
    """The reconnoitred hexes that touch the kingdom, and are nobody's."""
    claimed, hexes, neighbours = realm.kingdom.claimed, realm.hexes, realm.grid.neighbours
    touching = dict.fromkeys(near for hex_id in claimed for near in neighbours(hex_id) if near not in claimed)
    scouted = (hex_id for hex_id in touching if hex_id in hexes and hexes[hex_id].is_scouted)
    return [hex_id for hex_id in scouted if not neighbour_at(realm, hex_id)]


def within_claiming_reach(realm: Realm) -> Sequence[str]:
    """The frontier, or every reconnoitred hex for a kingdom with no land. Some may still hold a danger."""
    if realm.kingdom.claimed:
        return frontier(realm)
    return [hex_id for hex_id, tile in realm.hexes.items() if tile.is_scouted and not neighbour_at(realm, hex_id)]


def unclaimed_text(realm: Realm, hex_id: str, needer: str) -> str:
    """The refusal of work on unclaimed land. It suggests a claim only of a hex that could be claimed as it is."""
    is_claimable = (
        hex_id in frontier(realm) and not realm.hexes[hex_id].is_dangerous and hex_id not in realm.settlements
    )
    way = "Claim it with `/claimhex`." if is_claimable else "Pick one that the kingdom holds."
    return f"{needer} needs a claimed hex, and {realm.place(hex_id)} isn't one. {way}"
