"""The log: what was done, by whom and with which dice, and the snapshots that undo restores. No entry is erased."""

import sqlite3
from typing import Any, Literal

import msgspec

from bot.store.database import Connection, Database
from rules.game import Context
from rules.refusal import Refusal
from rules.report import Report

KEPT_SNAPSHOTS = 200
Kind = Literal["action", "undo", "redo", "rewind"]
Standing = Literal["stands", "undone", "replaced"]
_COLUMNS = "context, report, action, kind, target, turn, opens_turn, member_id, at, standing, id"
_APPEND = f"INSERT INTO log ({_COLUMNS}, campaign_id, interaction_id, snapshot, opening) VALUES (?{', ?' * 14})"
_UNDOABLE = "snapshot NOT NULL AND kind IN ('action', 'rewind') AND standing = 'stands'"


class Entry(msgspec.Struct, frozen=True):
    context: Context
    report: Report
    action: str = ""
    kind: Kind = "action"
    target: int | None = None
    turn: int = 0
    opens_turn: bool = False
    member_id: int | None = None
    at: int = 0
    standing: Standing = "stands"
    id: int = 0


def append(
    connection: Connection,
    table_id: int,
    entry: Entry,
    interaction_id: int | None,
    snapshot: bytes | None,
    opening: bytes | None,
) -> int:
    fields = (entry.action, entry.kind, entry.target, entry.turn, entry.opens_turn, entry.member_id, entry.at)
    encoded = msgspec.json.encode(entry.context), msgspec.json.encode(entry.report)
    try:
        cursor = connection.execute(
            _APPEND,
            (*encoded, *fields, entry.standing, None, table_id, interaction_id, snapshot, opening),
        )
    except sqlite3.IntegrityError as error:
        raise Refusal("That was already done, so it hasn't been done again.") from error
    assert cursor.lastrowid
    return cursor.lastrowid


def mark(connection: Connection, entry_id: int, standing: Standing) -> None:
    connection.execute("UPDATE log SET standing = ? WHERE id = ?", (standing, entry_id))


def prune_snapshots(connection: Connection, table_id: int) -> None:
    """Keep those of the latest actions. Each turn's opening is kept apart, and for good.

    The rows are written anew: an UPDATE would leave each on a page of its own, and the log four times the size.
    """
    kept = f"{_COLUMNS}, campaign_id, interaction_id, opening"
    connection.execute(
        f"REPLACE INTO log ({kept}) SELECT {kept} FROM log WHERE campaign_id = :table AND snapshot NOT NULL AND id <"
        f" (SELECT id FROM log WHERE campaign_id = :table AND {_UNDOABLE} ORDER BY id DESC LIMIT 1 OFFSET :kept - 1)",
        {"table": table_id, "kept": KEPT_SNAPSHOTS},
    )


async def find_entry(database: Database, table_id: int, entry_id: int) -> Entry:
    return _entry(await _row(database, _COLUMNS, table_id, entry_id))


async def find_with_snapshot(database: Database, table_id: int, entry_id: int) -> tuple[Entry, bytes]:
    """The snapshot is empty once it is too old to keep."""
    *entry, snapshot = await _row(database, f"{_COLUMNS}, snapshot", table_id, entry_id)
    return _entry(entry), snapshot or b""


async def latest_undoable(database: Database, table_id: int) -> Entry | None:
    return await _latest(database, table_id, _UNDOABLE)


async def latest_redoable(database: Database, table_id: int) -> Entry | None:
    """The latest undo that stands, unless the game has been played on since."""
    condition = "snapshot NOT NULL AND (kind IN ('action', 'rewind') OR kind = 'undo' AND standing = 'stands')"
    entry = await _latest(database, table_id, condition)
    return entry if entry and entry.kind == "undo" else None


async def openings(database: Database, table_id: int) -> dict[int, int]:
    """For each turn that led to the present, oldest first, the entry that holds its start."""
    rows = await database.fetch(
        "SELECT turn, id FROM log WHERE campaign_id = ? AND opening NOT NULL AND standing = 'stands' ORDER BY id",
        [table_id],
    )
    found: dict[int, int] = {}
    for turn, entry_id in rows:
        while found and next(reversed(found)) >= turn:  # a rewind or an import left those turns behind
            found.popitem()
        found[turn] = entry_id
    return found


async def opening_of(database: Database, entry_id: int) -> bytes:
    ((opening,),) = await database.fetch("SELECT opening FROM log WHERE id = ?", [entry_id])
    return bytes(opening)


async def entries_before(
    database: Database, table_id: int, before: int, *, turn: int | None, member_id: int | None, text: str, limit: int
) -> list[Entry]:
    """Newest first. `text` must occur in the saved report, secrets included, so check what is found."""
    rows = await database.fetch(
        f"SELECT {_COLUMNS} FROM log WHERE campaign_id = ? AND id < ? AND turn = coalesce(?, turn)"
        " AND member_id IS coalesce(?, member_id) AND instr(report, ?) ORDER BY id DESC LIMIT ?",
        (table_id, before, turn, member_id, text.encode() or b"{", limit),
    )
    return [_entry(row) for row in rows]


def forget_member(connection: Connection, table_id: int, member_id: int) -> None:
    """0 stands for somebody, as against the schedule."""
    for statement in ("UPDATE log SET member_id = 0, interaction_id = NULL", "DELETE FROM confirmations"):
        connection.execute(f"{statement} WHERE campaign_id = ? AND member_id = ?", (table_id, member_id))


async def snapshot_before(database: Database, entry_id: int) -> bytes:
    ((snapshot,),) = await database.fetch("SELECT snapshot FROM log WHERE id = ?", [entry_id])
    return bytes(snapshot)


async def _row(database: Database, columns: str, table_id: int, entry_id: int) -> Any:  # noqa: ANN401
    rows = await database.fetch(f"SELECT {columns} FROM log WHERE campaign_id = ? AND id = ?", (table_id, entry_id))
    if not rows:
        raise Refusal("That button belongs to a kingdom that is no longer played here.")
    return rows[0]


async def _latest(database: Database, table_id: int, condition: str) -> Entry | None:
    rows = await database.fetch(
        f"SELECT {_COLUMNS} FROM log WHERE campaign_id = ? AND {condition} ORDER BY id DESC LIMIT 1", [table_id]
    )
    return _entry(rows[0]) if rows else None


def _entry(row: Any) -> Entry:  # noqa: ANN401
    context, report, *rest = row
    return Entry(msgspec.json.decode(context, type=Context), msgspec.json.decode(report, type=Report), *rest)
