"""Finding kingdoms that can't be read. SQLite checks its own structure, but not what the rows hold."""

import sqlite3
import zlib
from contextlib import suppress

import msgspec

from bot.store.documents import unpack
from bot.store.errors import StoreError
from bot.table import TableSettings

_UNREADABLE = (StoreError, zlib.error, ValueError, TypeError, msgspec.DecodeError)


def damaged_kingdoms(connection: sqlite3.Connection, *, with_history: bool) -> list[str]:
    """Each by its name and server. Its history takes some hundred times as long to check as its present state."""
    damaged = []
    for table_id, guild_id, document, settings in connection.execute(
        "SELECT id, guild_id, document, settings FROM campaigns LEFT JOIN table_settings ON campaign_id = id"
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
    rows = connection.execute("SELECT context, report, snapshot, opening FROM log WHERE campaign_id = ?", [table_id])
    for context, report, *documents in rows:
        msgspec.json.decode(context)
        msgspec.json.decode(report)
        for document in filter(None, documents):
            zlib.decompress(document)  # which tests its checksum


def _name(connection: sqlite3.Connection, table_id: int) -> str:
    """From the latest copy of it that can still be read."""
    copies = connection.execute(
        "SELECT document FROM campaigns WHERE id = :table UNION ALL SELECT * FROM"
        " (SELECT coalesce(opening, snapshot) FROM log WHERE campaign_id = :table ORDER BY id DESC)",
        {"table": table_id},
    )
    for (document,) in copies:
        with suppress(*_UNREADABLE):
            if (kingdom := unpack(document).kingdom) and kingdom.name:
                return kingdom.name
    return "a kingdom"
