"""Puts a campaign that was built by hand in the real store, and plays it there."""

from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.store import campaigns, documents
from bot.store.database import Database
from bot.table import Caller, Table
from rules.base.refusal import NeedsConfirmation


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


async def store(connection, guild_id, campaign, settings):
    """As a new table with no log. The bot must not have the guild cached."""
    table = await campaigns.ensure_saved(connection, Table(0, guild_id, settings, campaign, documents.pack(campaign)))
    latest = max((decision.number for decision in campaign.decisions), default=0)
    await campaigns.save_campaign(connection, replace(table, next_decision=latest + 1))


async def stage(table, campaign, settings):
    """In place of whatever the `DiscordTable`'s guild was playing."""
    games, guild_id = table.bot.games, table.guild.id
    async with games.tables.all_locked(guild_id) as old:
        async with games.database.transaction() as connection:
            for gone in old:
                await connection.execute("DELETE FROM campaigns WHERE id = ?", [gone.id])
            await store(connection, guild_id, campaign, settings)
        games.tables.evict(guild_id)
    await table.saved()


def caller_for(guild_id, actor):
    """At a table where each member's id is their seat."""
    return Caller(guild_id, actor.name, next(iter(actor.seats), 99), manages_server=actor.gm)


async def play_confirming(games, caller, action, confirmed=()):
    try:
        return await games.play(caller, action, confirmed)
    except NeedsConfirmation as asked:
        return await play_confirming(games, caller, action, (*confirmed, asked.warning))
