"""An action held back by a warning. Each member has at most one at a table: a newer one replaces it."""

import msgspec

from bot.store.database import Connection, Database
from rules.model import Value
from rules.refusal import Refusal


class Request(Value, frozen=True):
    action: str
    confirmed: tuple[str, ...]
    private: bool


async def hold(connection: Connection, table_id: int, member_id: int | None, request: Request) -> int:
    cursor = await connection.execute(
        "INSERT INTO confirmations (campaign_id, member_id, request) VALUES (?, ?, ?)",
        (table_id, member_id, msgspec.json.encode(request)),
    )
    assert cursor.lastrowid
    return cursor.lastrowid


async def take(database: Database, number: int, member_id: int | None) -> tuple[int, Request]:
    """The table's id and the request, which can be taken only once."""
    async with database.transaction() as connection:
        rows = await connection.execute_fetchall(
            "DELETE FROM confirmations WHERE id = ? AND member_id = ? RETURNING campaign_id, request",
            (number, member_id),
        )
    for table_id, request in rows:
        return table_id, msgspec.json.decode(request, type=Request)
    raise Refusal("That question has been answered, or a newer one has replaced it. Give the command again.")
