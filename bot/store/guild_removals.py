"""Which guilds have removed the bot. A table's `purge` timer is the only record of that."""

import json
from collections.abc import Collection

from bot.store.database import Database
from bot.store.schema import NO_GUILD

_IN_LIST = "IN (SELECT value FROM json_each(?))"


async def stored_guilds(database: Database) -> set[int]:
    rows = await database.fetch("SELECT DISTINCT guild_id FROM campaigns WHERE guild_id != ?", [NO_GUILD])
    return {guild_id for (guild_id,) in rows}


async def mark_gone(database: Database, guild_ids: Collection[int], purge_at: int) -> None:
    """A guild that is marked already keeps its first date."""
    await database.execute(
        "INSERT INTO timers (campaign_id, kind, about, due_at) SELECT id, 'purge', 0, ? FROM campaigns"
        f" WHERE guild_id {_IN_LIST} AND id NOT IN (SELECT campaign_id FROM timers WHERE kind = 'purge')",
        (purge_at, json.dumps([*guild_ids])),
    )


async def put_off_purge(database: Database, guild_id: int, purge_at: int) -> None:
    await database.execute(
        "UPDATE timers SET due_at = ? WHERE kind = 'purge'"
        " AND campaign_id IN (SELECT id FROM campaigns WHERE guild_id = ?)",
        (purge_at, guild_id),
    )


async def last_played(database: Database, table_id: int) -> int:
    """When a member last did anything there, or 0."""
    rows = await database.fetch(
        "SELECT at FROM log WHERE campaign_id = ? AND member_id NOT NULL ORDER BY id DESC LIMIT 1", [table_id]
    )
    return rows[0][0] if rows else 0


async def mark_present(database: Database, guild_ids: Collection[int]) -> None:
    await database.execute(
        "DELETE FROM timers WHERE kind = 'purge'"
        f" AND campaign_id IN (SELECT id FROM campaigns WHERE guild_id {_IN_LIST})",
        [json.dumps([*guild_ids])],
    )
