"""The log: what was done, by whom and with which dice, and the snapshots that undo restores. No entry is erased."""

import sqlite3
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from bot.store.database import Connection, Database
from rules.game import Context
from rules.refusal import Refusal
from rules.report import Report

KEPT_SNAPSHOTS = 200
Kind = Literal["action", "undo", "redo"]
Standing = Literal["stands", "undone", "replaced"]
_COLUMNS = "context, report, action, kind, target, turn, opens_turn, member_id, at, standing, id"


@dataclass(frozen=True)
class Entry:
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


async def append(
    connection: Connection, table_id: int, entry: Entry, interaction_id: int | None, snapshot: bytes | None
) -> int:
    fields = (entry.action, entry.kind, entry.target, entry.turn, entry.opens_turn, entry.member_id, entry.at)
    encoded = msgspec.json.encode(entry.context), msgspec.json.encode(entry.report)
    try:
        cursor = await connection.execute(
            f"INSERT INTO log ({_COLUMNS}, campaign_id, interaction_id, snapshot) VALUES ({', '.join('?' * 14)})",
            (*encoded, *fields, entry.standing, None, table_id, interaction_id, snapshot),
        )
    except sqlite3.IntegrityError as error:
        raise Refusal("That was already done, so it hasn't been done again.") from error
    assert cursor.lastrowid
    return cursor.lastrowid


async def mark(connection: Connection, entry_id: int, standing: Standing) -> None:
    await connection.execute("UPDATE log SET standing = ? WHERE id = ?", (standing, entry_id))


async def prune_snapshots(connection: Connection, table_id: int) -> None:
    """Keep each turn's first snapshot, and those of the latest actions."""
    await connection.execute(
        "UPDATE log SET snapshot = NULL WHERE campaign_id = :table AND snapshot NOT NULL AND NOT opens_turn AND id <"
        " (SELECT id FROM log WHERE campaign_id = :table AND snapshot NOT NULL AND kind = 'action'"
        "  AND standing = 'stands' ORDER BY id DESC LIMIT 1 OFFSET :kept - 1)",
        {"table": table_id, "kept": KEPT_SNAPSHOTS},
    )


async def find_entry(database: Database, table_id: int, entry_id: int) -> Entry:
    rows = await database.fetch(f"SELECT {_COLUMNS} FROM log WHERE campaign_id = ? AND id = ?", (table_id, entry_id))
    if not rows:
        raise Refusal("That button belongs to a kingdom that is no longer played here.")
    return _entry(rows[0])


async def latest_undoable(database: Database, table_id: int) -> Entry | None:
    rows = await database.fetch(
        f"SELECT {_COLUMNS} FROM log WHERE campaign_id = ? AND kind = 'action' AND standing = 'stands'"
        " AND snapshot NOT NULL ORDER BY id DESC LIMIT 1",
        [table_id],
    )
    return _entry(rows[0]) if rows else None


async def snapshot_before(database: Database, entry_id: int) -> bytes:
    ((snapshot,),) = await database.fetch("SELECT snapshot FROM log WHERE id = ?", [entry_id])
    return bytes(snapshot)


def _entry(row: Any) -> Entry:  # noqa: ANN401
    context, report, *rest = row
    return Entry(msgspec.json.decode(context, type=Context), msgspec.json.decode(report, type=Report), *rest)
