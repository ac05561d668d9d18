"""Requests that wait for a confirmation or a real die. Each member has at most one per table: the newest."""

import msgspec

from bot.store.database import Connection, Database, insert
from bot.table import Press
from rules.base.refusal import Refusal
from rules.base.structs import Value
from rules.model.report import Amendment


class Request(Value, frozen=True):
    """An action, an amendment to the log entry named, a rewind, or the undoing of a battle."""

    action: str = ""
    amendment: tuple[int, Amendment] | None = None
    confirmed: tuple[str, ...] = ()
    entered: tuple[int, ...] = ()
    private: bool = False
    rewind: bool = False
    rewind_to: int | None = None
    press: Press | None = None  # the turn in which it was asked for, and any control that it uses up
    card: int | None = None  # the interaction that sent the private card with that control
    undo_battle: bool = False


async def hold(connection: Connection, table_id: int, member_id: int | None, request: Request) -> int:
    sql = "INSERT INTO confirmations (campaign_id, member_id, request) VALUES (?, ?, ?)"
    return await insert(connection, sql, (table_id, member_id, msgspec.json.encode(request)))


async def take(database: Database, number: int, member_id: int | None) -> tuple[int, Request]:
    """The table's id and the request, which can be taken only once."""
    rows = await database.execute(
        "DELETE FROM confirmations WHERE id = ? AND member_id = ? RETURNING campaign_id, request",
        (number, member_id),
    )
    for table_id, request in rows:
        return table_id, msgspec.json.decode(request, type=Request)
    raise Refusal("That question has been answered, or a newer one has replaced it. Give the command again.")
