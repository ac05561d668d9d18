"""The log: what was done, by whom and with which dice, and the snapshots that undo restores. No entry is erased."""

import json
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

import msgspec

from bot.store.database import Connection, Database, insert
from rules.base.limits import MEGABYTE
from rules.base.refusal import Refusal
from rules.core.game import Context
from rules.model.report import Report
from rules.preparation import Part

KEPT_SNAPSHOTS = 200
_SNAPSHOT_BYTES = 50 * MEGABYTE
_SEARCHED = 200  # entries in one query
Kind = Literal["action", "undo", "redo", "rewind"]
Standing = Literal["stands", "undone", "replaced", "rewound", "partly rewound"]
_FIELDS = "kind, part, target, turn, opens_turn, member_id, at"
_STORED = f"context, report, action, {_FIELDS}, standing, id, campaign_id, interaction_id, press"
# An entry's rewound standing is derived, so that undoing a rewind needn't update every entry that it took back.
_STANDING = (
    "coalesce((SELECT iif(max(whole), 'rewound', 'partly rewound') FROM rewound"
    " JOIN log AS rewind ON rewind.id = rewind_id AND rewind.standing = 'stands'"
    " WHERE rewound.campaign_id = log.campaign_id AND entry_id = log.id AND log.standing = 'stands'"
    " GROUP BY entry_id), log.standing)"
)
_COLUMNS = f"context, report, action, {_FIELDS}, {_STANDING}, id"
_WITHOUT_ACTION = _COLUMNS.replace("action", "''")  # an imported map's action is as large as its file
_UNDOABLE = "snapshot NOT NULL AND kind IN ('action', 'rewind') AND standing = 'stands'"


class LogEntry(msgspec.Struct, frozen=True):
    context: Context
    report: Report
    action: str = ""  # empty if it can't be played again
    kind: Kind = "action"
    part: Part = "play"
    target: int | None = None
    turn: int = 0
    opens_turn: bool = False
    member_id: int | None = None
    at: int = 0
    standing: Standing = "stands"
    id: int = 0


async def append(
    connection: Connection,
    table_id: int,
    entry: LogEntry,
    interaction_id: int | None,
    press: int | None,
    snapshot: bytes | None,
) -> int:
    context, report, *fields, _ = msgspec.structs.astuple(entry)
    encoded = msgspec.json.encode(context), msgspec.json.encode(report)
    row = (*encoded, *fields, None, table_id, interaction_id, press, snapshot)
    try:
        return await insert(
            connection, f"INSERT INTO log ({_STORED}, snapshot) VALUES (?{', ?' * (len(row) - 1)})", row
        )
    except sqlite3.IntegrityError as error:
        raise Refusal("That was already done, so it hasn't been done again.") from error


async def mark(connection: Connection, standings: Mapping[int, Standing]) -> None:
    await connection.executemany("UPDATE log SET standing = ?2 WHERE id = ?1", standings.items())


async def mark_rewound(
    connection: Connection, table_id: int, rewind_id: int, to_entry: int, kept: Collection[int]
) -> None:
    """Mark the actions after `to_entry` as rewound, except those `kept`.

    `to_entry` itself is partly rewound if it went on to a later turn, as a time skip does.
    """
    await connection.execute(
        "INSERT INTO rewound SELECT campaign_id, id, :rewind, id > :entry FROM log"
        " WHERE campaign_id = :table AND kind = 'action' AND id NOT IN (SELECT value FROM json_each(:kept))"
        " AND id >= :entry AND (id > :entry OR turn > (SELECT turn FROM log WHERE id = :rewind))",
        {"table": table_id, "rewind": rewind_id, "entry": to_entry, "kept": json.dumps([*kept])},
    )


async def replace_snapshots(connection: Connection, snapshots: Mapping[int, bytes]) -> None:
    await connection.executemany("UPDATE log SET snapshot = ?2 WHERE id = ?1", snapshots.items())


