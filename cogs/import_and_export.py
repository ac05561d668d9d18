from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import gm
from cogs.gm.previews import preview_file
from cogs.kingdom import kingdom
from cogs.kit.replies import Message, reply
from cogs.kit.viewer import look
from rules.files.attachments import as_attachment
from rules.files.campaign_export import export
from rules.files.file_formats import read_import
from rules.files.map_export import map_csv


@kingdom.command(name="export")
@app_commands.describe(only="map: just the map, as a CSV file for a spreadsheet")
async def export_kingdom(interaction: Interaction, only: Literal["map"] | None = None) -> None:
    """The kingdom as a JSON file, or its map as a CSV. A GM's copy has the secrets."""
    viewer = await look(interaction)
    is_gm = viewer.actor.gm
    realm = viewer.all_known
    name, write = ("map.csv", map_csv) if only else ("kingdom.json", partial(export, secrets=is_gm))
    file = await interaction.client.workers.heavy(viewer.table.guild_id, lambda: as_attachment(name, write(realm)))
    note = "This copy holds the GM's secrets." if is_gm else "This copy holds what the players know."
    if only and not realm.hexes:
        note = "There is no map yet, so this is a template. Put your hexes in place of its examples, then `/gm import`."
    await reply(interaction, Message(content=note, attached=[file]), ephemeral=is_gm)


@gm.command(name="import")
@app_commands.describe(file="A CSV or xlsx map, or an export from this bot or Foundry")
async def import_file(interaction: Interaction, file: discord.Attachment) -> None:
    """Bring in a map or a kingdom, after a preview."""
    await preview_file(interaction, file, read_import)
