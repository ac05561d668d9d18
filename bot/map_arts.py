"""Hands a drawing job its table's map picture, and keeps the latest pictures decoded."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Generic, TypeVar

from cachetools import LRUCache

from bot.store import map_pictures
from bot.store.database import Database
from bot.table import Table
from bot.workers import Made, Workers
from rules.pictures.map_art import MapArt, open_art

Result = TypeVar("Result", covariant=True)

CACHED_BYTES = 80_000_000  # four of the largest, which leaves room for one that was dropped while a job draws on it
# The id of no server. Every picture is decoded in its queue, by one thread, since a thread keeps the memory it frees.
_DECODER = 0


@dataclass(frozen=True)
class ArtJob(Generic[Result]):
    """Heavy work that is given a table's picture, or None if `digest` is empty or its file isn't stored."""

    table_id: int
    digest: str
    work: Callable[[MapArt | None], Result]


def with_art(table: Table, work: Callable[[MapArt | None], Made]) -> ArtJob[Made]:
    """For work on the picture itself, whichever map the GM has chosen."""
    picture = table.campaign.picture
    return ArtJob(table.id, picture.digest if picture else "", work)


def map_job(table: Table, draw: Callable[[MapArt | None], Made]) -> ArtJob[Made]:
    """For drawing a map, which gets no picture if the GM has chosen the drawn map."""
    picture = table.campaign.picture
    return ArtJob(table.id, picture.digest if picture and picture.drawn_on else "", draw)


class MapArts:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database, self._workers = database, workers
        self._cache = LRUCache[str, MapArt](CACHED_BYTES, attrgetter("bytes_in_memory"))
        self._opening = asyncio.Lock()

    @property
    def bytes_in_memory(self) -> float:
        return self._cache.currsize

    async def run(self, guild_id: int, job: ArtJob[Made]) -> Made:
        return await self._workers.heavy_once_ready(guild_id, partial(self._ready, job))

    async def _ready(self, job: ArtJob[Made]) -> Callable[[], Made]:
        return partial(job.work, await self._art(job.table_id, job.digest) if job.digest else None)

    async def _art(self, table_id: int, digest: str) -> MapArt | None:
        # Asked even of a cached picture: a digest from another table's export must not reach that table's picture.
        if not await map_pictures.has(self._database, table_id, digest):
            return None
        if art := self._cache.get(digest):
            return art
        async with self._opening:
            if art := self._cache.get(digest):  # another server's job opened the same picture meanwhile
                return art
            file = await map_pictures.get(self._database, table_id, digest)
            if file is None:
                return None
            art = self._cache[digest] = await self._workers.ordinary(_DECODER, partial(open_art, file), large=True)
            return art
