import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

import aiosqlite

from bot.store.backups import back_up
from bot.store.errors import StoreError
from bot.store.private_files import create_private
from bot.store.schema import MIGRATIONS, has_our_layout, is_blank

Connection = aiosqlite.Connection
Written = TypeVar("Written")
Arguments = TypeVarTuple("Arguments")


async def insert(connection: Connection, sql: str, arguments: Sequence[object]) -> int:
    """Gives the new row's id."""
    cursor = await connection.execute(sql, arguments)
    assert cursor.lastrowid
    return cursor.lastrowid


class Database:
    """One connection. A transaction has it exclusively, so nobody reads or joins an unfinished one."""

    def __init__(self, path: Path) -> None:
        self.path = Path(path)
        self._lock = asyncio.Lock()
        # Reads queue here first, so that only one at a time waits for `_lock`, and a burst of them can't delay commits.
        self._reading = asyncio.Lock()
        self._connection: Connection | None = None

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            create_private(self.path)
            version = await asyncio.to_thread(_ready_to_migrate, self.path)
            self._connection = await aiosqlite.connect(self.path, isolation_level="IMMEDIATE")
            await _migrate(self._connection, version)
        except (sqlite3.Error, OSError, StoreError) as error:
            await self.close()
            raise StoreError(f"Can't open {self.path}: {str(error).rstrip('.')}.") from error

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All that the block writes is on disk once it ends, or else none of it is.

        Every server waits for the block, so it should await nothing but its own statements.
        """
        async with self._lock:
            connection = self._opened()
            try:
                try:
                    yield connection
                    await connection.commit()
                except BaseException:
                    # aiosqlite runs calls in order, so the rollback precedes later statements even if cancelled.
                    await connection.rollback()
                    raise
            except sqlite3.OperationalError as error:
                raise StoreError(f"The bot couldn't save ({error}), which its host needs to put right.") from error

    async def write(
        self, work: Callable[[Connection, *Arguments], Awaitable[Written]], *arguments: *Arguments
    ) -> Written:
        """A transaction of one call."""
        async with self.transaction() as connection:
            return await work(connection, *arguments)

    async def execute(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        """A transaction of one statement."""
        async with self.transaction() as connection:
            return list(await connection.execute_fetchall(sql, arguments))

    async def fetch(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        async with self._reading, self._lock:
            try:
                return list(await self._opened().execute_fetchall(sql, arguments))
            except sqlite3.OperationalError as error:
                raise StoreError(f"The bot couldn't read its database ({error}).") from error

    async def caught_up(self) -> None:
        """Wait for everything that is queued. Background work calls this to let replies go first."""
        async with self._reading, self._lock:
            pass

    async def get_setting(self, key: str) -> str | None:
        rows = await self.fetch("SELECT value FROM settings WHERE key = ?", [key])
        return rows[0][0] if rows else None

    async def set_setting(self, key: str, value: str) -> None:
        await self.execute("REPLACE INTO settings VALUES (?, ?)", (key, value))

    def _opened(self) -> Connection:
        if self._connection is None:
            raise StoreError("The bot is shutting down.")
        return self._connection


def _ready_to_migrate(path: Path) -> int:
    """Returns the file's version. Refuses a file that this release can't use, and backs up an older release's."""
    with closing(sqlite3.connect(path)) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StoreError("a newer release of Kingdom Bot wrote it. Upgrade the bot, or restore an older backup")
        if not (is_blank(connection, version) or has_our_layout(connection, version)):
            raise StoreError("it is not a Kingdom Bot database. Check DATABASE in .env")
    if 0 < version < len(MIGRATIONS):
        back_up(path, "before-upgrade")
    return version


async def _migrate(connection: Connection, version: int) -> None:
    await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
    for number, migration in enumerate(MIGRATIONS[version:], version + 1):
        script = migration.read_text(encoding="utf-8")
        await connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
