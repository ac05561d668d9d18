import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

import aiosqlite

from bot.store.backups import back_up
from bot.store.errors import StoreError
from bot.store.private_files import create_private
from bot.store.schema import MIGRATIONS, has_our_layout, is_blank

Connection = sqlite3.Connection
Written = TypeVar("Written")
Arguments = TypeVarTuple("Arguments")


class _Thread(aiosqlite.Connection):
    """aiosqlite goes to its thread and back for each statement, which costs more than the statement does."""

    async def transact(self, work: Callable[[Connection], Written]) -> Written:
        def whole() -> Written:
            with self._conn:  # commits, or rolls back
                return work(self._conn)

        written: Written = await self._execute(copy_context().run, whole)  # type: ignore[no-untyped-call]
        return written


class Database:
    """One connection, on which each transaction runs whole, so that nobody reads one that is unfinished."""

    def __init__(self, path: Path) -> None:
        self.path = Path(path)
        self._lock = asyncio.Lock()
        # Reads queue here first. In a rush, commits then keep pace with them, and the first to ask are answered first.
        self._reading = asyncio.Lock()
        self._connection: _Thread | None = None

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            create_private(self.path)
            self._connection = _Thread(partial(sqlite3.connect, self.path, isolation_level="IMMEDIATE"), 64)
            await self._connection
            await self._migrate(self._connection)
        except (sqlite3.Error, OSError, StoreError) as error:
            await self.close()
            raise StoreError(f"Can't open {self.path}: {str(error).rstrip('.')}.") from error

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    async def write(self, work: Callable[[Connection, *Arguments], Written], *arguments: *Arguments) -> Written:
        """All that `work` does is on disk once this returns, or else none of it is. It runs off the event loop."""
        async with self._lock:
            try:
                return await self._opened().transact(lambda connection: work(connection, *arguments))
            except sqlite3.OperationalError as error:
                raise StoreError(f"The bot couldn't save ({error}), which its host needs to put right.") from error

    async def execute(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        """`write`, for a lone statement."""
        return await self.write(lambda connection: connection.execute(sql, arguments).fetchall())

    async def execute_unsynced(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        """`execute`, with no wait for the disk. A power cut can undo it, but only until the next `write`."""

        def unsynced(connection: Connection) -> list[Any]:
            connection.execute("PRAGMA synchronous = NORMAL")
            try:
                with connection:
                    return connection.execute(sql, arguments).fetchall()
            finally:
                connection.execute("PRAGMA synchronous = FULL")

        return await self.write(unsynced)

    async def fetch(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        async with self._reading, self._lock:
            try:
                return list(await self._opened().execute_fetchall(sql, arguments))
            except sqlite3.OperationalError as error:
                raise StoreError(f"The bot couldn't read its database ({error}).") from error

    async def caught_up(self) -> None:
        """Let all that is queued go first. For work that nobody's reply waits on."""
        async with self._reading, self._lock:
            pass

    async def get_setting(self, key: str) -> str | None:
        rows = await self.fetch("SELECT value FROM settings WHERE key = ?", [key])
        return rows[0][0] if rows else None

    async def set_setting(self, key: str, value: str) -> None:
        await self.execute("REPLACE INTO settings VALUES (?, ?)", (key, value))

    def _opened(self) -> _Thread:
        if self._connection is None:
            raise StoreError("The bot is shutting down.")
        return self._connection

    async def _migrate(self, connection: _Thread) -> None:
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise StoreError("a newer release of Kingdom Bot wrote it. Upgrade the bot, or restore an older backup")
        if not await connection.transact(lambda opened: is_blank(opened, version) or has_our_layout(opened, version)):
            raise StoreError("it is not a Kingdom Bot database. Check DATABASE in .env")
        if 0 < version < len(MIGRATIONS):
            await asyncio.to_thread(back_up, self.path, "before-upgrade")
        await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        for number, migration in enumerate(MIGRATIONS[version:], version + 1):
            script = migration.read_text(encoding="utf-8")
            await connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
