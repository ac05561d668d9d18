"""Finding out which leaders' players have left the server.

With only the `guilds` intent, the bot hears nothing when a member leaves. So it asks Discord whenever the table is
about to wait for someone.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.client import Interaction, KingdomBot
from bot.schedule.scheduled_turns import caller_for
from bot.schedule.scheduler import Handler
from bot.store.timers import Timer
from bot.table import Table, TableSettings, bot_caller
from bot.write_path import Played
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.viewer import look
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.core.actor import is_allowed

log = logging.getLogger(__name__)
_UNKNOWN_MEMBER_OR_USER = (10007, 10013)  # Discord's error codes
_SECONDS_TO_ANSWER = 2  # a member may be waiting for their reply


async def call_roll(bot: KingdomBot, table: Table) -> bool:
    """Update the table's list of departed members, and return whether it changed."""
    guild, kingdom = bot.get_guild(table.guild_id), table.campaign.kingdom
    if guild is None or kingdom is None:
        return False
    seats = {leader.player for leader in kingdom.leaders.values()}
    members = [member for member, seat in table.settings.seats.items() if seat in seats]
    answers = await asyncio.gather(*(_is_present(guild, member) for member in members))
    gone = {member for member, present in zip(members, answers, strict=True) if present is False}
    here = {member for member, present in zip(members, answers, strict=True) if present}

    def amended(latest: Table) -> TableSettings:
        return replace(latest.settings, departed=(latest.settings.departed | gone) - here)

    if amended(table) == table.settings:
        return False
    await bot.games.configure(bot_caller(table), amended)
    bot.dispatch("board_stale", bot_caller(table))
    return True


async def call_roll_for_a_player(interaction: Interaction) -> None:
    """An onlooker is about to be refused, so Discord isn't asked."""
    viewer = await look(interaction)
    if is_allowed(viewer.realm, viewer.actor, Who.PLAYERS):
        await call_roll(interaction.client, viewer.table)


def after_roll_call(bot: KingdomBot, handler: Handler) -> Handler:
    async def handle(timer: Timer) -> None:
        await call_roll(bot, await bot.games.tables.find(caller_for(timer)))
        await handler(timer)

    return handle


async def _is_present(guild: discord.Guild, member_id: int) -> bool | None:
    """None if Discord didn't say."""
    try:
        await asyncio.wait_for(guild.fetch_member(member_id), _SECONDS_TO_ANSWER)
    except SEND_ERRORS as error:
        if isinstance(error, discord.NotFound) and error.code in _UNKNOWN_MEMBER_OR_USER:
            return False
        log.warning("Couldn't find out whether a member is still in guild %s: %s", guild.id, error)
        return None
    return True


def _needs_roll_call(played: Played) -> bool:
    """Whether the table may now be waiting for someone, or a departed member has acted."""
    entry = played.entry
    if entry.opens_turn or entry.member_id in played.table.settings.departed:
        return True
    return any(decision.role for decision in played.asked)


async def _on_played(bot: KingdomBot, played: Played, channel_id: int | None, interaction: Interaction | None) -> None:
    if _needs_roll_call(played):
        with suppress(Refusal):  # the table was deleted meanwhile
            await call_roll(bot, played.table)


async def setup(bot: KingdomBot) -> None:
    bot.add_listener(partial(_on_played, bot), "on_played")
