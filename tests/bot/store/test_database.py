import sqlite3
from contextlib import closing

import pytest

from bot.store.schema import MIGRATIONS
from tests.support.staging import opened

FULL = [(2,)]


async def test_an_unsynced_statement_is_committed_and_later_writes_wait_for_the_disk_again(tmp_path):
    async with opened(tmp_path / "kingdom.db") as database:
        for key in "abc":
            added = await database.execute_unsynced("INSERT INTO settings VALUES (?, '') RETURNING key", [key])
            assert added == [(key,)]
            assert await database.fetch("PRAGMA synchronous") == FULL
        async with opened(database.path) as other:
            assert await other.fetch("SELECT count(*) FROM settings") == [(3,)]


async def test_later_writes_wait_for_the_disk_after_an_unsynced_statement_fails(tmp_path):
    async with opened(tmp_path / "kingdom.db") as database:
        with pytest.raises(sqlite3.IntegrityError):
            await database.execute_unsynced("INSERT INTO settings VALUES ('a', NULL)")
        assert await database.fetch("PRAGMA synchronous") == FULL


async def test_a_database_is_backed_up_as_it_was_before_it_is_migrated(tmp_path):
    path = tmp_path / "kingdom.db"
    with closing(sqlite3.connect(path)) as old:
        old.executescript(
            f"{MIGRATIONS[0].read_text()}; PRAGMA user_version = 1; INSERT INTO settings VALUES ('a', 'b')"
        )
    for _ in range(2):
        async with opened(path) as database:
            assert await database.fetch("PRAGMA user_version") == [(len(MIGRATIONS),)]
            assert await database.get_setting("a") == "b"

    (backup,) = tmp_path.rglob("*before-upgrade*")
    with closing(sqlite3.connect(backup)) as kept:
        assert kept.execute("SELECT * FROM pragma_user_version, settings").fetchall() == [(1, "a", "b")]
