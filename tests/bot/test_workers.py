import asyncio
import subprocess
import sys
import threading
from functools import partial

import pytest

from bot import workers as module
from bot.workers import MOST_AT_ONCE, Workers


class Jobs:
    """Each runs until it is let go."""

    def __init__(self):
        self.workers = Workers(partial(asyncio.sleep, 0))
        self.started, self.gates, self.tasks = [], {}, []

    def give(self, guild_id, name, kind="heavy"):
        gate = self.gates[name] = threading.Event()

        def work():
            self.started.append(name)
            gate.wait()

        run = self.workers.heavy if kind == "heavy" else partial(self.workers.ordinary, large=True)
        self.tasks.append(asyncio.create_task(run(guild_id, work)))
        return self.tasks[-1]

    async def until_started(self, count):
        while len(self.started) < count:  # noqa: ASYNC110 (threads add to it)
            await asyncio.sleep(0.001)

    def let_all_go(self):
        for gate in self.gates.values():
            gate.set()


@pytest.fixture
async def jobs(monkeypatch):
    monkeypatch.setattr(module, "HEAD_START_SECONDS", 0.001)
    jobs = Jobs()
    yield jobs
    jobs.let_all_go()
    await asyncio.gather(*jobs.tasks, return_exceptions=True)


async def test_one_servers_endless_work_holds_up_only_its_own(jobs):
    for number in range(6):
        jobs.give(1, f"file {number}")
        jobs.give(1, f"command {number}", "ordinary")
    await jobs.until_started(2)

    assert await jobs.workers.heavy(2, lambda: "export") == "export"
    assert await jobs.workers.ordinary(2, lambda: "claim", large=True) == "claim"
    assert sorted(jobs.started) == ["command 0", "file 0"]


async def test_servers_take_turns_however_many_jobs_each_has_waiting(jobs, monkeypatch):
    monkeypatch.setattr(module, "HEAD_START_SECONDS", 60)
    for guild_id, name in ((1, "a1"), (1, "a2"), (1, "a3"), (2, "b1"), (2, "b2"), (3, "c1")):
        jobs.give(guild_id, name)
    await jobs.until_started(1)
    jobs.let_all_go()
    await asyncio.gather(*jobs.tasks)

    assert jobs.started == ["a1", "b1", "c1", "a2", "b2", "a3"]


async def test_only_so_many_servers_jobs_take_memory_at_once(jobs):
    for guild_id in range(MOST_AT_ONCE + 2):
        jobs.give(guild_id, guild_id)
    await jobs.until_started(MOST_AT_ONCE)
    jobs.gates[0].set()
    await jobs.tasks[0]
    await jobs.until_started(MOST_AT_ONCE + 1)
    await jobs.workers.ordinary(99, list, large=True)

    assert jobs.started == list(range(MOST_AT_ONCE + 1))


@pytest.mark.parametrize("kind", ["heavy", "ordinary"])
async def test_servers_whose_work_has_been_slow_leave_a_place_for_the_rest_however_many_they_are(
    jobs, monkeypatch, kind
):
    slow = range(2 * MOST_AT_ONCE)
    with monkeypatch.context() as patch:
        patch.setattr(module, "SLOW_SECONDS", -1)
        first = [jobs.give(guild_id, f"first {guild_id}", kind) for guild_id in slow]
        jobs.let_all_go()
        await asyncio.gather(*first)
    jobs.started.clear()

    for guild_id in slow:
        jobs.give(guild_id, guild_id, kind)
    jobs.give(99, "export", kind)
    await jobs.until_started(MOST_AT_ONCE)

    assert set(jobs.started) == {*slow[: MOST_AT_ONCE - 1], "export"}


async def test_a_server_counts_as_slow_only_for_a_while(jobs, monkeypatch):
    monkeypatch.setattr(module, "SLOW_SECONDS", -1)
    monkeypatch.setattr(module, "SLOW_FOR_SECONDS", 0)
    for guild_id in range(MOST_AT_ONCE):
        await jobs.workers.heavy(guild_id, list)

    for guild_id in range(MOST_AT_ONCE):
        jobs.give(guild_id, guild_id)
    jobs.give(99, "export")
    await jobs.until_started(MOST_AT_ONCE)

    assert set(jobs.started) == set(range(MOST_AT_ONCE))


async def test_a_job_that_runs_off_the_end_of_an_iterator_fails_and_gives_up_its_place(jobs):
    async with asyncio.timeout(60):
        with pytest.raises(RuntimeError, match="StopIteration"):
            await jobs.workers.heavy(1, lambda: next(iter([])))
    assert await jobs.workers.heavy(1, lambda: "export") == "export"


async def test_work_on_a_small_kingdom_stays_on_the_loop_and_an_error_reaches_whoever_waits(jobs):
    assert await jobs.workers.ordinary(1, threading.current_thread, large=False) is threading.main_thread()
    with pytest.raises(ZeroDivisionError):
        await jobs.workers.heavy(1, lambda: 1 / 0)


async def test_a_stop_abandons_what_is_running_and_starts_nothing_that_is_waiting(jobs):
    tasks = [jobs.give(1, name) for name in ("running", "waiting")]
    await jobs.until_started(1)
    jobs.workers.stop()
    await asyncio.wait(tasks)

    assert [task.cancelled() for task in tasks] == [True, True]
    assert jobs.started == ["running"]


_ENDLESS = """
import asyncio, itertools
from bot.workers import Workers

async def main():
    workers = Workers(lambda: asyncio.sleep(0))
    job = asyncio.create_task(workers.heavy(1, lambda: [None for _ in itertools.count() if False]))
    await asyncio.wait([job], timeout=0.05)
    workers.stop()

asyncio.run(main())
"""


def test_the_process_exits_without_waiting_for_a_job_that_never_ends():
    ended = subprocess.run([sys.executable, "-c", _ENDLESS], capture_output=True, text=True, timeout=120)

    assert (ended.returncode, ended.stderr) == (0, "")