def snapshots_kept(document_bytes: int) -> int:
    """How many undo snapshots to keep. Large kingdoms get fewer: about ten at the size limit."""
    return max(1, min(KEPT_SNAPSHOTS, _SNAPSHOT_BYTES // max(1, document_bytes)))


async def prune_snapshots(connection: Connection, table_id: int, kept: int) -> None:
    """Drop the snapshots of all but the latest `kept` actions.

    The rows are written anew: an UPDATE would leave each on a page of its own, and the log four times the size.
    """
    await connection.execute(
        f"REPLACE INTO log ({_STORED}) SELECT {_STORED} FROM log WHERE campaign_id = :table AND snapshot NOT NULL"
        f" AND id < (SELECT id FROM log WHERE campaign_id = :table AND {_UNDOABLE}"
        " ORDER BY id DESC LIMIT 1 OFFSET :kept - 1)",
        {"table": table_id, "kept": kept},
    )


async def find_entry(database: Database, table_id: int, entry_id: int) -> LogEntry:
    return _entry(await _row(database, _WITHOUT_ACTION, table_id, entry_id))


async def find_with_snapshot(database: Database, table_id: int, entry_id: int) -> tuple[LogEntry, bytes | None]:
    """The snapshot is None if the entry changed nothing, or if it has been pruned."""
    *entry, snapshot = await _row(database, f"{_COLUMNS}, snapshot", table_id, entry_id)
    return _entry(entry), snapshot


async def latest_undoable(database: Database, table_id: int) -> LogEntry | None:
    return await _latest(database, table_id, _UNDOABLE)


async def latest_redoable(database: Database, table_id: int) -> LogEntry | None:
    """The latest undo that stands, unless the game has been played on since."""
    condition = "snapshot NOT NULL AND (kind IN ('action', 'rewind') OR kind = 'undo' AND standing = 'stands')"
    entry = await _latest(database, table_id, condition)
    return entry if entry and entry.kind == "undo" else None


async def latest_play(database: Database, table_id: int) -> LogEntry | None:
    condition = "kind IN ('action', 'rewind') AND standing = 'stands' AND part IN ('play', 'import')"
    return await _latest(database, table_id, condition)


async def changes_since(database: Database, table_id: int, entry_id: int, limit: int) -> list[tuple[int, Part]]:
    """The id and part of each later entry that changed the game and hasn't been undone, oldest first."""
    return await database.fetch(
        f"SELECT id, part FROM log WHERE campaign_id = ? AND id > ? AND {_UNDOABLE} ORDER BY id LIMIT ?",
        (table_id, entry_id, limit),
    )


async def preparation_since(database: Database, table_id: int, entry_id: int) -> list[tuple[int, Part]]:
    """The id and part of each later piece of preparation, or import, that still holds, oldest first."""
    return await database.fetch(
        "SELECT id, part FROM log WHERE campaign_id = ? AND id > ? AND part IN ('preparation', 'import')"
        f" AND {_STANDING} = 'stands' ORDER BY id",
        (table_id, entry_id),
    )


async def taken_since(database: Database, table_id: int, entry_id: int, actions: Collection[str]) -> set[str]:
    """Those of these dumped actions that were played after an entry, and still stand."""
    rows = await database.fetch(
        f"SELECT action FROM log WHERE campaign_id = ? AND id > ? AND {_STANDING} = 'stands'"
        " AND action IN (SELECT value FROM json_each(?))",
        (table_id, entry_id, json.dumps([*actions])),
    )
    return {action for (action,) in rows}


async def is_spent(database: Database, table_id: int, press: int) -> bool:
    rows = await database.fetch(
        "SELECT 1 FROM log INDEXED BY log_presses WHERE press = ? AND campaign_id = ? AND standing != 'undone'",
        (press, table_id),
    )
    return bool(rows)


async def entries_before(
    database: Database, table_id: int, before: int, *, turn: int | None, member_id: int | None, text: str, limit: int
) -> tuple[list[LogEntry], int | None]:
    """Matching entries, newest first, and the `before` for the next call, or None at the end of the log.

    One call scans a limited number of rows, since every server's commits wait for it. `text` is matched against the
    saved report, secrets included, so the caller must filter what is found.
    """
    furthest = f"SELECT id FROM log WHERE campaign_id = ?1 AND id < ?2 ORDER BY id DESC LIMIT 1 OFFSET {_SEARCHED - 1}"
    rows = await database.fetch(
        f"SELECT {_WITHOUT_ACTION} FROM log WHERE campaign_id = ?1 AND id < ?2 AND id >= coalesce(({furthest}), 0)"
        " AND turn = coalesce(?3, turn) AND member_id IS coalesce(?4, member_id) AND instr(report, ?5)"
        " ORDER BY id DESC LIMIT ?6",
        (table_id, before, turn, member_id, text.encode() or b"{", limit),
    )
    entries = [_entry(row) for row in rows]
    if len(entries) == limit:
        return entries, entries[-1].id
    return entries, next((entry_id for (entry_id,) in await database.fetch(furthest, (table_id, before))), None)


async def forget_member(connection: Connection, table_id: int, member_id: int) -> None:
    """The id becomes 0 and not NULL, because NULL means that the bot itself acted."""
    for statement in ("UPDATE log SET member_id = 0, interaction_id = NULL", "DELETE FROM confirmations"):
        await connection.execute(f"{statement} WHERE campaign_id = ? AND member_id = ?", (table_id, member_id))


async def snapshot_before(database: Database, entry_id: int) -> bytes:
    ((snapshot,),) = await database.fetch("SELECT snapshot FROM log WHERE id = ?", [entry_id])
    return bytes(snapshot)


async def _row(database: Database, columns: str, table_id: int, entry_id: int) -> Sequence[Any]:
    rows = await database.fetch(f"SELECT {columns} FROM log WHERE campaign_id = ? AND id = ?", (table_id, entry_id))
    if not rows:
        raise Refusal("That button belongs to a kingdom that is no longer played here.")
    return tuple(rows[0])


async def _latest(database: Database, table_id: int, condition: str) -> LogEntry | None:
    rows = await database.fetch(
        f"SELECT {_WITHOUT_ACTION} FROM log WHERE campaign_id = ? AND {condition} ORDER BY id DESC LIMIT 1", [table_id]
    )
    return _entry(rows[0]) if rows else None


def _entry(row: Sequence[Any]) -> LogEntry:
    context, report, *rest = row
    return LogEntry(msgspec.json.decode(context, type=Context), msgspec.json.decode(report, type=Report), *rest)
