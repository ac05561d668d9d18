"""Whole copies of the database, kept in a `backups` folder beside it. Everything here blocks."""

import glob
import itertools
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from discord.utils import utcnow

from bot.store.errors import StoreError
from bot.store.integrity import damaged_kingdoms
from bot.store.private_files import FOLDER_MODE, create_private
from bot.store.schema import MIGRATIONS, has_our_layout
from rules.base.wording import listed

DAILY = "daily"


def back_up(database: Path, reason: str) -> Path:
    """Copy the database as it stands at one instant, even while the bot writes to it, and return the copy's path."""
    if not database.is_file():
        raise StoreError(f"There is no database at {database} to back up: check DATABASE in .env.")
    with _explained(f"Could not back up {database}"):
        backup = _new_backup_path(database, reason)
        with _checked_copy(database, beside=backup) as copy:
            copy.replace(backup)
    return backup


def back_up_daily(database: Path, keep: int) -> Path | None:
    """Make today's backup unless there is one, then delete all but the newest `keep` daily ones."""
    if any(_backups_of(database, day=f"{utcnow():%Y-%m-%d}", reason=DAILY)):
        return None
    with _explained("Could not delete an unfinished backup"):  # which a stop or a crash leaves behind
        for unfinished in _folder(database).glob(f"{glob.escape(database.name)}.????-??-??.*.{DAILY}.db-partial*"):
            unfinished.unlink()
    backup = back_up(database, DAILY)
    with _explained(f"Could not check {backup}"), closing(sqlite3.connect(backup)) as connection:
        if damaged := damaged_kingdoms(connection, with_history=False):
            raise StoreError(
                f"Backed up to {backup}, but the data of {listed(damaged)} is damaged. "
                "No older backup is deleted until one is restored: see `kingdom-bot restore`."
            )
    # The new one is spared by name, since a clock that was set back would make it look the oldest.
    earlier = sorted(set(_backups_of(database, reason=DAILY)) - {backup}, reverse=True)
    with _explained("Could not delete an old backup"):
        for old in earlier[keep - 1 :]:
            old.unlink()
    return backup


def list_backups(database: Path) -> list[Path]:
    """Every backup of this database, oldest first."""
    return sorted(_backups_of(database))


def restore(database: Path, backup: Path, *, allow_damage: bool = False) -> Path | None:
    """Put a backup in the database's place, and return where the replaced database is kept. The bot must be stopped."""
    if not backup.is_file():
        raise StoreError(f"There is no backup at {backup}: `kingdom-bot restore` alone lists them.")
    with _explained(f"Could not restore {backup}"), _checked_copy(backup, beside=database) as copy:
        with closing(sqlite3.connect(copy)) as connection:
            _require_usable(connection, backup, allow_damage)
        kept = _set_aside(database) if database.exists() else None
        # SQLite would replay the old database's write-ahead log onto the restored one.
        for suffix in ("-wal", "-shm"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        copy.replace(database)
    return kept


def _require_usable(connection: sqlite3.Connection, backup: Path, allow_damage: bool) -> None:
    [version] = connection.execute("PRAGMA user_version").fetchone()
    if not has_our_layout(connection, version):
        raise StoreError(f"{backup} is not a Kingdom Bot database: `kingdom-bot restore` alone lists the backups.")
    if version > len(MIGRATIONS):
        raise StoreError(f"{backup} comes from a newer Kingdom Bot: upgrade first, or choose an older backup.")
    if not allow_damage and (damaged := damaged_kingdoms(connection, with_history=True)):
        raise StoreError(
            f"In {backup}, the data of {listed(damaged)} is damaged, so nothing was restored. "
            "Choose another backup, or add --allow-damage to restore this one as it is."
        )


def _set_aside(database: Path) -> Path:
    try:
        return back_up(database, "before-restore")
    except StoreError:
        # Damage is the usual reason to restore, and the damaged bytes may still hold the latest turn.
        kept = _new_backup_path(database, "damaged")
        for suffix in ("", "-wal"):
            if Path(f"{database}{suffix}").exists():
                create_private(Path(f"{kept}{suffix}"))
                shutil.copyfile(f"{database}{suffix}", f"{kept}{suffix}")
        return kept


@contextmanager
def _checked_copy(source: Path, beside: Path) -> Iterator[Path]:
    """A checked copy, synced to disk under a temporary name, so that a half-written one never looks like a backup."""
    copy = beside.with_name(f"{beside.name}-partial")
    copy.unlink(missing_ok=True)
    try:
        create_private(copy)
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(copy)) as duplicate:
            if original.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the file is damaged")
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode=DELETE")  # so that opening it leaves no log files beside it
        with copy.open("r+b") as file:
            os.fsync(file.fileno())
        yield copy
    finally:
        copy.unlink(missing_ok=True)


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{failure} ({error}). The database is unchanged.") from error


def _folder(database: Path) -> Path:
    return database.parent / "backups"


def _new_backup_path(database: Path, reason: str) -> Path:
    _folder(database).mkdir(FOLDER_MODE, exist_ok=True)
    stem = f"{database.name}.{utcnow():%Y-%m-%d.%H%M%S}"
    stems = itertools.chain([stem], (f"{stem}_{count}" for count in itertools.count(2)))
    paths = (_folder(database) / f"{stem}.{reason}.db" for stem in stems)
    return next(path for path in paths if not path.exists())


def _backups_of(database: Path, day: str = "????-??-??", reason: str = "*") -> Iterator[Path]:
    return _folder(database).glob(f"{glob.escape(database.name)}.{day}.*.{reason}.db")
