from functools import partial
from typing import Literal

from discord import app_commands

from bot.client import Interaction
from cogs.kingdom import kingdom
from cogs.kit.looking import look
from cogs.kit.replying import Message, reply
from rules.export import export
from rules.imports.files import as_attachment
from rules.imports.map_csv import map_csv


@kingdom.command(name="export")
@app_commands.describe(only="map: just the map, as a CSV file for a spreadsheet")
async def export_kingdom(interaction: Interaction, only: Literal["map"] | None = None) -> None:
    """The kingdom as a JSON file, or its map as a CSV. A GM's copy has the secrets."""
    sight = await look(interaction)
    gm = sight.actor.gm
    realm = sight.table.for_gm if gm else sight.realm
    name, write = ("map.csv", map_csv) if only else ("kingdom.json", partial(export, secrets=gm))
    file = await interaction.client.workers.heavy(sight.table.guild_id, lambda: as_attachment(name, write(realm)))
    note = "This copy holds the GM's secrets." if gm else "This copy holds what the players know."
    if only and not realm.hexes:
        note = "There is no map yet, so this is a template. Put your hexes in place of its examples, then `/gm import`."
    await reply(interaction, Message(content=note, attached=[file]), ephemeral=gm)
