"""The database's layout. Its `user_version` counts the migrations that it has had."""

import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
NO_GUILD = 0  # the guild id of a table that is deleted, but not yet erased


def has_our_layout(connection: sqlite3.Connection, version: int) -> bool:
    """Whether the database has every table and column that the first `version` migrations make."""
    with closing(sqlite3.connect(":memory:")) as model:
        for migration in MIGRATIONS[:version]:
            model.executescript(migration.read_text(encoding="utf-8"))
        return version > 0 and _columns(model) <= _columns(connection)


def is_blank(connection: sqlite3.Connection, version: int) -> bool:
    return version == 0 and not _columns(connection)


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(
        connection.execute(
            "SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
            " WHERE tables.type = 'table'"
        )
    )
