import asyncio

import discord
from discord import app_commands

from bot.client import Interaction
from cogs.gm.groups import gm
from cogs.gm.proposing import propose
from cogs.kit.looking import look_as_gm
from cogs.kit.replying import patience
from rules.imports.files import require_small
from rules.imports.reading import read_import
from rules.refusal import Refusal


async def download(interaction: Interaction, file: discord.Attachment) -> bytes:
    """A GM's attachment. Anyone else's, or one past the limit, is refused unread."""
    await look_as_gm(interaction)
    require_small(file.size)
    try:
        return await file.read()
    except discord.HTTPException as error:
        raise Refusal("Discord didn't hand over that file. Attach it again.") from error


@gm.command(name="import")
@app_commands.describe(file="A CSV or xlsx map, or an export from this bot or Foundry")
async def import_file(interaction: Interaction, file: discord.Attachment) -> None:
    """Bring in a map or a kingdom, after a preview."""
    async with patience(interaction):
        await propose(interaction, await asyncio.to_thread(read_import, await download(interaction, file)))
