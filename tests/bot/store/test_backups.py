import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from unittest import mock

import pytest

from bot.store import backups, map_pictures
from bot.store.backups import back_up, back_up_daily, list_backups, restore
from bot.store.errors import StoreError
from bot.store.lock import sole_use
from bot.store.schema import MIGRATIONS
from tests.support.staging import opened


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "kingdom [1].db"
    layout = ";".join(migration.read_text() for migration in MIGRATIONS)
    change(path, f"PRAGMA journal_mode=WAL; {layout}; PRAGMA user_version={len(MIGRATIONS)}; CREATE TABLE turns (n)")
    play(path, 1)
    return path


def change(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


def play(database, turn):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("INSERT INTO turns VALUES (?)", (turn,))


def turns(database):
    with closing(sqlite3.connect(database)) as connection:
        return [turn for (turn,) in connection.execute("SELECT n FROM turns")]


def on_day(day):
    return mock.patch.object(backups, "utcnow", return_value=datetime(2027, 3, day, 19, tzinfo=UTC))


def test_a_backup_during_a_write_holds_all_that_was_committed_and_no_more(database):
    with closing(sqlite3.connect(database)) as bot:
        bot.execute("INSERT INTO turns VALUES (2)")
        bot.commit()
        bot.execute("INSERT INTO turns VALUES (3)")

        assert turns(back_up(database, "manual")) == [1, 2]


def test_two_backups_in_one_second_are_both_kept_in_order(database):
    with on_day(1):
        back_up(database, "manual")
        play(database, 2)
        back_up(database, "manual")

    assert [turns(backup) for backup in list_backups(database)] == [[1], [1, 2]]


def test_backing_up_a_missing_database_creates_nothing(tmp_path):
    with pytest.raises(StoreError, match="There is no database"):
        back_up(tmp_path / "typo.db", "manual")

    assert not any(tmp_path.iterdir())


def test_a_backup_that_fails_leaves_no_file_behind(database):
    with mock.patch("os.fsync", side_effect=OSError("No space left")), pytest.raises(StoreError, match="No space left"):
        back_up(database, "manual")

    assert not any((database.parent / "backups").iterdir())


def test_one_daily_backup_is_made_a_day(database):
    with on_day(1):
        first, second = back_up_daily(database, keep=3), back_up_daily(database, keep=3)

    assert second is None
    assert list_backups(database) == [first]


def test_rotation_deletes_only_this_databases_oldest_daily_backups(database):
    neighbour = Path(shutil.copy(database, database.with_name("other.db")))
    with on_day(1):
        manual, neighbours = back_up(database, "manual"), back_up_daily(neighbour, keep=2)
    dailies = []
    for day in range(1, 5):
        with on_day(day):
            dailies.append(back_up_daily(database, keep=2))

    assert list_backups(database) == [manual, *dailies[-2:]]
    assert neighbours.exists()


def test_a_daily_backup_that_was_cut_short_is_cleared_away_by_the_next(database):
    with on_day(1):
        daily, manual = back_up_daily(database, keep=2), back_up(database, "manual")
    for suffix in ("-partial", "-partial-journal"):
        shutil.copy(daily, f"{daily}{suffix}")
    daily.unlink()
    under_way = manual.rename(f"{manual}-partial")

    with on_day(2):
        backup = back_up_daily(database, keep=2)

    assert set(backup.parent.iterdir()) == {backup, under_way}


def test_a_clock_set_back_does_not_cost_the_newest_backup(database):
    for day in (9, 2):
        with on_day(day):
            newest = back_up_daily(database, keep=1)

    assert list_backups(database) == [newest]


def test_a_damaged_database_never_rotates_a_good_backup_away(database):
    with on_day(1):
        good = back_up_daily(database, keep=1)
    database.write_bytes(database.read_bytes()[:4096] + b"\xff" * 4096)

    with on_day(2), pytest.raises(StoreError, match="Could not back up"):
        back_up_daily(database, keep=1)

    assert list_backups(database) == [good]


def test_a_restore_keeps_the_backup_and_what_it_replaces(database):
    backup = back_up(database, "manual")
    play(database, 2)

    kept = restore(database, backup)

    assert (turns(database), turns(backup), turns(kept)) == ([1], [1], [1, 2])


def test_a_restore_after_a_crash_moves_the_unmerged_log_into_the_kept_copy(database):
    backup, crashed = back_up(database, "manual"), database.with_name("crashed.db")
    with closing(sqlite3.connect(database)) as bot:
        bot.execute("INSERT INTO turns VALUES (2)")
        bot.commit()
        for suffix in ("", "-wal"):
            shutil.copy(f"{database}{suffix}", f"{crashed}{suffix}")

    kept = restore(crashed, backup)

    assert (turns(crashed), turns(kept)) == ([1], [1, 2])


def test_a_restore_keeps_the_bytes_of_an_unreadable_database(database):
    backup = back_up(database, "manual")
    database.write_bytes(b"scrambled" * 100)

    kept = restore(database, backup)

    assert turns(database) == [1]
    assert kept.read_bytes() == b"scrambled" * 100


def test_a_restore_on_a_new_machine_replaces_nothing(database, tmp_path):
    assert restore(tmp_path / "new.db", back_up(database, "manual")) is None
    assert turns(tmp_path / "new.db") == [1]


def another_programs(version):
    def spoil(backup):
        backup.unlink()
        change(backup, f"CREATE TABLE settings (key, value); CREATE TABLE log (id); PRAGMA user_version = {version}")

    return spoil


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (Path.unlink, "There is no backup"),
        (lambda backup: backup.write_text("A shopping list" * 20), "not a database"),
        (lambda backup: backup.write_bytes(backup.read_bytes()[:4096]), "malformed"),
        (lambda backup: backup.write_bytes(b""), "not a Kingdom Bot database"),
        *((another_programs(version), "not a Kingdom Bot database") for version in (-1, 1, len(MIGRATIONS), 999)),
        (lambda backup: change(backup, "DROP TABLE timers"), "not a Kingdom Bot database"),
        (lambda backup: change(backup, "PRAGMA user_version = 999"), "newer Kingdom Bot"),
    ],
)
def test_an_unusable_backup_is_refused_and_nothing_changes(database, spoil, complaint):
    backup = back_up(database, "manual")
    spoil(backup)
    before = database.read_bytes(), set(database.parent.rglob("*"))

    with pytest.raises(StoreError, match=complaint):
        restore(database, backup)

    assert (database.read_bytes(), set(database.parent.rglob("*"))) == before


