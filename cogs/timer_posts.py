"""Posting for a timer. No member is waiting for a reply, so the GM is told of a failure at their next command."""

import logging
from collections.abc import Callable
from http import HTTPStatus

import discord

from bot.client import Interaction, KingdomBot
from bot.schedule.recurrence import Halt, now
from bot.schedule.scheduled_turns import caller_for
from bot.schedule.scheduler import RETRY_DELAYS, Handler, TryLater
from bot.store.timers import Timer
from bot.table import Table, TableSettings
from cogs.kit.channel_problems import SEND_ERRORS, why_unsent
from cogs.kit.replies import Message, post
from cogs.kit.viewer import caller_of, look
from rules.base.refusal import Refusal

log = logging.getLogger(__name__)
MOST_FAILED_POSTS = 6  # in a row, before the schedule pauses: Discord bans a bot for many failed requests


def channel_of(table: Table) -> int | None:
    settings = table.settings
    if settings.channel_id:
        return settings.channel_id
    return settings.schedule.channel_id if settings.schedule else settings.board and settings.board[0]


def posting_handler(bot: KingdomBot, compose: Callable[[KingdomBot, Table, Timer], Message | None]) -> Handler:
    """A timer's handler that posts the message from `compose`, if there is one."""

    async def handle(timer: Timer) -> None:
        table = await bot.games.tables.find(caller_for(timer))
        if message := compose(bot, table, timer):
            await post_for(bot, timer, table, message)

    return handle


async def post_for(bot: KingdomBot, timer: Timer, table: Table, message: Message) -> discord.Message | None:
    """The nonce lets Discord drop a repeat, should the bot die between sending and recording that it has."""
    if not (channel_id := channel_of(table)):
        return None
    try:
        sent = await post(bot, channel_id, message, nonce=f"timer-{timer.id}")
    except SEND_ERRORS as error:
        status = error.status if isinstance(error, discord.HTTPException) else HTTPStatus.SERVICE_UNAVAILABLE
        is_temporary = status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS
        if is_temporary and timer.failures < len(RETRY_DELAYS):
            raise TryLater(error) from error
        log.warning("Gave up on %s in channel %s: %s", timer, channel_id, error)
        cause = await why_unsent(bot.get_guild(table.guild_id), channel_id, error)
        trouble = f"A reminder or report couldn't be posted in <#{channel_id}> <t:{now()}:R>: {cause}."
        await bot.games.configure(caller_for(timer), lambda latest: _after_failure(latest, trouble))
        return None
    if table.settings.clock.failed_posts:
        await bot.games.configure(caller_for(timer), lambda latest: latest.with_clock(failed_posts=0))
    return sent


def _after_failure(table: Table, trouble: str) -> TableSettings:
    failed = table.settings.clock.failed_posts + 1
    halt = table.settings.clock.halt
    if failed >= MOST_FAILED_POSTS and table.running_schedule:
        halt = Halt(table.turn, "the bot couldn't post")
    if halt and table.turn <= halt.turn:
        trouble += f" The schedule is paused, because {halt.reason}: set it again with `/gm schedule`."
    return table.with_clock(failed_posts=failed, trouble=trouble, halt=halt)


async def _tell_gm_of_failure(interaction: Interaction, command: object) -> None:
    try:
        viewer = await look(interaction)
    except Refusal:  # the command needed no table
        return
    if not (viewer.actor.gm and (trouble := viewer.table.settings.clock.trouble)):
        return
    try:
        await interaction.followup.send(f"⚠️ {trouble}", ephemeral=True)
    except SEND_ERRORS as error:
        log.warning("The GM will be told of a failed post at a later command: %s", error)
    else:
        caller = caller_of(interaction, viewer.table.id)
        await interaction.client.games.configure(caller, lambda table: table.with_clock(trouble=""))


async def setup(bot: KingdomBot) -> None:
    bot.add_listener(_tell_gm_of_failure, "on_app_command_completion")
