"""One task that sleeps until the earliest timer, and passes each timer to the handler for its kind."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection

from bot.schedule.recurrence import HOUR, MINUTE, now
from bot.store import timers
from bot.store.database import Database
from bot.store.timers import Kind, Timer

log = logging.getLogger(__name__)
Handler = Callable[[Timer], Awaitable[None]]
RETRY_DELAYS = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR)
TABLES_AT_ONCE = 16  # more would queue ahead of members' commands for the database
LONGEST_SLEEP = HOUR  # a sleep doesn't count the time for which the machine was suspended


class TryLater(Exception):
    """Raised by a handler for a temporary failure that is no bug. The timer is retried."""


class Scheduler:
    """Runs each timer at least once, deleting its row only after its handler returns. Each table's are in order."""

    def __init__(self, database: Database, shard_count: int, shard_ids: Collection[int]) -> None:
        self.handlers: dict[Kind, Handler] = {}
        self._database = database
        self._shards = shard_count, shard_ids
        self._serving: dict[int, asyncio.Task[None]] = {}
        self._task: asyncio.Task[None] | None = None
        self._sleep: asyncio.Task[None] | None = None
        self._woken = False

    def start(self) -> None:
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        tasks = [task for task in (self._task, self._sleep, *self._serving.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def wake(self) -> None:
        """Read the timers again. This may be called just before a write, since the read queues behind that write."""
        self._woken = True
        if self._sleep:
            self._sleep.cancel()

    async def _run(self) -> None:
        while True:
            self._woken = False
            try:
                until = await self._serve_due()
            except Exception:
                log.exception("The timers couldn't be read")
                until = now() + MINUTE
            if not self._woken:
                self._sleep = asyncio.create_task(_sleep_until(until))
                await asyncio.wait([self._sleep])

    async def _serve_due(self) -> int | None:
        """Start the due timers. Returns when the next falls due, or None to sleep until `wake` is called."""
        room = TABLES_AT_ONCE - len(self._serving)
        for timer in await timers.earliest(self._database, room, self._serving, *self._shards):
            if timer.due_at > now():
                return timer.due_at
            if timer.table_id not in self._serving:
                self._serving[timer.table_id] = asyncio.create_task(self._serve(timer))
                self._woken = True  # one table's rows may have crowded another's out of this reading
        return None

    async def _serve(self, timer: Timer) -> None:
        try:
            if await self._handled(timer):
                await timers.finish(self._database, timer)
            else:
                delay = RETRY_DELAYS[min(timer.failures, len(RETRY_DELAYS) - 1)]
                await timers.postpone(self._database, timer, now() + delay)
        except Exception:
            log.exception("%s couldn't be updated", timer)
            await asyncio.sleep(HOUR)  # it is still due, and would be served again at once
        finally:
            del self._serving[timer.table_id]
            self.wake()

    async def _handled(self, timer: Timer) -> bool:
        try:
            await self.handlers[timer.kind](timer)
        except TryLater as trouble:
            log.warning("%s will be tried again: %s", timer, trouble)
        except Exception:
            log.exception("%s failed", timer)
        else:
            return True
        return False


async def _sleep_until(moment: int | None) -> None:
    while (left := LONGEST_SLEEP if moment is None else moment - now()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(min(left, LONGEST_SLEEP))
