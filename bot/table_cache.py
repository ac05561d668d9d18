"""The cache of each guild's tables, and the lock that puts a guild's changes in order."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from operator import attrgetter
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.campaign_size import StoredSize, require_server_room
from bot.presses import require_usable
from bot.store.campaigns import blank_table, load_tables
from bot.store.database import Connection, Database
from bot.store.errors import StoreError
from bot.table import Caller, Table
from bot.workers import Workers
from rules.base.refusal import Refusal

# The cache is measured in hexes, which are most of a kingdom's memory. This is 100 large kingdoms, or 17 MB.
CACHED_HEXES = 40_000
_ID = attrgetter("id")
_OVERHEAD = 35  # the weight of a guild, and of a table with no map
_BYTES_TO_A_HEX = 250  # of JSON, for a kingdom that is mostly text


class TableCache:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database, self._workers = database, workers
        self._cache = LRUCache[int, list[Table]](CACHED_HEXES, _weight)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def find(self, caller: Caller) -> Table:
        """The table as of its latest commit, to read."""
        if caller.guild_id in self._cache:
            return await self.ready(choose_table(caller, await self._of_guild(caller.guild_id)))
        async with self.all_locked(caller.guild_id) as tables:
            return await self.ready(choose_table(caller, tables))

    async def ready(self, table: Table) -> Table:
        """Returns the table. If it is large, its cached realms are first built off the event loop."""
        if table.is_large and not table.views.are_made:
            await self._workers.ordinary(table.guild_id, table.views.make, large=True)
        return table

    @asynccontextmanager
    async def locked(self, caller: Caller) -> AsyncIterator[Table]:
        """The table, to change. Callers in one guild go in the order in which they came."""
        async with self._lock(caller.guild_id):
            table = choose_table(caller, await self._of_guild(caller.guild_id))
            await require_usable(self._database, table, caller.press)
            yield await self.ready(table)

    @asynccontextmanager
    async def all_locked(self, guild_id: int) -> AsyncIterator[list[Table]]:
        async with self._lock(guild_id):
            yield await self._of_guild(guild_id)

    @asynccontextmanager
    async def transaction(self, guild_id: int) -> AsyncIterator[Connection]:
        """For a change to the guild's tables. Call this holding the lock."""
        try:
            async with self._database.transaction() as connection:
                yield connection
        except asyncio.CancelledError:
            self.evict(guild_id)  # a commit that has begun goes on without its caller
            raise

    async def require_room(self, table: Table, size: StoredSize) -> None:
        """Refuse a size that would take the guild's tables past their shared limit. Call this holding the lock."""
        others = [other.size for other in await self._of_guild(table.guild_id) if other.id != table.id]
        require_server_room(table.size, size, others)

    def evict(self, guild_id: int) -> None:
        """Call this, still holding the lock, once a table is deleted."""
        self._cache.pop(guild_id, None)

    def remember(self, table: Table) -> None:
        """Call this, still holding the lock, once a change is committed."""
        if (tables := self._cache.get(table.guild_id)) is not None:
            tables[:] = sorted([table, *[other for other in tables if other.id != table.id]], key=_ID)
            self.evict(table.guild_id)  # or its old weight would count too, and push other guilds out
            self._cache[table.guild_id] = tables

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())

    async def _of_guild(self, guild_id: int) -> list[Table]:
        if guild_id not in self._cache:
            self._cache[guild_id] = await load_tables(self._database, self._workers, guild_id)
        return self._cache[guild_id]


def _weight(tables: list[Table]) -> int:
    """Capped, since the cache refuses an item that is larger than the whole cache."""
    return min(CACHED_HEXES, _OVERHEAD + sum(_hexes_worth(table) + _OVERHEAD for table in tables))


def _hexes_worth(table: Table) -> int:
    return max(len(table.campaign.hexes), table.size.unpacked // _BYTES_TO_A_HEX)


def choose_table(caller: Caller, tables: list[Table]) -> Table:
    table = _addressed(caller, tables) or table_at(caller.channel_ids, tables)
    if table is None and tables:
        raise Refusal("This server has several kingdoms, and none is played in this channel. Go to your kingdom's own.")
    if table and table.fault:
        raise StoreError(table.fault)
    return table or blank_table(caller.guild_id)


def table_at(channel_ids: Sequence[int], tables: list[Table]) -> Table | None:
    """The nearest binding wins: a thread's, its channel's, then its category's. A lone table is everywhere."""
    bound = {table.settings.place: table for table in tables}
    nearest = next((bound[place] for place in (*channel_ids, None) if place in bound), None)
    return nearest or (tables[0] if len(tables) == 1 else None)


def _addressed(caller: Caller, tables: list[Table]) -> Table | None:
    """The table that a button or a timer was made for."""
    for table in tables:
        if table.id == caller.table_id or (caller.press and table.opening == caller.press.opening):
            return table
    if caller.table_id is None:
        return None
    raise Refusal("That button belongs to a kingdom that is no longer played here.")
