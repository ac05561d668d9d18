"""The longest that each case holds the event loop at a stretch, in CPU time."""

import asyncio
import gc
from contextlib import asynccontextmanager, contextmanager, suppress
from time import perf_counter, thread_time
from unittest import mock

from bot import cached_realms
from rules.book import rulebook
from tests.benchmarks.cases import CASES
from tests.benchmarks.completions import completion_cases
from tests.benchmarks.sitting import NotPossible, Sitting
from tests.benchmarks.stopwatch import timed
from tests.support.discord_table import discord_table

LOADING = "Reading it from the database"


@contextmanager
def loop_steps():
    """Gives a list that gains the CPU seconds of each callback that the event loop runs inside the block."""
    steps, run = [], asyncio.Handle._run

    def timed_run(handle):
        start = thread_time()
        run(handle)
        steps.append(thread_time() - start)

    with mock.patch.object(asyncio.Handle, "_run", timed_run):
        yield steps


class _Watched(Sitting):
    """Every move of a case counts, with all that follows its reply."""

    longest = 0

    @asynccontextmanager
    async def _timed(self):
        await asyncio.sleep(0)
        with loop_steps() as steps:
            async with timed(self.table.env, self.table.env.settle_timeout) as laps:
                yield
                steps.clear()  # the simulator's, in making the request
            await self.table.env.settle()
        self.longest, (self.lap,) = max([self.longest, *steps]), laps

    async def load(self):
        """As after a restart."""
        self.table.bot.games.tables.evict(self.table.guild.id)
        rulebook.cache_clear()
        with loop_steps() as steps:
            await asyncio.create_task(self.table.saved())
        self.longest = max(steps)


async def longest_steps(game, path, only=""):
    """By case: the seconds of its longest step, and of the whole case."""
    found = {}
    async with discord_table(path) as table:
        at = _Watched(table, game)
        cases = {LOADING: _Watched.load} | CASES | completion_cases(table.bot, at.realm.rules)
        await at.reset()
        gc.freeze()  # or the collector's passes over the simulator and the other vast kingdoms would count
        for name, moves in cases.items():
            if only not in name:
                continue
            before, at.longest, start = await table.saved(), 0, perf_counter()
            cached_realms.views_of.cache_clear()
            # A refusal counts too. The steward's moves are all alike, and on the fullest kingdom each takes seconds.
            with suppress(NotPossible), mock.patch("rules.advice.steward._MOST_ACTIVITIES", 3):
                await moves(at)
            found[name] = at.longest, perf_counter() - start
            at.forget_traffic()
            if name in CASES or await table.saved() is not before:
                await at.reset()
    gc.unfreeze()
    return found
