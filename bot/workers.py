"""All work that is too long for the event loop. It is shared fairly between servers, and stops when the bot does.

Each running job has its own thread, so a long one slows the others but never holds them up. A job must only compute:
at a stop it is abandoned wherever it has got to.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

Made = TypeVar("Made")
Kind = Literal["heavy", "ordinary", "file"]
_Queue = tuple[Kind, int]  # with the guild's id

MOST_AT_ONCE = 3  # of each kind, each for another server
# How long a heavy job runs alone. Most end sooner, and more at once would only delay replies and take more memory.
HEAD_START_SECONDS = 0.05


class Workers:
    def __init__(self, replies_first: Callable[[], Awaitable[None]]) -> None:
        self._replies_first = replies_first
        self._queues: WeakValueDictionary[_Queue, asyncio.Lock] = WeakValueDictionary()
        self._starting = asyncio.Lock()
        self._heavy_places, self._ordinary_places = asyncio.Semaphore(MOST_AT_ONCE), asyncio.Semaphore(MOST_AT_ONCE)
        self._running: set[asyncio.Future[Any]] = set()
        self._idle: dict[_Queue, _DaemonThread] = {}
        self._stopped = False

    async def heavy(self, guild_id: int, work: Callable[[], Made]) -> Made:
        """For files, previews, exports, advice, pictures and the steward.

        A server has one job at a time in the common queue, so servers take turns however many each has waiting.
        """
        async with self.queue("heavy", guild_id), self._heavy_places:
            async with self._starting:
                await self._replies_first()
                job = self._start(("heavy", guild_id), work)
                await asyncio.wait([job], timeout=HEAD_START_SECONDS)
            return await job

    async def ordinary(self, guild_id: int, work: Callable[[], Made], *, large: bool) -> Made:
        """For a command's own work, which is done at once unless it is about something `large`."""
        if not large:
            return work()
        async with self.queue("ordinary", guild_id), self._ordinary_places:
            return await self._start(("ordinary", guild_id), work)

    def queue(self, kind: Kind, guild_id: int) -> asyncio.Lock:
        return self._queues.setdefault((kind, guild_id), asyncio.Lock())

    def stop(self) -> None:
        """Whoever waits for a job, now or later, is cancelled."""
        self._stopped = True
        for job in self._running:
            job.cancel()
        for thread in self._idle.values():
            thread.shutdown()

    def _start(self, queue: _Queue, work: Callable[[], Made]) -> asyncio.Future[Made]:
        if self._stopped:
            raise asyncio.CancelledError
        # The thread that it had last, or else the latest to come free. Each thread keeps the memory that it has freed.
        thread = self._idle.pop(queue, None) or (self._idle.popitem()[1] if self._idle else _DaemonThread())
        job = asyncio.get_running_loop().run_in_executor(thread, work)
        self._running.add(job)

        def release(job: asyncio.Future[Made]) -> None:
            self._running.discard(job)
            if job.cancelled() or self._stopped:
                thread.shutdown()
            else:
                self._idle[queue] = thread

        job.add_done_callback(release)
        return job


class _DaemonThread(Executor):
    """Python waits at exit for the threads of its own pools, however long their work takes."""

    def __init__(self) -> None:
        self._jobs = SimpleQueue[Callable[[], None] | None]()
        threading.Thread(target=self._serve, name="worker", daemon=True).start()

    def submit(self, work: Callable[..., Made], /, *arguments: object, **named: object) -> Future[Made]:
        future: Future[Made] = Future()
        future.set_running_or_notify_cancel()
        self._jobs.put(partial(_fulfil, future, partial(work, *arguments, **named)))
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = False) -> None:
        self._jobs.put(None)

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()
            del job  # or it would hold its file or its kingdom until the next comes


def _fulfil(future: Future[Made], work: Callable[[], Made]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    del future  # an error's traceback holds this frame, and the cycle would keep a whole file until it is collected