def test_a_backup_with_an_earlier_layout_is_restored(tmp_path):
    change(tmp_path / "old.db", f"{MIGRATIONS[0].read_text()}; PRAGMA user_version = 1")

    restore(tmp_path / "new.db", tmp_path / "old.db")

    assert (tmp_path / "new.db").exists()


def flip_a_byte(database, table, column, at):
    with closing(sqlite3.connect(database)) as connection, connection:
        row, held = connection.execute(f"SELECT max(rowid), {column} FROM {table} WHERE {column} NOT NULL").fetchone()
        flipped = bytearray(held)
        flipped[at] ^= 0xFF
        connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (flipped, row))


@pytest.mark.parametrize(
    "where",
    [
        ("campaigns", "document", 200),
        ("campaigns", "document", -1),
        ("table_settings", "settings", 0),
        ("log", "snapshot", 200),
        ("openings", "document", 200),
        ("log", "report", 0),
        ("picture_parts", "bytes", 200),
    ],
)
async def test_a_backup_with_one_byte_of_a_kingdom_flipped_is_refused_by_that_kingdoms_name(table, tmp_path, where):
    await table.found()
    picture = bytes(300_000)
    await map_pictures.put(table.bot.database, (await table.saved()).id, map_pictures.digest_of(picture), picture)
    backup, elsewhere = back_up(table.path, "manual"), tmp_path / "elsewhere.db"
    restore(tmp_path / "sound.db", backup)
    flip_a_byte(backup, *where)

    with pytest.raises(StoreError, match=rf"Greenmarch \(server {table.guild.id}\) is damaged"):
        restore(elsewhere, backup)
    assert not elsewhere.exists()

    restore(elsewhere, backup, allow_damage=True)
    assert elsewhere.exists()


async def test_a_damaged_kingdom_is_reported_by_the_daily_backup_and_never_rotates_a_good_one_away(table):
    await table.found()
    with on_day(1):
        good = back_up_daily(table.path, keep=1)
    flip_a_byte(table.path, "campaigns", "document", 200)

    with on_day(2), pytest.raises(StoreError, match="Greenmarch"):
        back_up_daily(table.path, keep=1)

    assert list_backups(table.path) == [good, mock.ANY]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
async def test_the_database_its_side_files_its_backups_and_a_restored_one_are_private(tmp_path, request):
    request.addfinalizer(partial(os.umask, os.umask(0)))
    path = tmp_path / "kingdom.db"

    def modes():
        return {(file.is_dir(), stat.S_IMODE(file.stat().st_mode)) for file in tmp_path.rglob("*")}

    with sole_use(path):
        async with opened(path):
            backup = back_up(path, "manual")
            assert all(Path(f"{path}{side}").exists() for side in ("-wal", "-shm", "-lock"))  # noqa: ASYNC240
            assert modes() == {(False, 0o600), (True, 0o700)}
    restore(path, backup)
    path.write_bytes(b"scrambled" * 100)
    path.chmod(0o644)
    restore(path, backup)

    assert len(list_backups(path)) == 3
    assert modes() == {(False, 0o600), (True, 0o700)}
