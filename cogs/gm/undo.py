from discord import app_commands

from bot import undo_redo
from bot.client import Interaction
from bot.store.confirmations import Request
from cogs.gm.command_groups import gm
from cogs.kit.actions import carry_out, deliver
from cogs.kit.viewer import caller_of


@gm.command()
async def undo(interaction: Interaction) -> None:
    """Take back the latest action."""
    await deliver(interaction, undo_redo.undo(interaction.client.games, caller_of(interaction)), private=True)


@gm.command()
async def redo(interaction: Interaction) -> None:
    """Take back the latest undo."""
    await deliver(interaction, undo_redo.redo(interaction.client.games, caller_of(interaction)), private=True)


@gm.command()
@app_commands.describe(turn="Left out, this one; 0 is the founding")
async def rewind(interaction: Interaction, turn: app_commands.Range[int, 0, 1_000_000] | None = None) -> None:
    """Go back to the start of a turn. Your preparation stays."""
    await carry_out(interaction, Request(private=True, rewind=True, rewind_to=turn))
