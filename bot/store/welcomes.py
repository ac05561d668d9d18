"""Which guilds have had their welcome. A row is needed only while its guild counts as new."""

from bot.store.database import Connection, Database


async def claim(connection: Connection, guild_id: int, joined_at: int, new_since: int) -> bool:
    """Record the guild's welcome, and say whether this is its first."""
    await connection.execute("DELETE FROM welcomes WHERE joined_at < ?", [new_since])
    added = await connection.execute("INSERT OR IGNORE INTO welcomes VALUES (?, ?)", (guild_id, joined_at))
    return added.rowcount == 1


async def has_table(database: Database, guild_id: int) -> bool:
    return bool(await database.fetch("SELECT 1 FROM campaigns WHERE guild_id = ? LIMIT 1", [guild_id]))
