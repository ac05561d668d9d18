"""Paints the ground: terrain, fog, water and roads."""

import zlib
from collections.abc import Mapping, Set
from functools import partial

from rules.base.terms import Terrain
from rules.model.hexes import UNNAVIGABLE, Feature, FeatureKind, Hex
from rules.pictures import road_and_river_art
from rules.pictures.feature_art import pond, rough_stream, stream, track
from rules.pictures.frame import icon
from rules.pictures.hexagon import rim
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.palette import FOAM, SAND, WATER, mixed
from rules.pictures.road_and_river_links import river_links, road_links
from rules.pictures.terrain_art import VARIANTS, fog, fog_swatch, terrain_swatch, tile

_SHORE = ((0, 10, mixed(WATER, FOAM, 0.35)), (0, 5.5, FOAM), (-1, 3.5, SAND))


def paint_terrain(canvas: MapCanvas, hexes: Mapping[str, Hex], fog_label: str) -> None:
    drawn = [hex_id for hex_id in canvas.centres if hex_id not in canvas.on_art]
    for hex_id in drawn:
        land = hexes.get(hex_id)
        # A hex of several terrains has one variant only, since there are too many mixes to cache several of each.
        variant = 0 if land and len(land.terrains) > 1 else zlib.crc32(hex_id.encode()) % VARIANTS
        ground = partial(tile, land.terrains) if land else fog
        canvas.stamp(ground(variant, canvas.hex_width, canvas.flat), hex_id)
    shown = {hex_id: hexes[hex_id] for hex_id in canvas.shown(hexes) if hex_id not in canvas.on_art}
    for hex_id, land in shown.items():
        if land.is_water:
            beside = canvas.grid.neighbours(hex_id)
            shore = tuple(side for side, h in enumerate(beside) if h in hexes and not hexes[h].is_water)
            canvas.stamp(rim(shore, _SHORE, canvas.hex_width, canvas.flat), hex_id)
    terrains = {terrain for land in shown.values() for terrain in land.terrains}
    canvas.legend |= {terrain.label: partial(terrain_swatch, terrain) for terrain in Terrain if terrain in terrains}
    if len(shown) < len(drawn):
        canvas.legend[fog_label] = fog_swatch


def paint_water(canvas: MapCanvas, hexes: Mapping[str, Hex]) -> None:
    """The GM's picture has its own waters, in their true courses. There a river or a lake gets a badge instead."""
    lakes = {hex_id for hex_id, land in hexes.items() if land.has(FeatureKind.LAKE)}
    rivers = {h: river for h, river in _features_by_hex(hexes, FeatureKind.RIVER).items() if not hexes[h].is_water}
    links = river_links(canvas.grid, rivers.keys(), lakes)
    for hex_id in canvas.shown((lakes | rivers.keys()) - canvas.on_art):
        sides = tuple(sorted(links[hex_id]))
        if hexes[hex_id].is_water:
            canvas.stamp(road_and_river_art.mouths(sides, canvas.hex_width, canvas.flat), hex_id)
            continue
        navigable = hex_id not in rivers or rivers[hex_id].detail != UNNAVIGABLE
        if sides or hex_id in rivers:
            river = road_and_river_art.river(sides, hex_id in lakes, navigable, canvas.hex_width, canvas.flat)
            canvas.stamp(river, hex_id)
            canvas.courses[hex_id].append(road_and_river_art.river_course(sides, hex_id in lakes, canvas.flat))
            label, swatch = ("River", stream) if navigable else ("Unnavigable", rough_stream)
            canvas.legend[label] = partial(icon, swatch)
        if hex_id in lakes:
            canvas.stamp(road_and_river_art.lake(sides, canvas.hex_width, canvas.flat), hex_id)
            canvas.courses[hex_id].append(road_and_river_art.LAKE_COURSE)
            canvas.legend["Lake"] = partial(icon, pond)


def paint_roads(canvas: MapCanvas, hexes: Mapping[str, Hex], settlements: Set[str], waypoints: Set[str]) -> None:
    roads = _features_by_hex(hexes, FeatureKind.ROAD).keys()
    links = road_links(canvas.grid, roads, waypoints)
    for hex_id in canvas.shown(roads | waypoints):
        if links[hex_id] or hex_id in roads:
            sides = tuple(sorted(links[hex_id]))
            canvas.stamp(road_and_river_art.road(sides, hex_id in settlements, canvas.hex_width, canvas.flat), hex_id)
            canvas.courses[hex_id].append(road_and_river_art.road_course(sides, hex_id in settlements, canvas.flat))
            canvas.legend["Road"] = partial(icon, track)


def _features_by_hex(hexes: Mapping[str, Hex], kind: FeatureKind) -> dict[str, Feature]:
    return {hex_id: feature for hex_id, land in hexes.items() if (feature := land.find(kind))}
