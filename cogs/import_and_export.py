from functools import partial
from typing import Literal

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.picture_storage import picture_to_hand_back
from bot.store import map_pictures
from cogs.gm.command_groups import gm
from cogs.gm.map_picture import preview_picture
from cogs.gm.previews import preview_change, uploaded
from cogs.kingdom import kingdom
from cogs.kit.autocomplete import autocomplete, known_hexes
from cogs.kit.replies import Message, reply
from cogs.kit.viewer import look
from rules.base.refusal import Refusal
from rules.files.attachments import as_attachment
from rules.files.campaign_export import export
from rules.files.campaign_import import RestoreCampaign
from rules.files.file_formats import NO_ARMY_TO_PLACE, placed_at, read_import
from rules.files.map_export import map_csv
from rules.files.picture_formats import picture_suffix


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
    picture = await picture_to_hand_back(interaction.client.games, viewer.table) if is_gm and not only else []
    if picture:
        note += " Keep the map's picture with it: `/gm import` takes each in turn."
    await reply(interaction, Message(content=note, attached=[file, *picture]), ephemeral=is_gm)


@gm.command(name="import")
@app_commands.describe(file="A map, armies, or a bot or Foundry export", hex="An army's")
@autocomplete(hex=known_hexes(gm=True))
async def import_file(interaction: Interaction, file: discord.Attachment, hex: str = "") -> None:
    """Bring in a file, after a preview."""
    await preview_import(interaction, file, hex)


async def preview_import(interaction: Interaction, file: discord.Attachment, army_hex: str = "") -> None:
    """Answers with the private preview of a picture, a sheet, armies or an export."""
    async with uploaded(interaction, file) as data:
        if picture_suffix(data):
            if army_hex:
                raise Refusal(NO_ARMY_TO_PLACE)
            await preview_picture(interaction, data)
            return
        bot, table = interaction.client, (await look(interaction)).table
        action = await bot.workers.heavy(table.guild_id, partial(read_import, data))
        if army_hex:
            action = placed_at(action, army_hex)
        if isinstance(action, RestoreCampaign) and (picture := action.campaign.picture):
            action = replace(action, lacks_picture=not await map_pictures.has(bot.database, table.id, picture.digest))
        await preview_change(interaction, action)
