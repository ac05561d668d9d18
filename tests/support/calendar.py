"""Letting days pass at a table. simcord's clock starts on Thursday 1 January 2026, at midnight UTC."""

from datetime import UTC, datetime, timedelta

from bot.table import Caller
from tests.support.discord_table import text_of

HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)
FRIDAY = datetime(2026, 1, 2, 19, tzinfo=UTC)


async def skip_to(table, moment):
    while (left := moment - table.env.now()) > timedelta():
        await table.env.advance_time(min(left, 2 * DAY).total_seconds())


async def wait_until(table, moment):
    """Gives the messages that were posted meanwhile."""
    seen = {message.id for message in table.public_messages()}
    await skip_to(table, moment)
    return [message for message in table.public_messages() if message.id not in seen]


async def down_until(table, moment):
    """Gives the messages that were posted on coming back."""
    seen = {message.id for message in table.public_messages()}
    await table.bot.scheduler.stop()
    await skip_to(table, moment)
    await table.restart()
    await table.env.settle()
    return [message for message in table.public_messages() if message.id not in seen]


async def schedule(table, mode="remind", when="Friday 19:00", timezone="UTC"):
    return await table.run("gm schedule", when=when, timezone=timezone, mode=mode)


async def configure(table, change):
    await table.bot.games.configure(Caller(table.guild.id, "The tests"), change)


def saying(words, messages):
    return [message for message in messages if words in text_of(message)]


def pinged(message):
    return {member.id for member in message.mentions}


def fail_posts(table, status, times=1):
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=status, times=times)
