"""Deferring an interaction, ephemerally, when its reply would otherwise miss Discord's deadline."""

import asyncio
import logging

from bot.client import Interaction
from cogs.kit.channel_problems import SEND_ERRORS

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 2  # Discord allows 3


def watch(interaction: Interaction, *, in_place: bool = False) -> asyncio.TimerHandle:
    """With `in_place` the deferral shows nothing, and leaves the pressed message to be edited."""

    def defer() -> None:
        interaction.extras["deferral"] = asyncio.create_task(_defer(interaction, in_place=in_place))

    timer = interaction.extras["watch"] = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, defer)
    return timer


async def stop_watching(interaction: Interaction) -> None:
    """Call this before replying. Only then does `interaction.response` reliably show whether it was deferred."""
    if timer := interaction.extras.pop("watch", None):
        timer.cancel()
    if deferral := interaction.extras.pop("deferral", None):
        await deferral


async def hold_open(interaction: Interaction, *, in_place: bool = False) -> None:
    """Defer at once, for work that is known to be long."""
    await stop_watching(interaction)
    await _defer(interaction, in_place=in_place)


async def _defer(interaction: Interaction, *, in_place: bool) -> None:
    try:
        if not interaction.response.is_done():
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
    except SEND_ERRORS as error:
        log.warning("Discord wouldn't hold interaction %s open: %s", interaction.id, error)
