"""A table is deleted in two steps, since erasing a long history at once would hold up every server.

One small write takes it from its guild, so that a stop leaves it either whole or gone. Its rows then go in batches.
"""

from bot.store import map_pictures
from bot.store.database import Connection, Database
from bot.store.schema import NO_GUILD

_BATCHES = {"openings": 5, "log": 200}  # rows in one transaction


async def detach(connection: Connection, table_id: int) -> None:
    """No command, button or timer can reach the table after this. Follow it with `erase`."""
    await connection.execute("UPDATE campaigns SET guild_id = ? WHERE id = ?", (NO_GUILD, table_id))
    await connection.execute("DELETE FROM timers WHERE campaign_id = ?", [table_id])


async def erase(database: Database) -> None:
    """Erase every detached table, with any that a stop or a failure left half erased."""
    for (table_id,) in await database.fetch("SELECT id FROM campaigns WHERE guild_id = ?", [NO_GUILD]):
        for name, rows in _BATCHES.items():
            batch = f"SELECT id FROM {name} WHERE campaign_id = ? LIMIT {rows}"
            while await database.execute(f"DELETE FROM {name} WHERE id IN ({batch}) RETURNING 1", [table_id]):
                pass
        await map_pictures.delete_spare(database, table_id)
        await database.execute("DELETE FROM campaigns WHERE id = ?", [table_id])  # its other rows cascade
