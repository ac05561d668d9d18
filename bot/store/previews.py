"""Changes that wait for Apply, in the `proposals` table. They can be as large as a file, so the log omits them."""

import zlib
from typing import Any

import msgspec

from bot.store.database import Connection, Database, insert
from rules.base.refusal import Refusal
from rules.core.action import Action, load_action
from rules.model.report import Report


def packed(action: Action) -> bytes:
    return zlib.compress(action.dump().encode(), zlib.Z_BEST_SPEED)


def unpacked(action: bytes) -> Action:
    return load_action(zlib.decompress(action).decode())


async def hold(connection: Connection, table_id: int, action: bytes, report: Report) -> int:
    sql = "INSERT INTO proposals (campaign_id, report, action) VALUES (?, ?, ?)"
    return await insert(connection, sql, (table_id, msgspec.json.encode(report), action))


async def shown_report(database: Database, table_id: int, number: int) -> Report:
    return msgspec.json.decode(await _read(database, "report", table_id, number), type=Report)


async def held_action(database: Database, table_id: int, number: int) -> bytes:
    return bytes(await _read(database, "action", table_id, number))


async def waiting_action(database: Database, table_id: int) -> bytes | None:
    """That of the table's latest preview, whatever its number."""
    rows = await database.fetch("SELECT action FROM proposals WHERE campaign_id = ?", [table_id])
    return bytes(rows[0][0]) if rows else None


async def drop_waiting(connection: Connection, table_id: int) -> None:
    await connection.execute("DELETE FROM proposals WHERE campaign_id = ?", [table_id])


async def drop(connection: Connection, number: int) -> None:
    await connection.execute("DELETE FROM proposals WHERE id = ?", [number])


async def _read(database: Database, column: str, table_id: int, number: int) -> Any:  # noqa: ANN401
    rows = await database.fetch(f"SELECT {column} FROM proposals WHERE campaign_id = ? AND id = ?", (table_id, number))
    if not rows:
        raise Refusal("That was already applied or cancelled, or a newer preview replaced it. Give the command again.")
    return rows[0][0]
