"""Links by road and water to places beyond the border. Unlike influence, they may cross unclaimed land."""

from rules.model.hexes import FeatureKind
from rules.realm import Realm
from rules.settlements.figures import has_dock
from rules.terms import Rank, Skill
from rules.territory.geometry import reachable


def can_sail(realm: Realm) -> bool:
    kingdom = realm.kingdom
    return (
        kingdom.affairs.can_sail
        or kingdom.rank(Skill.BOATING) is not Rank.UNTRAINED
        or any(has_dock(realm, settlement) for settlement in realm.own_settlements())
    )


def is_linked_by_road(realm: Realm, hex_id: str) -> bool:
    """Whether an unbroken road runs from the capital into this hex. Water serves as road if the kingdom can sail."""
    capital, sails = realm.kingdom.capital, can_sail(realm)
    roads = {
        near
        for near, tile in realm.hexes.items()
        if tile.features or tile.is_water
        if tile.explored and (tile.is_route if sails else tile.has(FeatureKind.ROAD))
    }
    return capital is not None and hex_id in roads and hex_id in reachable(capital, roads)


def is_linked_by_river(realm: Realm, hex_id: str) -> bool:
    """Whether unbroken navigable water runs from any claimed hex into this one."""
    water = {near for near, tile in realm.hexes.items() if tile.explored and tile.is_navigable}
    return hex_id in water and not reachable(hex_id, water).isdisjoint(realm.kingdom.claimed)
