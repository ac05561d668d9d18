"""Which message shows each public result, so that it can be edited if the action is taken back."""

from typing import NamedTuple

from bot.store.database import Database


class Posted(NamedTuple):
    entry_id: int
    channel_id: int
    message_id: int


async def keep(database: Database, table_id: int, posted: Posted) -> None:
    """It does nothing for a table that has been deleted meanwhile."""
    await database.execute(
        "REPLACE INTO result_messages SELECT id, ?, ?, ? FROM campaigns WHERE id = ?", (*posted, table_id)
    )


async def affected_by(database: Database, table_id: int, entry_id: int, limit: int) -> list[Posted]:
    """Newest first: an entry's own message and, if it is a rewind, those of the actions that it took back."""
    rows = await database.fetch(
        "SELECT entry_id, channel_id, message_id FROM result_messages WHERE campaign_id = ?1 AND entry_id IN"
        " (SELECT ?2 UNION SELECT entry_id FROM rewound WHERE campaign_id = ?1 AND rewind_id = ?2)"
        " ORDER BY entry_id DESC LIMIT ?3",
        (table_id, entry_id, limit),
    )
    return [Posted(*row) for row in rows]
