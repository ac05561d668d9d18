"""The map of the kingdom and the land around it."""

from collections.abc import Collection, Sequence
from typing import Literal

from rules.base.wording import counted
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies
from rules.derived.influence import is_waypoint
from rules.derived.secondary_territory import chokepoints, secondary_territory
from rules.model.hexes import Hex
from rules.pictures import map_labels, map_markers, map_regions, map_terrain
from rules.pictures.army_art import paint_route, tokens_of
from rules.pictures.art_ground import Backdrop, backdrop_of, paint_art
from rules.pictures.frame import Heading, as_png, framed, kingdom_title
from rules.pictures.influence_areas import influence_areas
from rules.pictures.map_art import MapArt
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.map_window import Window, overview
from rules.pictures.neighbours_art import domains_of, paint_domains
from rules.pictures.party_marker import flag_party, ring_party

Layer = Literal["kingdom", "home", "influence", "risk", "gm"]
_CLOSE_UP_RADIUS = 2


def draw_map(
    realm: Realm,
    art: MapArt | None = None,
    *,
    around: str | None = None,
    marked: Collection[str] = (),
    layer: Layer = "kingdom",
    route: Sequence[str] = (),
) -> bytes:
    """A PNG. It draws all that `realm` holds, so pass the players' view for every layer but the GM's.

    With `art`, the campaign's own picture, it is drawn on that. Only the GM's layer shows what is under the fog.
    With a `route`, it shows just the land around that.
    """
    backdrop = backdrop_of(realm, art, for_gm=layer == "gm")
    wanted = () if around else route or _hexes_to_show(realm, layer, backdrop)
    if around:
        window = realm.grid.disc(around, _CLOSE_UP_RADIUS)
    else:
        window = overview(realm.grid, route, route) if route else _overview(realm, wanted, backdrop)
    hidden = len(set(wanted).difference(window))
    note = f"{hidden:,} more {'hex' if hidden == 1 else 'hexes'} out of view: use /map around." if hidden else ""
    canvas = MapCanvas(realm.grid, window)
    hexes = _in_and_beside(realm, window)
    if backdrop:
        paint_art(canvas, backdrop, hexes)
    if unplaced := _paint(canvas, realm, hexes, marked, layer, route):
        note = f"{note} No room for {counted(unplaced, 'name')}{'.' if note else ': see /hex show.'}"
    return as_png(framed(canvas.image, _heading(realm, around, layer), canvas.legend, note.strip()))


def _overview(realm: Realm, wanted: Collection[str], backdrop: Backdrop | None) -> Window:
    whole = bool(backdrop and backdrop.fogless)
    if not realm.founded:
        return overview(realm.grid, wanted, realm.hexes, whole_picture=whole)
    return overview(realm.grid, wanted, realm.kingdom.claimed, realm.kingdom.capital, whole_picture=whole)


def _paint(
    canvas: MapCanvas, realm: Realm, hexes: dict[str, Hex], marked: Collection[str], layer: Layer, route: Sequence[str]
) -> int:
    """Paints from the ground up, and returns how many names found no room."""
    settlements = {hex_id: settlement for hex_id, settlement in realm.settlements.items() if hex_id in hexes}
    claimed = realm.kingdom.claimed.keys() if realm.founded else frozenset[str]()
    capital = realm.kingdom.capital if realm.founded else None
    areas = influence_areas(realm) if layer == "influence" else []
    risks = chokepoints(realm) if layer == "risk" else {}
    domains, tokens = domains_of(realm), tokens_of(all_armies(realm))

    map_terrain.paint_terrain(canvas, hexes, "Not mapped" if layer == "gm" else "Unexplored")
    map_terrain.paint_water(canvas, hexes)
    if areas:
        map_regions.fade_outside(canvas, frozenset(), hexes, 0.55)
    elif claimed:
        map_regions.fade_outside(canvas, claimed, hexes, 0.25)
    map_regions.paint_areas(canvas, areas)
    map_terrain.paint_roads(canvas, hexes, settlements.keys(), {at for at in settlements if is_waypoint(realm, at)})
    map_regions.veil(canvas, [hex_id for hex_id, place in hexes.items() if not place.explored])
    map_regions.veil(canvas, canvas.on_art - hexes.keys())
    paint_domains(canvas, domains)
    map_regions.hatch(canvas, secondary_territory(realm))
    map_regions.highlight(canvas, risks or marked)
    map_regions.paint_border(canvas, claimed)
    ring_party(canvas, realm.campaign.party_hex)
    paint_route(canvas, route)
    map_markers.paint_settlements(canvas, settlements, capital)
    if not (areas or risks):
        map_markers.paint_badges(canvas, hexes, settlements, tokens)
        tokens = {hex_id: stack for hex_id, stack in tokens.items() if hex_id not in hexes}
    map_regions.tag_risks(canvas, risks, settlements.keys())
    map_regions.tag_areas(canvas, areas, settlements.keys())
    map_markers.paint_tokens_aside(canvas, tokens)
    flag_party(canvas, realm.campaign.party_hex)
    map_labels.paint_ids(canvas, hexes)

    names = map_labels.NameLabels(canvas)
    names.of_settlements(settlements, capital, areas)
    names.of_domains(domains, hexes)
    if not areas:
        named = {hex_id: place for hex_id, place in hexes.items() if place.name and hex_id not in settlements}
        bare = {hex_id for hex_id, place in named.items() if map_markers.is_bare(place)}
        names.of_hexes({hex_id: place.name for hex_id, place in named.items()}, claimed, bare)
    return names.left_out


def _hexes_to_show(realm: Realm, layer: Layer, backdrop: Backdrop | None) -> Collection[str]:
    """The hexes that the map should show. Some layers show only claimed land, so that a phone can read them."""
    if layer in ("home", "influence", "risk") and realm.founded and realm.kingdom.claimed:
        return realm.kingdom.claimed
    if backdrop and backdrop.fogless:
        return [*realm.hexes, *backdrop.picture.hexes(realm.grid)]
    return realm.hexes


def _in_and_beside(realm: Realm, window: Window) -> dict[str, Hex]:
    """The known hexes in the window and just outside it, so that a road or a border runs on out of the picture."""
    near = dict.fromkeys(other for hex_id in window for other in realm.grid.neighbours(hex_id))
    return {hex_id: realm.hexes[hex_id] for hex_id in near if hex_id in realm.hexes}


def _heading(realm: Realm, around: str | None, layer: Layer) -> Heading:
    parts = {"influence": ["Influence"], "risk": ["Risk"], "gm": ["GM only"]}.get(layer, [])
    if around:
        parts.append(f"Around {around}")
    elif realm.founded:
        parts.append(f"Size {len(realm.kingdom.claimed)} · Turn {realm.turn}")
    title = kingdom_title(realm) if realm.founded else "Unclaimed lands"
    return Heading(title, " · ".join(parts), secret=layer == "gm")
