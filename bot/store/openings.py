"""The state at the start of each turn, kept for good so that a rewind can go back to it."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Connection, Database

_STANDING = "openings JOIN log ON log.id = entry_id AND standing = 'stands'"
# Of a row of `campaigns`: see `Table.opening`.
LATEST = (
    f"coalesce((SELECT entry_id FROM {_STANDING} WHERE openings.campaign_id = campaigns.id"
    " ORDER BY entry_id DESC LIMIT 1), -campaigns.id)"
)


class Opening(NamedTuple):
    turn: int
    document: bytes
    imported: bool = False


def add(connection: Connection, table_id: int, entry_id: int, openings: Iterable[Opening]) -> None:
    connection.executemany(
        "INSERT INTO openings (campaign_id, entry_id, turn, document, imported) VALUES (?, ?, ?, ?, ?)",
        [(table_id, entry_id, *opening) for opening in openings],
    )


def latest(connection: Connection, table_id: int) -> int:
    ((entry_id,),) = connection.execute(f"SELECT {LATEST} FROM campaigns WHERE id = ?", [table_id])
    return int(entry_id)


async def by_turn(database: Database, table_id: int) -> dict[int, int]:
    """For each turn that led to the present, oldest first, the id of its opening."""
    rows = await database.fetch(
        f"SELECT openings.turn, openings.id FROM {_STANDING} WHERE openings.campaign_id = ? ORDER BY openings.id",
        [table_id],
    )
    found: dict[int, int] = {}
    for turn, opening_id in rows:
        while found and next(reversed(found)) >= turn:  # a rewind or an import left those turns behind
            found.popitem()
        found[turn] = opening_id
    return found


async def find(database: Database, opening_id: int) -> tuple[int, Opening]:
    """With the id of the log entry that led to it."""
    ((entry_id, turn, document, imported),) = await database.fetch(
        "SELECT entry_id, turn, document, imported FROM openings WHERE id = ?", [opening_id]
    )
    return entry_id, Opening(turn, document, bool(imported))
