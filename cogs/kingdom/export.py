from functools import partial
from typing import Literal

from discord import app_commands

from bot.client import Interaction
from cogs.kingdom import kingdom
from cogs.kit.replies import Message, reply
from cogs.kit.viewer import look
from rules.files.attachments import as_attachment
from rules.files.campaign_export import export
from rules.files.map_export import map_csv


@kingdom.command(name="export")
@app_commands.describe(only="map: just the map, as a CSV file for a spreadsheet")
async def export_kingdom(interaction: Interaction, only: Literal["map"] | None = None) -> None:
    """The kingdom as a JSON file, or its map as a CSV. A GM's copy has the secrets."""
    viewer = await look(interaction)
    gm = viewer.actor.gm
    realm = viewer.all_known
    name, write = ("map.csv", map_csv) if only else ("kingdom.json", partial(export, secrets=gm))
    file = await interaction.client.workers.heavy(viewer.table.guild_id, lambda: as_attachment(name, write(realm)))
    note = "This copy holds the GM's secrets." if gm else "This copy holds what the players know."
    if only and not realm.hexes:
        note = "There is no map yet, so this is a template. Put your hexes in place of its examples, then `/gm import`."
    await reply(interaction, Message(content=note, attached=[file]), ephemeral=gm)
