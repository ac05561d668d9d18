"""Timers are rows, added in the transaction that saves the state which calls for them."""

import json
from collections.abc import Collection
from typing import Literal, NamedTuple

from bot.store.database import Connection, Database

# Each comment says what `Timer.about` holds for that kind.
Kind = Literal[
    "turn",  # a scheduled time
    "nudge",  # the scheduled time that it warns of
    "reminder",  # the turn before the one that is due
    "report",  # the log entry of something that the schedule played
    "board",  # the message with a scheduled Upkeep report, which the board should follow
    "halted",  # the turn in which the schedule paused itself
    "all-done",  # the turn
    "spare-pictures",  # nothing: the pictures that the map doesn't use can go
    "purge",  # nothing: the bot was removed from the guild
]


class Timer(NamedTuple):
    id: int
    guild_id: int
    table_id: int
    kind: Kind
    about: int
    due_at: int
    failures: int


async def add(connection: Connection, table_id: int, kind: Kind, about: int, due_at: int) -> None:
    await connection.execute(
        "INSERT INTO timers (campaign_id, kind, about, due_at) VALUES (?, ?, ?, ?)", (table_id, kind, about, due_at)
    )


async def cancel(connection: Connection, table_id: int, *kinds: Kind) -> None:
    await connection.executemany(
        "DELETE FROM timers WHERE campaign_id = ? AND kind = ?", [(table_id, kind) for kind in kinds]
    )


async def earliest(
    database: Database, limit: int, but_tables: Collection[int], shard_count: int, shard_ids: Collection[int]
) -> list[Timer]:
    rows = await database.fetch(
        "SELECT timers.id, guild_id, campaign_id, kind, about, due_at, failures"
        " FROM timers CROSS JOIN campaigns ON campaigns.id = campaign_id"
        " WHERE (guild_id >> 22) % ? IN (SELECT value FROM json_each(?))"
        " AND campaign_id NOT IN (SELECT value FROM json_each(?)) ORDER BY due_at, timers.id LIMIT ?",
        (shard_count, json.dumps([*shard_ids]), json.dumps([*but_tables]), limit),
    )
    return [Timer(*row) for row in rows]


async def stands(database: Database, timer: Timer) -> bool:
    return bool(await database.fetch("SELECT 1 FROM timers WHERE id = ?", [timer.id]))


async def finish(database: Database, timer: Timer) -> None:
    await database.execute("DELETE FROM timers WHERE id = ?", [timer.id])


async def postpone(database: Database, timer: Timer, until: int) -> None:
    """The table's other timers of this kind wait with it, so that reports keep their order."""
    await database.execute(
        "UPDATE timers SET due_at = max(due_at, ?), failures = failures + 1 WHERE campaign_id = ? AND kind = ?",
        (until, timer.table_id, timer.kind),
    )
