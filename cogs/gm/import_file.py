import discord
from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import gm
from cogs.gm.previews import propose_file
from rules.files.file_formats import read_import


@gm.command(name="import")
@app_commands.describe(file="A CSV or xlsx map, or an export from this bot or Foundry")
async def import_file(interaction: Interaction, file: discord.Attachment) -> None:
    """Bring in a map or a kingdom, after a preview."""
    await propose_file(interaction, file, read_import)
