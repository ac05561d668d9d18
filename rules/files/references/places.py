"""The hexes that each saved type names, and that must be on the map."""

from collections.abc import Iterable

from rules.base.limits import MAX_HEXES
from rules.base.terms import Terrain
from rules.core.realm import Realm
from rules.files.references.common import unknown
from rules.house.key_paths import Mistakes, structs_in
from rules.model.armies import Army, Gambit
from rules.model.campaign import Campaign
from rules.model.events import Aftermath, QueuedEvent, RunningEvent
from rules.model.founding import Draft
from rules.model.hexes import Hex
from rules.model.kingdom import Kingdom
from rules.model.scenes import March, Scene
from rules.model.settlements import Settlement


def places_named(part: object) -> Iterable[str]:
    """Without those of the structs inside it."""
    match part:
        case Army() | Gambit() | Draft() | Settlement():
            return [part.hex]
        case RunningEvent(hex=place) | Aftermath(hex=place) | Campaign(party_hex=place):
            return [place] if place else []
        case Scene(hexes=places) | QueuedEvent(hexes=places) | March(route=places):
            return places
        case Kingdom():
            return part.lost
    return []


def off_map(part: object, realm: Realm) -> Mistakes:
    return unknown(places_named(part), realm.hexes, "a hex on its map")


def add_hidden_hexes(players_copy: Campaign) -> None:
    """A player's copy may name a hex that is under the fog, such as an army's. A blank one stands in for it."""
    hexes = players_copy.hexes
    named = [place for _, part in structs_in(players_copy) for place in places_named(part)]
    for hex_id in named:
        if hex_id not in hexes and players_copy.grid.is_name(hex_id) and len(hexes) < MAX_HEXES:
            hexes[hex_id] = Hex((Terrain.PLAINS,), explored=False)
