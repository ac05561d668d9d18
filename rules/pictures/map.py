"""The map of the kingdom and the land around it."""

from collections.abc import Collection
from typing import Literal

from PIL import Image

from rules.model.hexes import Hex
from rules.pictures import labels, land, places, regions
from rules.pictures.card import Heading, as_png, mounted
from rules.pictures.lettering import legible
from rules.pictures.overlays import influence_areas
from rules.pictures.sheet import Sheet
from rules.pictures.window import Window, overview, surroundings
from rules.realm import Realm
from rules.settlements.influence import is_waypoint
from rules.territory.extent import secondary_territory
from rules.territory.geometry import neighbours
from rules.territory.weak_points import chokepoints
from rules.wording import counted

Layer = Literal["kingdom", "home", "influence", "risk", "gm"]


def draw_map(
    realm: Realm, *, around: str | None = None, marked: Collection[str] = (), layer: Layer = "kingdom"
) -> bytes:
    """A PNG of what the realm holds: pass the players' view of it for every layer but the GM's."""
    window = _window(realm, around, layer)
    hidden = 0 if around else _hexes_outside(realm, window, layer)
    note = f"{hidden:,} more {'hex' if hidden == 1 else 'hexes'} out of view: use /map around." if hidden else ""
    return as_png(_paint(realm, window, _heading(realm, around, layer), marked, layer, note))


def _window(realm: Realm, around: str | None, layer: Layer) -> Window:
    if around:
        return surroundings(around)
    if not realm.founded:
        return overview(realm.hexes)
    return overview(_subject(realm, layer), realm.kingdom.claimed, realm.kingdom.capital)


def _hexes_outside(realm: Realm, window: Window, layer: Layer) -> int:
    return len(set(_subject(realm, layer)).difference(window))


def _paint(
    realm: Realm, window: Window, heading: Heading, marked: Collection[str], layer: Layer, note: str
) -> Image.Image:
    sheet = Sheet(window)
    hexes = _in_and_beside(realm, window)
    settlements = {hex_id: settlement for hex_id, settlement in realm.settlements.items() if hex_id in hexes}
    claimed = realm.kingdom.claimed.keys() if realm.founded else frozenset[str]()
    capital = realm.kingdom.capital if realm.founded else None
    areas = influence_areas(realm) if layer == "influence" else []
    risks = chokepoints(realm) if layer == "risk" else {}

    land.paint_terrain(sheet, hexes, "Not mapped" if layer == "gm" else "Unexplored")
    land.paint_water(sheet, hexes)
    if areas:
        regions.fade_outside(sheet, frozenset(), hexes, 0.55)
    elif claimed:
        regions.fade_outside(sheet, claimed, hexes, 0.25)
    regions.paint_areas(sheet, areas)
    land.paint_roads(sheet, hexes, settlements.keys(), {at for at in settlements if is_waypoint(realm, at)})
    regions.veil(sheet, [hex_id for hex_id, place in hexes.items() if not place.explored])
    regions.hatch(sheet, secondary_territory(realm))
    regions.highlight(sheet, risks or marked)
    regions.paint_border(sheet, claimed)
    places.paint_settlements(sheet, settlements, capital)
    labels.paint_ids(sheet, hexes)
    if not (areas or risks):
        places.paint_badges(sheet, hexes, settlements)
    regions.tag_risks(sheet, risks, settlements.keys())
    regions.tag_areas(sheet, areas, settlements.keys())

    names = labels.Names(sheet)
    names.of_settlements(settlements, capital, areas)
    if not areas:
        names.of_hexes({hex_id: place.name for hex_id, place in hexes.items() if hex_id not in settlements}, claimed)
    if names.left_out:
        note = f"{note} No room for {counted(names.left_out, 'name')}{'.' if note else ': see /hex show.'}"
    return mounted(sheet.image, heading, sheet.legend, note.strip())


def _subject(realm: Realm, layer: Layer) -> Collection[str]:
    """What the map is about. Some layers keep to the kingdom, so that a phone can read them."""
    inward = layer in ("home", "influence", "risk") and realm.founded and realm.kingdom.claimed
    return realm.kingdom.claimed if inward else realm.hexes


def _in_and_beside(realm: Realm, window: Window) -> dict[str, Hex]:
    """The hexes just outside count too, so that a road or a border runs on out of the picture."""
    near = dict.fromkeys(other for hex_id in window for other in neighbours(hex_id))
    return {hex_id: realm.hexes[hex_id] for hex_id in near if hex_id in realm.hexes}


def _heading(realm: Realm, around: str | None, layer: Layer) -> Heading:
    parts = {"influence": ["Influence"], "risk": ["Risk"], "gm": ["GM only"]}.get(layer, [])
    if around:
        parts.append(f"Around {around}")
    elif realm.founded:
        parts.append(f"Size {len(realm.kingdom.claimed)} · Turn {realm.turn}")
    title = (legible(realm.kingdom.name) or "The kingdom") if realm.founded else "Unclaimed lands"
    return Heading(title, " · ".join(parts), secret=layer == "gm")
