"""Paints the ground: terrain, fog, water and roads."""

import zlib
from collections.abc import Mapping, Set
from functools import partial

from rules.model.hexes import UNNAVIGABLE, Feature, FeatureKind, Hex
from rules.pictures import ways
from rules.pictures.card import icon
from rules.pictures.hexagon import rim
from rules.pictures.networks import river_links, road_links
from rules.pictures.palette import FOAM, SAND, WATER, mixed
from rules.pictures.sheet import Sheet
from rules.pictures.symbols import pond, rough_stream, stream, track
from rules.pictures.terrain import VARIANTS, fog, fog_swatch, terrain_swatch, tile
from rules.terms import Terrain
from rules.territory.geometry import neighbours

_SHORE = ((0, 10, mixed(WATER, FOAM, 0.35)), (0, 5.5, FOAM), (-1, 3.5, SAND))


def paint_terrain(sheet: Sheet, hexes: Mapping[str, Hex], fog_label: str) -> None:
    for hex_id in sheet.centres:
        land = hexes.get(hex_id)
        # Mixes are various enough already, and too many to cache several of each.
        variant = 0 if land and len(land.terrains) > 1 else zlib.crc32(hex_id.encode()) % VARIANTS
        sheet.stamp(tile(land.terrains, variant, sheet.hex_width) if land else fog(variant, sheet.hex_width), hex_id)
    shown = {hex_id: hexes[hex_id] for hex_id in sheet.shown(hexes)}
    for hex_id, land in shown.items():
        if land.is_water:
            shore = tuple(side for side, h in enumerate(neighbours(hex_id)) if h in hexes and not hexes[h].is_water)
            sheet.stamp(rim(shore, _SHORE, sheet.hex_width), hex_id)
    terrains = {terrain for land in shown.values() for terrain in land.terrains}
    sheet.legend |= {terrain.label: partial(terrain_swatch, terrain) for terrain in Terrain if terrain in terrains}
    if len(shown) < len(sheet.centres):
        sheet.legend[fog_label] = fog_swatch


def paint_water(sheet: Sheet, hexes: Mapping[str, Hex]) -> None:
    lakes = {hex_id for hex_id, land in hexes.items() if land.has(FeatureKind.LAKE)}
    rivers = {h: river for h, river in _with(hexes, FeatureKind.RIVER).items() if not hexes[h].is_water}
    links = river_links(rivers.keys(), lakes)
    for hex_id in sheet.shown(lakes | rivers.keys()):
        sides = tuple(sorted(links[hex_id]))
        if hexes[hex_id].is_water:
            sheet.stamp(ways.mouths(sides, sheet.hex_width), hex_id)
            continue
        navigable = hex_id not in rivers or rivers[hex_id].detail != UNNAVIGABLE
        if sides or hex_id in rivers:
            sheet.stamp(ways.river(sides, hex_id in lakes, navigable, sheet.hex_width), hex_id)
            label, swatch = ("River", stream) if navigable else ("Unnavigable", rough_stream)
            sheet.legend[label] = partial(icon, swatch)
        if hex_id in lakes:
            sheet.stamp(ways.lake(sides, sheet.hex_width), hex_id)
            sheet.legend["Lake"] = partial(icon, pond)


def paint_roads(sheet: Sheet, hexes: Mapping[str, Hex], settlements: Set[str], waypoints: Set[str]) -> None:
    roads = _with(hexes, FeatureKind.ROAD).keys()
    links = road_links(roads, waypoints)
    for hex_id in sheet.shown(roads | waypoints):
        if links[hex_id] or hex_id in roads:
            sheet.stamp(ways.road(tuple(sorted(links[hex_id])), hex_id in settlements, sheet.hex_width), hex_id)
            sheet.legend["Road"] = partial(icon, track)


def _with(hexes: Mapping[str, Hex], kind: FeatureKind) -> dict[str, Feature]:
    return {hex_id: feature for hex_id, land in hexes.items() if (feature := land.find(kind))}
