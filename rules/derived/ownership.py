"""Whose land a hex is: the kingdom's, a neighbour's or nobody's."""

from collections.abc import Mapping, Set

from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.model.affairs import Group
from rules.model.kingdom import Kingdom


def owner_of(realm: Realm, hex_id: str) -> Kingdom | Group | None:
    """In the players' view, a hex under the fog is nobody's."""
    kingdom = realm.campaign.kingdom
    if kingdom is None:
        return None
    if hex_id in kingdom.claimed:
        return kingdom
    key = kingdom.affairs.land.get(hex_id)
    return kingdom.affairs.groups[key] if key else None


def neighbour_at(realm: Realm, hex_id: str) -> Group | None:
    owner = owner_of(realm, hex_id)
    return owner if isinstance(owner, Group) else None


def is_enemy_land(realm: Realm, hex_id: str) -> bool:
    """Whether a group that is at war with the kingdom holds the hex."""
    neighbour = neighbour_at(realm, hex_id)
    return bool(neighbour and neighbour.at_war)


@remembered
def neighbours_land(realm: Realm) -> Mapping[str, Set[str]]:
    """The hexes of each group that holds any, by its key."""
    found: dict[str, set[str]] = {}
    for hex_id, key in realm.kingdom.affairs.land.items() if realm.founded else ():
        found.setdefault(key, set()).add(hex_id)
    return found
