"""What a GM's one-of-a-kind features do while their hexes are claimed."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.realm import Realm
from rules.model.hexes import Boon
from rules.model.modifiers import Modifier


def held_boons(realm: Realm) -> list[tuple[str, str, Boon]]:
    """The hex, name and effects of each unique feature in a claimed hex."""
    hexes = realm.hexes
    return [
        (hex_id, feature.detail, feature.boon)
        for hex_id in realm.kingdom.claimed
        for feature in hexes[hex_id].features
        if feature.boon
    ]


def boon_modifiers(realm: Realm) -> Iterator[Modifier]:
    return (replace(modifier, source=name) for _, name, boon in held_boons(realm) for modifier in boon.modifiers)
