"""The state at the start of each turn, kept for good so that a rewind can go back to it."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Connection, Database, insert

_STANDING = "openers JOIN log ON log.id = entry_id AND standing = 'stands'"
# The SQL for `Table.opening`, for use in a query on `campaigns`.
LATEST = (
    f"coalesce((SELECT entry_id FROM {_STANDING} WHERE openers.campaign_id = campaigns.id"
    " ORDER BY entry_id DESC LIMIT 1), -campaigns.id)"
)


class Opening(NamedTuple):
    turn: int
    document: bytes
    imported: bool = False


async def store(connection: Connection, table_id: int, opening: Opening) -> int:
    """Save an opening and return its id. Rewinds ignore it until `add` links it to a log entry."""
    return await insert(
        connection,
        "INSERT INTO openings (campaign_id, turn, document, imported) VALUES (?, ?, ?, ?)",
        (table_id, *opening),
    )


async def add(connection: Connection, table_id: int, entry_id: int, openings: Iterable[Opening | int]) -> None:
    for opening in openings:
        opening_id = opening if isinstance(opening, int) else await store(connection, table_id, opening)
        await connection.execute("INSERT INTO openers VALUES (?, ?, ?)", (opening_id, table_id, entry_id))


async def drop_unused(database: Database, table_id: int) -> None:
    """Delete the openings left by a refused or stopped time skip, singly, so that other commits get a turn."""
    for (opening_id,) in await database.fetch(
        "SELECT id FROM openings WHERE campaign_id = ? AND id NOT IN (SELECT opening_id FROM openers)", [table_id]
    ):
        await database.execute("DELETE FROM openings WHERE id = ?", [opening_id])


async def latest(connection: Connection, table_id: int) -> int:
    ((entry_id,),) = await connection.execute_fetchall(f"SELECT {LATEST} FROM campaigns WHERE id = ?", [table_id])
    return int(entry_id)


async def by_turn(database: Database, table_id: int) -> dict[int, int]:
    """For each turn that led to the present, oldest first, the id of its opening."""
    rows = await database.fetch(
        f"SELECT openings.turn, opening_id FROM {_STANDING} JOIN openings ON openings.id = opening_id"
        " WHERE openers.campaign_id = ? ORDER BY opening_id",
        [table_id],
    )
    found: dict[int, int] = {}
    for turn, opening_id in rows:
        while found and next(reversed(found)) >= turn:  # a rewind or an import left those turns behind
            found.popitem()
        found[turn] = opening_id
    return found


async def find(database: Database, opening_id: int) -> tuple[int, Opening]:
    """The id of the log entry that led to the opening, and the opening."""
    ((entry_id, turn, document, imported),) = await database.fetch(
        "SELECT entry_id, turn, document, imported FROM openings JOIN openers ON opening_id = id WHERE id = ?",
        [opening_id],
    )
    return entry_id, Opening(turn, document, bool(imported))
