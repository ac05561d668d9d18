"""Hands a drawing job its table's map picture, and keeps the latest pictures decoded."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

from bot.store import map_pictures
from bot.store.database import Database
from bot.table import Table
from bot.workers import Made, Workers
from rules.pictures.map_art import MapArt, open_art

Result = TypeVar("Result", covariant=True)

CACHED_BYTES = 80_000_000  # four of the largest, which leaves room for one that was dropped while a job draws on it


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
        self._lock = Lock()  # for the cache, which jobs fill from their threads

    @property
    def bytes_in_memory(self) -> float:
        return self._cache.currsize

    async def run(self, guild_id: int, job: ArtJob[Made]) -> Made:
        return await self._workers.heavy_once_ready(guild_id, partial(self._ready, job))

    async def _ready(self, job: ArtJob[Made]) -> Callable[[], Made]:
        # Asked even of a cached picture: a digest from another table's export must not reach that table's picture.
        if not (job.digest and await map_pictures.has(self._database, job.table_id, job.digest)):
            return partial(job.work, None)
        with self._lock:
            art = self._cache.get(job.digest)
        if art:
            return partial(job.work, art)
        file = await map_pictures.get(self._database, job.table_id, job.digest)
        return lambda: job.work(self._opened(job.digest, file) if file else None)

    def _opened(self, digest: str, file: bytes) -> MapArt:
        art = open_art(file)
        with self._lock:
            self._cache[digest] = art
        return art
