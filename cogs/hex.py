from functools import partial

from discord import app_commands

from bot.client import Interaction
from bot.map_arts import map_job
from cogs.kit.actions import act
from cogs.kit.autocomplete import autocomplete, known_hexes, legal, legal_skills
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.viewer import look, look_as_gm
from rules.derived.hex_lookup import find_hex
from rules.embeds.hex import hex_pages
from rules.model.orders import Order
from rules.orders.perform import Perform
from rules.pictures.map import draw_map

HEX = "Its number, such as 4.20, or its name"

group = app_commands.Group(name="hex", description="Look at a hex, or work its land")
CARDS["hex"] = Card(hex_pages)
CARDS["secret-hex"] = Card(partial(hex_pages, for_gm=True), gm=True)


@group.command()
@app_commands.describe(hex=HEX, private="For the GM: with its secrets, shown to you alone")
@autocomplete(hex=known_hexes())
async def show(interaction: Interaction, hex: str, private: bool = False) -> None:
    """What a hex holds, who influences it, and what can be done there."""
    viewer = await (look_as_gm if private else look)(interaction)
    hex_id = find_hex(viewer.realm, hex, unexplored=private)
    drawing = partial(draw_map, viewer.realm, around=hex_id, marked=[hex_id], layer="gm" if private else "kingdom")
    await show_card(interaction, "secret-hex" if private else "hex", hex_id, picture=map_job(viewer.table, drawing))


@app_commands.command()
@app_commands.describe(hex=HEX, skill="Left out, the kingdom's best")
@autocomplete(hex=legal("claim-hex", "hex"), skill=legal_skills("claim-hex"))
async def claimhex(interaction: Interaction, hex: str, skill: str = "") -> None:
    """Claim an explored hex next to the kingdom."""
    await act(interaction, Perform(Order("claim-hex", skill, hex=hex)))


@group.command()
@app_commands.describe(hexes="4.20, a list such as 4.20, 4.21, or 4.18..6.22", skill="Left out, the kingdom's best")
@autocomplete(hexes=legal("abandon-hex", "hex", several=True), skill=legal_skills("abandon-hex"))
async def abandon(interaction: Interaction, hexes: str, skill: str = "") -> None:
    """Give up claimed hexes."""
    await act(interaction, Perform(Order("abandon-hex", skill, hex=hexes)))


@group.command()
@app_commands.describe(hex=HEX, mode="Danger, prepare, or a feature to remove. Left out, the first that applies")
@autocomplete(hex=legal("clear-hex", "hex"), mode=legal("clear-hex", "choice"))
async def clear(interaction: Interaction, hex: str, mode: str = "") -> None:
    """Drive out danger, prepare a settlement site, or remove an improvement."""
    await act(interaction, Perform(Order("clear-hex", hex=hex, choice=mode)))


@group.command()
@app_commands.describe(hex=HEX)
@autocomplete(hex=legal("build-roads", "hex"))
async def road(interaction: Interaction, hex: str) -> None:
    """Build a road."""
    await act(interaction, Perform(Order("build-roads", hex=hex)))


@group.command()
@app_commands.describe(hex=HEX)
@autocomplete(hex=legal("establish-farmland", "hex"))
async def farm(interaction: Interaction, hex: str) -> None:
    """Establish Farmland, to help feed the kingdom."""
    await act(interaction, Perform(Order("establish-farmland", hex=hex)))


@group.command()
@app_commands.describe(hex=HEX, kind="Lumber camp, mine or quarry")
@autocomplete(hex=legal("establish-work-site", "hex"), kind=legal("establish-work-site", "choice"))
async def worksite(interaction: Interaction, hex: str, kind: str) -> None:
    """Establish a Work Site, for Lumber, Ore or Stone each turn."""
    await act(interaction, Perform(Order("establish-work-site", hex=hex, choice=kind)))


@group.command()
@app_commands.describe(hex=HEX)
@autocomplete(hex=legal("fortify-hex", "hex"))
async def fortify(interaction: Interaction, hex: str) -> None:
    """Raise a fort, which lowers Unrest."""
    await act(interaction, Perform(Order("fortify-hex", hex=hex)))


@group.command()
@app_commands.describe(hex=HEX, kind="River or lake. Left out, a river")
@autocomplete(hex=legal("irrigation", "hex"), kind=legal("irrigation", "choice"))
async def irrigate(interaction: Interaction, hex: str, kind: str = "") -> None:
    """Bring water to a hex, or cleanse a fouled one."""
    await act(interaction, Perform(Order("irrigation", hex=hex, choice=kind)))
