from functools import partial

from discord import app_commands

from bot.client import Interaction
from bot.map_arts import map_job
from cogs.kit.autocomplete import known_hexes
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.components import Item, button
from cogs.kit.routes import route
from cogs.kit.viewer import Viewer, look, look_as_gm
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex, numbered_hex
from rules.embeds.map import gm_map_pages, home_pages, influence_pages, map_pages, risk_pages
from rules.pictures.art_ground import is_shown_whole
from rules.pictures.map import Layer, draw_map

CARDS["map-kingdom"] = Card(map_pages)
CARDS["map-home"] = Card(home_pages)
CARDS["map-influence"] = Card(influence_pages)
CARDS["map-risk"] = Card(risk_pages)
CARDS["map-gm"] = Card(gm_map_pages, gm=True)


async def _centres(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await known_hexes(gm=interaction.namespace.layer == "gm").choices(interaction, typed)


@app_commands.command(name="map")
@app_commands.describe(layer="What to show; gm has the secrets, for the GM's eyes only", around="A hex to see close up")
@app_commands.autocomplete(around=_centres)
async def show_map(interaction: Interaction, layer: Layer = "kingdom", around: str | None = None) -> None:
    """The map of the kingdom and the explored land."""
    viewer = await (look_as_gm if layer == "gm" else look)(interaction)
    centre = _centre(viewer.realm, around, for_gm=layer == "gm") if around else ""
    await _show(interaction, viewer, layer, centre)


def _centre(realm: Realm, typed: str, *, for_gm: bool) -> str:
    """Whoever sees the whole picture may look closely at any hex of it, described or not."""
    picture, hex_id = realm.campaign.picture, numbered_hex(realm, typed, for_gm)
    if picture and hex_id and is_shown_whole(realm, for_gm=for_gm) and picture.covers(realm.grid, hex_id):
        return hex_id
    return find_hex(realm, typed, unexplored=for_gm)


def map_button() -> Item:
    return button("Map", "map")


@route("map")
async def press_map(interaction: Interaction) -> None:
    await _show(interaction, await look(interaction), "home", "", ephemeral=True)


async def _show(
    interaction: Interaction, viewer: Viewer, layer: Layer, centre: str, *, ephemeral: bool = False
) -> None:
    realm = viewer.realm
    drawing = map_job(viewer.table, partial(draw_map, realm, around=centre, layer=layer))
    picture = drawing if realm.hexes or is_shown_whole(realm, for_gm=layer == "gm") else None
    await show_card(interaction, f"map-{layer}", centre, picture=picture, ephemeral=ephemeral)
