"""All work that is too long for the event loop. It is shared fairly between servers, and stops when the bot does.

Each job has a thread of its own, so a long one slows the others but never holds them up. A job must only compute:
at a stop it is abandoned wherever it has got to.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

Made = TypeVar("Made")
Kind = Literal["heavy", "ordinary", "file"]

MOST_AT_ONCE = 3  # of each kind, each for another server
# How long a heavy job runs alone. Most end sooner, and more at once would only delay replies and take more memory.
HEAD_START_SECONDS = 0.05


class Workers:
    def __init__(self, replies_first: Callable[[], Awaitable[None]]) -> None:
        self._replies_first = replies_first
        self._queues: WeakValueDictionary[tuple[Kind, int], asyncio.Lock] = WeakValueDictionary()
        self._starting = asyncio.Lock()
        self._heavy_places, self._ordinary_places = asyncio.Semaphore(MOST_AT_ONCE), asyncio.Semaphore(MOST_AT_ONCE)
        self._running: set[asyncio.Future[Any]] = set()
        self._stopped = False

    async def heavy(self, guild_id: int, work: Callable[[], Made]) -> Made:
        """For files, previews, exports, advice, pictures and the steward.

        A server has one job at a time in the common queue, so servers take turns however many each has waiting.
        """
        async with self.queue("heavy", guild_id), self._heavy_places:
            async with self._starting:
                await self._replies_first()
                job = self._start(work)
                await asyncio.wait([job], timeout=HEAD_START_SECONDS)
            return await job

    async def ordinary(self, guild_id: int, work: Callable[[], Made], *, large: bool) -> Made:
        """For a command's own work, which is done at once unless it is about something `large`."""
        if not large:
            return work()
        async with self.queue("ordinary", guild_id), self._ordinary_places:
            return await self._start(work)

    def queue(self, kind: Kind, guild_id: int) -> asyncio.Lock:
        return self._queues.setdefault((kind, guild_id), asyncio.Lock())

    def stop(self) -> None:
        """Whoever waits for a job, now or later, is cancelled."""
        self._stopped = True
        for job in self._running:
            job.cancel()

    def _start(self, work: Callable[[], Made]) -> asyncio.Future[Made]:
        if self._stopped:
            raise asyncio.CancelledError
        job = asyncio.get_running_loop().run_in_executor(_DaemonThreads(), work)
        self._running.add(job)
        job.add_done_callback(self._running.discard)
        return job


class _DaemonThreads(Executor):
    """Python waits at exit for the threads of its own pools, however long their work takes."""

    def submit(self, work: Callable[..., Made], /, *arguments: object, **named: object) -> Future[Made]:
        future: Future[Made] = Future()
        future.set_running_or_notify_cancel()
        threading.Thread(target=_fulfil, args=(future, partial(work, *arguments, **named)), daemon=True).start()
        return future


def _fulfil(future: Future[Made], work: Callable[[], Made]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    del future  # an error's traceback holds this frame, and the cycle would keep a whole file until it is collected
