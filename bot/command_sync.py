"""Tells Discord about the slash commands, but only when it doesn't already hold them."""

from __future__ import annotations

import hashlib
import json
import logging
from typing import TYPE_CHECKING

from discord import app_commands

if TYPE_CHECKING:
    from bot.client import KingdomBot

log = logging.getLogger(__name__)

LAST_SYNC = "last_command_sync"


async def sync_commands(bot: KingdomBot) -> None:
    """Sync unless both our commands and Discord's are as the last sync left them.

    Comparing only ours isn't enough: the same database may meet a new application, or come from an older backup.
    """
    if await bot.database.get_setting(LAST_SYNC) == _fingerprint(bot, await bot.tree.fetch_commands()):
        return
    held = await bot.tree.sync()
    await bot.database.set_setting(LAST_SYNC, _fingerprint(bot, held))
    log.info("Sent %d commands to Discord.", len(held))


def _fingerprint(bot: KingdomBot, held: list[app_commands.AppCommand]) -> str:
    ours = {command.name: command.to_dict(bot.tree) for command in bot.tree.get_commands()}
    theirs = {command.name: command.to_dict() for command in held}
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()
