"""The best way for an army to a hex. It uses only explored land, so a route tells the players nothing new."""

from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import product
from typing import Literal, NamedTuple

from rules.affairs.trade_routes import can_sail
from rules.base.terms import Skill, Terrain
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import borders
from rules.derived.ownership import is_enemy_land
from rules.model.hexes import FeatureKind, Hex

DEPLOY_SKILLS = (Skill.EXPLORATION, Skill.BOATING, Skill.MAGIC)
OWN_BORDER, ENEMY_BORDER = 5, 10  # added to the DC
_ROUGH = (Terrain.SWAMP, Terrain.MOUNTAINS)
_NEARBY = (3, 8)  # searched first, since most marches are short and a search grows as the square of its reach
Way = Literal["road", "land", "water"]


class Route(NamedTuple):
    hexes: tuple[str, ...]  # from the start to the end, both included. By magic, only those two
    length: int  # a slow hex counts as 2
    border_dc: int
    by_road: bool = False


def best_route(realm: Realm, skill: Skill, start: str, end: str) -> Route | None:
    """Within the skill's range, the route with the best odds, and of those the shortest."""
    lowest, most = border_dc(realm, start, end), realm.rules.warfare.ranges.of(skill)
    if skill is Skill.MAGIC:
        length = realm.grid.distance(start, end)
        return Route((start, end), length, lowest) if length <= most else None
    ways: tuple[Way, ...] = ("water",) if skill is Skill.BOATING else ("road", "land")
    borders_allowed = [dc for dc in (0, OWN_BORDER, ENEMY_BORDER) if dc >= lowest]
    distance = realm.grid.distance(start, end)
    reaches = [reach for reach in (*_NEARBY, most) if distance <= reach <= most]
    for way in ways:  # a road's better degree is worth as much as the worst border costs
        for allowed, reach in product(borders_allowed, reaches) if _cost_of(realm, end, way) else ():
            steps = _steps_from(realm, start, way, allowed, reach)
            if end in steps:
                return Route(_path_to(steps, end), steps[end].length, allowed, way == "road")
    return None


def border_dc(realm: Realm, one: str, other: str) -> int:
    """What going straight from one hex to the other adds to the DC."""
    if _enemy_in(realm, one) != _enemy_in(realm, other):
        return ENEMY_BORDER
    return OWN_BORDER if realm.holds(one) != realm.holds(other) else 0


def _enemy_in(realm: Realm, hex_id: str) -> str:
    is_known = hex_id in realm.hexes and realm.hexes[hex_id].explored
    return realm.kingdom.affairs.land[hex_id] if is_known and is_enemy_land(realm, hex_id) else ""


class _Step(NamedTuple):
    length: int
    previous: str


@remembered
def _steps_from(realm: Realm, start: str, way: Way, allowed_dc: int, most: int) -> Mapping[str, _Step]:
    """Dijkstra's search, over the hexes that can be reached with no border that adds more than `allowed_dc`."""
    if way != "land" and not _cost_of(realm, start, way):
        return {}
    steps, waiting = {start: _Step(0, "")}, [(0, start)]
    met = {start}
    while waiting:
        length, here = heappop(waiting)
        for near in realm.grid.neighbours(here):
            if near in met:  # the cost is in the hex entered, so the first way into it is the shortest
                continue
            met.add(near)
            cost = _cost_of(realm, near, way)
            if cost and length + cost <= most and border_dc(realm, start, near) <= allowed_dc:
                steps[near] = _Step(length + cost, here)
                heappush(waiting, (length + cost, near))
    return steps


def _path_to(steps: Mapping[str, _Step], end: str) -> tuple[str, ...]:
    path = [end]
    while previous := steps[path[-1]].previous:
        path.append(previous)
    return tuple(reversed(path))


def _cost_of(realm: Realm, hex_id: str, way: Way) -> int:
    """How many hexes it counts as to enter this one. 0 if it can't be entered that way."""
    tile = realm.hexes.get(hex_id)
    if not (tile and tile.explored):
        return 0
    if way == "water":
        return 1 if tile.is_navigable else 0
    if tile.is_water:
        return 0
    if _is_sailed(realm, tile):
        return 1
    settlement = realm.settlements.get(hex_id)
    has_road = bool(settlement) or tile.has(FeatureKind.ROAD)
    if way == "road" and not has_road:
        return 0
    if tile.terrains[0] in _ROUGH and not has_road:
        return 2
    if not tile.has_water or tile.has(FeatureKind.BRIDGE):
        return 1
    return 1 if settlement and any(border.bridge for border in borders(settlement)) else 2


def _is_sailed(realm: Realm, tile: Hex) -> bool:
    """A navigable river is a road for a kingdom that can sail, and so is no water to cross."""
    return tile.has(FeatureKind.RIVER) and tile.is_navigable and _can_sail(realm)


_can_sail = remembered(can_sail)
