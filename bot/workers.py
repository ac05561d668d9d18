"""All work that is too long for the event loop. It is shared fairly between servers, and stops when the bot does.

Each running job has its own thread, so a long one slows the others but never holds them up. A job must only compute:
at a stop it is abandoned wherever it has got to.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor, Future
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from queue import SimpleQueue
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

Made = TypeVar("Made")
Kind = Literal["heavy", "ordinary", "file"]
_Queue = tuple[Kind, int]  # with the guild's id

MOST_AT_ONCE = 4  # jobs of each kind, no two for the same server
SLOW_SECONDS = 0.25  # of CPU time, in one job. An export or a picture of a kingdom of Size 100 takes under 0.05
SLOW_FOR_SECONDS = 600  # how long its server then counts as slow
# How long a heavy job runs alone. Most end sooner, and more at once would only delay replies and take more memory.
HEAD_START_SECONDS = 0.05


class _Slots:
    """Limits the jobs running at once. Jobs can't be interrupted, so one slot is barred to recently slow servers."""

    def __init__(self) -> None:
        self._all, self._for_the_slow = asyncio.Semaphore(MOST_AT_ONCE), asyncio.Semaphore(MOST_AT_ONCE - 1)
        self._slow_until: dict[int, float] = {}

    @asynccontextmanager
    async def taken_by(self, guild_id: int) -> AsyncIterator[None]:
        is_slow = self._slow_until.get(guild_id, 0) > time.monotonic()
        async with self._for_the_slow if is_slow else nullcontext(), self._all:
            yield

    def note_job(self, guild_id: int, cpu_seconds: float) -> None:
        if cpu_seconds > SLOW_SECONDS:
            now = time.monotonic()
            self._slow_until = {other: until for other, until in self._slow_until.items() if until > now}
            self._slow_until[guild_id] = now + SLOW_FOR_SECONDS


class Workers:
    def __init__(self, replies_first: Callable[[], Awaitable[None]]) -> None:
        self._replies_first = replies_first
        self._queues: WeakValueDictionary[_Queue, asyncio.Lock] = WeakValueDictionary()
        self._starting = asyncio.Lock()
        self._slots: dict[Kind, _Slots] = {"heavy": _Slots(), "ordinary": _Slots()}
        self._running: set[asyncio.Future[Any]] = set()
        self._idle: dict[_Queue, _DaemonThread] = {}
        self._stopped = False

    async def heavy(self, guild_id: int, work: Callable[[], Made]) -> Made:
        """For files, previews, exports, advice, pictures and the steward.

        A server has one job at a time in the common queue, so servers take turns however many each has waiting.
        """

        async def ready() -> Callable[[], Made]:
            return work

        return await self.heavy_once_ready(guild_id, ready)

    async def heavy_once_ready(self, guild_id: int, ready: Callable[[], Awaitable[Callable[[], Made]]]) -> Made:
        """`ready` reads what the work needs when its turn comes, so that a waiting job holds no large file."""
        async with self.queue("heavy", guild_id), self._slots["heavy"].taken_by(guild_id):
            work = await ready()
            async with self._starting:
                await self._replies_first()
                job = self._start(("heavy", guild_id), work)
                await asyncio.wait([job], timeout=HEAD_START_SECONDS)
            return await job

    async def ordinary(self, guild_id: int, work: Callable[[], Made], *, large: bool) -> Made:
        """For a command's own work, which is done at once unless it is about something `large`."""
        if not large:
            return work()
        async with self.queue("ordinary", guild_id), self._slots["ordinary"].taken_by(guild_id):
            return await self._start(("ordinary", guild_id), work)

    def queue(self, kind: Kind, guild_id: int) -> asyncio.Lock:
        return self._queues.setdefault((kind, guild_id), asyncio.Lock())

    def stop(self) -> None:
        """Cancel everything that waits for a job, now or later."""
        self._stopped = True
        for job in self._running:
            job.cancel()
        for thread in self._idle.values():
            thread.shutdown()

    def _start(self, queue: _Queue, work: Callable[[], Made]) -> asyncio.Future[Made]:
        if self._stopped:
            raise asyncio.CancelledError
        # Reuse this queue's last thread, or the latest idle one: each thread holds on to the memory that it frees.
        thread = self._idle.pop(queue, None) or (self._idle.popitem()[1] if self._idle else _DaemonThread())
        job = asyncio.get_running_loop().run_in_executor(thread, work)
        self._running.add(job)

        def release(job: asyncio.Future[Made]) -> None:
            self._running.discard(job)
            if job.cancelled() or self._stopped:
                thread.shutdown()
            else:
                self._idle[queue] = thread
                kind, guild_id = queue
                self._slots[kind].note_job(guild_id, thread.cpu_seconds)

        job.add_done_callback(release)
        return job


async def abandonable(work: Callable[[], Made]) -> Made:
    """Like `asyncio.to_thread`, but the process can exit without waiting. For work that belongs to no server."""
    with _DaemonThread() as thread:
        return await asyncio.get_running_loop().run_in_executor(thread, work)


class _DaemonThread(Executor):
    """An executor with one daemon thread. Python waits at exit for `ThreadPoolExecutor`'s, however long they take."""

    def __init__(self) -> None:
        self.cpu_seconds = 0.0  # of its latest job
        self._jobs = SimpleQueue[Callable[[], None] | None]()
        threading.Thread(target=self._serve, name="worker", daemon=True).start()

    def submit(self, work: Callable[..., Made], /, *arguments: object, **named: object) -> Future[Made]:
        future: Future[Made] = Future()
        future.set_running_or_notify_cancel()
        self._jobs.put(partial(_fulfil, future, partial(self._timed, partial(work, *arguments, **named))))
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = False) -> None:
        self._jobs.put(None)

    def _timed(self, work: Callable[[], Made]) -> Made:
        start = time.thread_time()
        try:
            return work()
        finally:
            self.cpu_seconds = time.thread_time() - start

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()
            del job  # frees the job's file or kingdom while the thread is idle


def _fulfil(future: Future[Made], work: Callable[[], Made]) -> None:
    try:
        future.set_result(work())
    except StopIteration as error:  # asyncio's futures refuse it, and the job would keep its place for ever
        failure = RuntimeError("A job raised StopIteration")
        failure.__cause__ = error
        future.set_exception(failure)
    except BaseException as error:
        future.set_exception(error)
    del future  # an error's traceback holds this frame, and the cycle would keep a whole file until it is collected
