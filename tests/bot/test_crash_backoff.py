import asyncio

import pytest

from bot import crash_backoff
from bot.crash_backoff import SHORT_RUNS, crash_loop_guard


@pytest.fixture
def pauses(monkeypatch):
    """The pauses that runs took before connecting, all skipped."""
    taken, sleep = [], asyncio.sleep

    async def skip(seconds):
        if asyncio.current_task().get_name() == "run":
            taken.append(seconds)
        else:
            await sleep(seconds)

    monkeypatch.setattr(asyncio, "sleep", skip)
    return taken


async def run_that_ends_in(error, database):
    async def run():
        async with crash_loop_guard(database):
            raise error

    with pytest.raises(error):
        await asyncio.create_task(run(), name="run")


async def test_three_crashes_cost_nothing_and_then_the_pause_grows_to_half_an_hour(database, pauses):
    for _ in range(12):
        await run_that_ends_in(RuntimeError, database)

    assert pauses == [0, 0, 0, 10, 30, 60, 120, 300, 600, 1800, 1800, 1800]


async def test_a_stop_by_the_host_ends_the_pauses(database, pauses):
    await database.set_setting(SHORT_RUNS, "8")
    await run_that_ends_in(asyncio.CancelledError, database)
    await run_that_ends_in(RuntimeError, database)

    assert (pauses[0], pauses[-1]) == (600, 0)


async def test_a_run_counts_as_short_until_it_has_lasted(database, monkeypatch):
    await database.set_setting(SHORT_RUNS, "1")
    lasted, sleep = asyncio.Event(), asyncio.sleep
    monkeypatch.setattr(
        asyncio, "sleep", lambda wait: lasted.wait() if wait == crash_backoff.STEADY_SECONDS else sleep(0)
    )

    async with crash_loop_guard(database):
        assert await database.get_setting(SHORT_RUNS) == "2"
        lasted.set()
        await sleep(0)
        assert await database.get_setting(SHORT_RUNS) == "0"
