"""Finding kingdoms that can't be read. SQLite checks its own structure, but not what the rows hold."""

import hashlib
import sqlite3
import zlib
from contextlib import suppress

import msgspec

from bot.store.documents import unpack
from bot.store.errors import StoreError
from bot.store.schema import NO_GUILD
from bot.table import TableSettings

_UNREADABLE = (StoreError, zlib.error, ValueError, TypeError, msgspec.DecodeError)


def damaged_kingdoms(connection: sqlite3.Connection, *, with_history: bool) -> list[str]:
    """The name and server of each unreadable kingdom. `with_history` takes about a hundred times as long."""
    damaged = []
    for table_id, guild_id, document, settings in connection.execute(
        "SELECT id, guild_id, document, settings FROM campaigns LEFT JOIN table_settings ON campaign_id = id"
        " WHERE guild_id != ?",
        [NO_GUILD],
    ):
        try:
            unpack(document)
            msgspec.json.decode(settings, type=TableSettings)
            if with_history:
                _read_history(connection, table_id)
        except _UNREADABLE:
            damaged.append(f"{_name(connection, table_id)} (server {guild_id})")
    return damaged


def _read_history(connection: sqlite3.Connection, table_id: int) -> None:
    """Blobs are found from the file's own schema, which may be older. All but pictures are JSON or compressed."""
    blobs = connection.execute(
        "SELECT tables.name, columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns"
        " WHERE tables.type = 'table' AND tables.name != 'campaigns' AND columns.type = 'BLOB'"
    ).fetchall()
    for table, column in blobs:
        if table == "picture_parts":
            _read_pictures(connection, table_id)
            continue
        for (blob,) in connection.execute(
            f"SELECT {column} FROM {table} WHERE campaign_id = ? AND {column} NOT NULL", [table_id]
        ):
            (msgspec.json.decode if blob[:1] == b"{" else zlib.decompress)(blob)  # zlib tests its checksum


def _read_pictures(connection: sqlite3.Connection, table_id: int) -> None:
    """One that was being written or deleted during the backup lacks parts, and counts as not stored."""
    pictures = connection.execute("SELECT id, digest, parts FROM pictures WHERE campaign_id = ?", [table_id]).fetchall()
    for picture_id, digest, count in pictures:
        rows = connection.execute("SELECT bytes FROM picture_parts WHERE picture_id = ? ORDER BY part", [picture_id])
        parts = [part for (part,) in rows]
        if len(parts) == count and hashlib.sha256(b"".join(parts)).hexdigest() != digest:
            raise StoreError("A picture doesn't match its digest.")


def _name(connection: sqlite3.Connection, table_id: int) -> str:
    """The kingdom's name, from its latest readable document or snapshot."""
    copies = connection.execute(
        "SELECT document FROM campaigns WHERE id = :table UNION ALL SELECT * FROM"
        " (SELECT snapshot FROM log WHERE campaign_id = :table ORDER BY id DESC)",
        {"table": table_id},
    )
    for (document,) in copies:
        with suppress(*_UNREADABLE):
            if (kingdom := unpack(document).kingdom) and kingdom.name:
                return kingdom.name
    return "a kingdom"
