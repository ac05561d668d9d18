"""When the database can't be written, nothing is lost or doubled, and both the member and the log are told."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.discord_table import text_of

pytestmark = pytest.mark.logs_errors


async def assert_a_claim_now_works_once(table):
    assert "Size 1 → 2" in text_of(await table.run("claimhex", hex="4.5"))
    await table.restart()
    assert (await table.kingdom()).rp == 4
    assert await table.bot.database.fetch("PRAGMA integrity_check") == [("ok",)]


async def test_a_full_disk_refuses_the_action_and_play_goes_on_once_there_is_room(table, caplog):
    await table.found()
    database = table.bot.database
    await database.fetch("PRAGMA max_page_count = 1")  # SQLite then fails just as it does on a full disk
    xp = (await table.kingdom()).xp
    for _ in range(50):  # until the room left in its last pages is used up
        if "disk is full" in (told := text_of(await table.attempt("gm set", stat="xp", by=1))):
            break
        xp += 1

    assert "Nothing was changed" in told
    assert "disk is full" in caplog.text
    assert "Greenmarch" in text_of(await table.run("kingdom show"))
    await database.fetch("PRAGMA max_page_count = 100000")
    await assert_a_claim_now_works_once(table)
    assert (await table.kingdom()).xp == xp + 10


async def test_a_database_that_another_program_has_locked_can_be_read_and_refuses_changes(table, caplog):
    await table.found()
    await table.bot.database.fetch("PRAGMA busy_timeout = 20")
    with closing(sqlite3.connect(table.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        told = await table.refusal("claimhex", hex="4.5")
        assert "Greenmarch" in text_of(await table.run("kingdom show"))

    assert "database is locked" in told
    assert "Nothing was changed" in told
    assert "database is locked" in caplog.text
    await assert_a_claim_now_works_once(table)


async def deleting_fails(table, statement):
    """Presses Delete for good, while the database refuses that kind of statement."""
    question = await table.run("gm table delete")
    await table.bot.database.execute(
        f"CREATE TRIGGER stuck BEFORE {statement} BEGIN INSERT INTO no_such_table VALUES (1); END"
    )
    told = text_of(await table.click(question, "Delete for good"))
    await table.bot.database.execute("DROP TRIGGER stuck")
    assert "either whole or deleted" in told
    assert "Nothing was changed" not in told


async def test_a_deletion_that_fails_at_first_keeps_all_of_the_history(table):
    await table.found()
    for _ in range(7):
        await table.next_turn()
    history = "SELECT (SELECT count(*) FROM log), (SELECT count(*) FROM openings)"
    before = await table.bot.database.fetch(history)

    await deleting_fails(table, "INSERT ON campaigns")

    assert await table.bot.database.fetch(history) == before
    assert (await table.saved()).campaign.kingdom


async def test_a_deletion_that_stops_midway_leaves_no_kingdom_and_is_finished_at_the_next_start(table):
    await table.found()
    old_row = "SELECT 1 FROM campaigns WHERE id = ?", [(await table.saved()).id]

    await deleting_fails(table, "DELETE ON log")

    assert not (await table.saved()).campaign.kingdom
    assert await table.bot.database.fetch(*old_row)
    await table.restart()
    assert not await table.bot.database.fetch(*old_row)
    assert not await table.bot.database.fetch("SELECT 1 FROM log")


async def test_one_unreadable_kingdom_leaves_another_guild_playing(table):
    await table.found()
    broken = table.gm, table.channel
    await table.bot.database.execute("UPDATE campaigns SET document = x'00'")
    await table.restart()
    table.seat(table.env)
    await table.found()

    assert "restore a backup" in text_of(await broken[0].slash(broken[1], "kingdom show"))
    await assert_a_claim_now_works_once(table)
