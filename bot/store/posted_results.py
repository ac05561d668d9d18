"""Which message shows each public result, so that later results can join it and undo can put it right."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database
from rules.model.report import Placement

_SELECT = "SELECT entry_id, channel_id, message_id, placement, asked FROM result_messages WHERE campaign_id = ?1"


class Posted(NamedTuple):
    entry_id: int
    channel_id: int
    message_id: int
    placement: Placement
    asked: Sequence[int]  # the numbers of the decisions that the entry opened


async def keep(database: Database, table_id: int, posted: Posted) -> None:
    """It does nothing for a table that has been deleted meanwhile."""
    await database.execute(
        "REPLACE INTO result_messages SELECT id, ?, ?, ?, ?, ? FROM campaigns WHERE id = ?",
        (*posted[:-1], json.dumps(posted.asked), table_id),
    )


async def of_entry(database: Database, table_id: int, entry_id: int) -> Posted | None:
    return await _latest(database, "entry_id = ?2", table_id, entry_id)


async def asking(database: Database, table_id: int, decision: int) -> Posted | None:
    return await _latest(database, "asked != '[]' AND ?2 IN (SELECT value FROM json_each(asked))", table_id, decision)


async def latest_standing(database: Database, table_id: int, placement: Placement, since: int) -> Posted | None:
    stands = "(SELECT standing FROM log WHERE id = entry_id) = 'stands'"
    return await _latest(database, f"placement = ?2 AND entry_id >= ?3 AND {stands}", table_id, placement, since)


async def open_run(database: Database, table_id: int, since: int) -> Posted | None:
    """The latest result, if it is an edit made after the Unix time `since`, and no undo or redo has followed it."""
    condition = (
        "entry_id = (SELECT max(entry_id) FROM result_messages WHERE campaign_id = ?1) AND placement = ?2"
        " AND (SELECT at FROM log WHERE id = entry_id) > ?3"
        " AND NOT EXISTS (SELECT 1 FROM log WHERE campaign_id = ?1 AND id > entry_id AND kind != 'action')"
    )
    return await _latest(database, condition, table_id, Placement.EDITS, since)


async def newer_than(database: Database, table_id: int, message_id: int) -> bool:
    """Whether a result was posted after this message. Discord's ids grow with time."""
    return bool(await _found(database, "message_id > ?2 LIMIT 1", table_id, message_id))


async def on_message(database: Database, table_id: int, message_id: int) -> list[Posted]:
    """Oldest first."""
    return await _found(database, "message_id = ?2 ORDER BY entry_id", table_id, message_id)


async def affected_by(database: Database, table_id: int, entry_id: int, limit: int) -> list[Posted]:
    """Newest first: an entry's own message and, if it is a rewind, those of the actions that it took back."""
    condition = (
        "entry_id IN (SELECT ?2 UNION SELECT entry_id FROM rewound WHERE campaign_id = ?1 AND rewind_id = ?2)"
        " GROUP BY message_id ORDER BY message_id DESC LIMIT ?3"
    )
    return await _found(database, condition, table_id, entry_id, limit)


async def _latest(database: Database, condition: str, *arguments: object) -> Posted | None:
    return next(iter(await _found(database, f"{condition} ORDER BY entry_id DESC LIMIT 1", *arguments)), None)


async def _found(database: Database, condition: str, *arguments: object) -> list[Posted]:
    rows = await database.fetch(f"{_SELECT} AND {condition}", arguments)
    return [
        Posted(entry_id, channel_id, message_id, Placement(placement), json.loads(asked))
        for entry_id, channel_id, message_id, placement, asked in rows
    ]
