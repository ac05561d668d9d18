"""The files of a table's map pictures, by digest. One table can't reach another's, even with its digest."""

import hashlib
from collections.abc import Container

from bot.store.database import Connection, Database

PART_BYTES = 256 * 1024
_WHOLE = (
    "SELECT id, parts FROM pictures WHERE campaign_id = ? AND digest = ?"
    " AND parts = (SELECT count(*) FROM picture_parts WHERE picture_id = id)"
)


def digest_of(file: bytes) -> str:
    return hashlib.sha256(file).hexdigest()


async def put(database: Database, table_id: int, digest: str, file: bytes) -> None:
    """The table must be saved already. A write that was cut short is finished by putting the file again."""
    starts = range(0, len(file), PART_BYTES)
    [(picture_id,)] = await database.execute(
        "INSERT INTO pictures (campaign_id, digest, parts) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET parts = excluded.parts RETURNING id",
        (table_id, digest, len(starts)),
    )
    for part, start in enumerate(starts):
        await database.execute(
            "INSERT OR IGNORE INTO picture_parts VALUES (?, ?, ?)", (picture_id, part, file[start : start + PART_BYTES])
        )


async def has(database: Database, table_id: int, digest: str) -> bool:
    return bool(await database.fetch(_WHOLE, (table_id, digest)))


async def get(database: Database, table_id: int, digest: str) -> bytes | None:
    """None if it isn't stored, as after importing an export from elsewhere. Callers then use the drawn map."""
    found = await database.fetch(_WHOLE, (table_id, digest))
    if not found:
        return None
    [(picture_id, count)] = found
    parts = []
    for part in range(count):
        rows = await database.fetch(
            "SELECT bytes FROM picture_parts WHERE picture_id = ? AND part = ?", (picture_id, part)
        )
        if not rows:  # it was deleted meanwhile
            return None
        parts.append(rows[0][0])
    return b"".join(parts)


async def mark_used(connection: Connection, table_id: int, digest: str) -> None:
    await connection.execute(
        "UPDATE pictures SET used = (SELECT max(used) + 1 FROM pictures WHERE campaign_id = ?1)"
        " WHERE campaign_id = ?1 AND digest = ?2",
        (table_id, digest),
    )


async def delete_spare(database: Database, table_id: int, needed: Container[str] = (), last_used: int = 0) -> bool:
    """Keeps the `needed` digests, and the `last_used` others that were the map. Returns whether it deleted any."""
    rows = await database.fetch(
        "SELECT id, digest, used FROM pictures WHERE campaign_id = ? ORDER BY used DESC", [table_id]
    )
    others = [(picture_id, used) for picture_id, digest, used in rows if digest not in needed]
    spare = [picture_id for rank, (picture_id, used) in enumerate(others) if rank >= last_used or not used]
    for picture_id in spare:
        a_few = "SELECT rowid FROM picture_parts WHERE picture_id = ? LIMIT 4"
        while await database.execute(f"DELETE FROM picture_parts WHERE rowid IN ({a_few}) RETURNING 1", [picture_id]):
            pass
        await database.execute("DELETE FROM pictures WHERE id = ?", [picture_id])
    return bool(spare)
