"""Puts a campaign that was built by hand on a table of the real bot."""

from dataclasses import replace

from bot.store import campaigns
from bot.table import Table


async def store(connection, guild_id, campaign, settings):
    """As a new table with no log. The bot must not have the guild cached."""
    table = await campaigns.ensure_saved(connection, Table(0, guild_id, settings, campaign, campaigns.pack(campaign)))
    latest = max((decision.number for decision in campaign.decisions), default=0)
    await campaigns.save_campaign(connection, replace(table, next_decision=latest + 1))


async def stage(table, campaign, settings):
    """In place of whatever the `DiscordTable`'s guild was playing."""
    games, guild_id = table.bot.games, table.guild.id
    async with games.tables.all_locked(guild_id) as old, games.database.transaction() as connection:
        for gone in old:
            await campaigns.delete_table(connection, gone.id)
        await store(connection, guild_id, campaign, settings)
        games.tables.reload(guild_id)
    await table.saved()
