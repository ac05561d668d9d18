"""Slows a crash loop down: Discord resets the token of a bot that connects more than 1,000 times in a day."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.database import Database

log = logging.getLogger(__name__)

SHORT_RUNS = "short_runs"
STEADY_SECONDS = 1800
# By the number of short runs in a row. Each shard connects by itself, and 48 starts a day leave room for 20 of them.
PAUSES = (0, 0, 0, 10, 30, 60, 120, 300, 600, STEADY_SECONDS)


@asynccontextmanager
async def crash_loop_guard(database: Database) -> AsyncIterator[None]:
    """Pause after several crashes. A run counts as a crash up front, since a killed process can't record it."""
    short_runs = int(await database.get_setting(SHORT_RUNS) or 0)
    if pause := PAUSES[min(short_runs, len(PAUSES) - 1)]:
        log.warning(
            "The last %d runs ended early, so this one connects in %d seconds. To skip that, stop it and start again.",
            short_runs,
            pause,
        )
    steady = asyncio.create_task(_reset_count(database, after=pause + STEADY_SECONDS))
    try:
        await asyncio.sleep(pause)
        await database.set_setting(SHORT_RUNS, str(short_runs + 1))
        yield
    except asyncio.CancelledError:
        await _reset_count(database)  # The host stopped it.
        raise
    finally:
        steady.cancel()


async def _reset_count(database: Database, after: float = 0) -> None:
    await asyncio.sleep(after)
    await database.set_setting(SHORT_RUNS, "0")
