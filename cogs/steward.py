"""Handing a turn, or several, to the steward."""

import math
import time
from contextlib import suppress

from discord import app_commands

from bot import stewardship
from bot.client import Interaction
from cogs.gm.command_groups import table
from cogs.kit.actions import deliver
from cogs.kit.auto_defer import hold_open
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.routes import Once, route
from cogs.kit.viewer import caller_of, look_as_gm
from cogs.roll_call import call_roll_for_a_player
from rules.base.limits import MAX_TURNS_SKIPPED

_SECONDS_BETWEEN_REPORTS = 1.5
_BAR_WIDTH = 12


@app_commands.command()
async def steward(interaction: Interaction) -> None:
    """Hand the rest of your turn to the advisor. A GM hands over everyone's."""
    await hand_over(interaction)


@route("steward", Once.CARD)
async def hand_over(interaction: Interaction) -> None:
    await call_roll_for_a_player(interaction)  # it leaves the shared activities for anyone who is still to act
    await deliver(interaction, stewardship.hand_over(interaction.client, caller_of(interaction)))


@table.command()
@app_commands.describe(turns="An open turn counts as the first")
async def skip(interaction: Interaction, turns: app_commands.Range[int, 1, MAX_TURNS_SKIPPED]) -> None:
    """Time passes: the steward plays whole turns."""
    await look_as_gm(interaction)
    await hold_open(interaction)
    reported = -math.inf

    async def show_progress(played: int) -> None:
        nonlocal reported
        if played < turns and time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
            reported, bar = time.monotonic(), ("█" * (_BAR_WIDTH * played // turns)).ljust(_BAR_WIDTH, "░")
            with suppress(*SEND_ERRORS):
                await interaction.edit_original_response(content=f"{bar} The steward has played {played} of {turns}.")

    skipping = stewardship.skip_ahead(interaction.client, caller_of(interaction), turns, show_progress)
    await deliver(interaction, skipping, private=True)
