"""Links by road and water to places beyond the border. Unlike influence, they may cross unclaimed land."""

from collections.abc import Callable

from rules.base.terms import Rank, Skill
from rules.core.realm import Realm
from rules.derived.influence import is_waypoint
from rules.derived.settlement_figures import has_dock
from rules.model.hexes import FeatureKind, Hex


def can_sail(realm: Realm) -> bool:
    kingdom = realm.kingdom
    return (
        kingdom.affairs.can_sail
        or kingdom.rank(Skill.BOATING) is not Rank.UNTRAINED
        or any(has_dock(realm, settlement) for settlement in realm.own_settlements())
    )


def is_linked_by_road(realm: Realm, hex_id: str) -> bool:
    """Whether an unbroken road runs from the capital into this hex. Water serves as road if the kingdom can sail."""
    sails = can_sail(realm)

    def carries(at: str, tile: Hex) -> bool:
        return (tile.is_route if sails else tile.has(FeatureKind.ROAD)) or is_waypoint(realm, at)

    return realm.kingdom.capital in _network(realm, hex_id, carries)


def is_linked_by_river(realm: Realm, hex_id: str) -> bool:
    """Whether unbroken navigable water runs from any claimed hex into this one."""
    return not _network(realm, hex_id, lambda _, tile: tile.is_navigable).isdisjoint(realm.kingdom.claimed)


def _network(realm: Realm, hex_id: str, carries: Callable[[str, Hex], bool]) -> set[str]:
    """The explored hexes joined to this one by an unbroken chain of hexes that `carries` accepts."""
    hexes = realm.hexes
    if hex_id not in hexes or not carries(hex_id, hexes[hex_id]) or not hexes[hex_id].explored:
        return set()
    return realm.grid.reachable(hex_id, {near for near, tile in hexes.items() if tile.explored and carries(near, tile)})
