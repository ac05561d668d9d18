import sqlite3

import pytest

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
