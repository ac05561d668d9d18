import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.schema import MIGRATIONS
from tests.support.staging import opened

KEYS = "SELECT key FROM settings ORDER BY key"


async def add_two(connection, between):
    await connection.execute("INSERT INTO settings VALUES ('a', '')")
    await between()
    await connection.execute("INSERT INTO settings VALUES ('b', '')")


async def half_done(database):
    """A write that has run its first statement, and the event that lets it go on."""
    begun, may_finish = asyncio.Event(), asyncio.Event()
    writing = asyncio.create_task(database.write(add_two, lambda: begun.set() or may_finish.wait()))
    await begun.wait()
    return writing, may_finish


async def test_a_commit_waits_for_the_disk(tmp_path):
    async with opened(tmp_path / "kingdom.db") as database:
        assert await database.fetch("PRAGMA synchronous") == [(2,)]  # FULL


async def test_a_reader_never_sees_half_a_transaction(tmp_path):
    async with opened(tmp_path / "kingdom.db") as database:
        writing, may_finish = await half_done(database)
        reading = asyncio.create_task(database.fetch(KEYS))
        await asyncio.sleep(0)
        may_finish.set()

        assert await reading == [("a",), ("b",)]
        await writing


@pytest.mark.parametrize("cancellations", [1, 2])
async def test_a_cancelled_transaction_leaves_nothing_for_the_next_to_commit(tmp_path, cancellations):
    async with opened(tmp_path / "kingdom.db") as database:
        writing, _ = await half_done(database)
        waiting = asyncio.create_task(database.set_setting("c", ""))
        for _ in range(cancellations):
            writing.cancel()
            await asyncio.sleep(0)
        await waiting

        assert await database.fetch(KEYS) == [("c",)]


async def test_a_transaction_that_fails_is_taken_back_whole(tmp_path):
    async with opened(tmp_path / "kingdom.db") as database:
        await database.set_setting("b", "")
        with pytest.raises(sqlite3.IntegrityError):
            await database.write(add_two, lambda: asyncio.sleep(0))

        assert await database.fetch(KEYS) == [("b",)]


async def test_closing_waits_for_a_transaction_that_is_under_way(tmp_path):
    async with opened(tmp_path / "kingdom.db") as database:
        writing, may_finish = await half_done(database)
        asyncio.get_running_loop().call_soon(may_finish.set)
    await writing

    async with opened(database.path) as again:
        assert await again.fetch(KEYS) == [("a",), ("b",)]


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
