"""The connection to Discord: its trusted certificates, reconnecting, and a clean stop."""

import asyncio
import ssl
from collections.abc import Collection

import aiohttp
import certifi
from discord.gateway import ReconnectWebSocket

from bot.client import KingdomBot

GRACE_SECONDS = 5  # Docker kills a process 10 seconds after asking it to stop


def new_connector() -> aiohttp.TCPConnector:
    """It trusts Mozilla's authorities as well as the system's, since Python for macOS comes with none."""
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())
    return aiohttp.TCPConnector(limit=0, ssl=trust)


async def stay_connected(bot: KingdomBot) -> None:
    """Runs until Discord refuses the bot for good, or the task is cancelled."""

    async def on_shard_disconnect(shard_id: int) -> None:
        # A socket that closes before HELLO raises ReconnectWebSocket. In a reconnect, discord.py 2.7 takes that for
        # fatal; in a resume, it tries again with no pause. Listed here, it gets a pause and a retry like any fault.
        # No public call or hook reaches that list, so pyproject.toml holds discord.py to 2.7, and tests/wire tries it.
        shard = bot.shards[shard_id]._parent
        if ReconnectWebSocket not in shard._handled_exceptions:
            shard._handled_exceptions += (ReconnectWebSocket,)

    bot.add_listener(on_shard_disconnect)
    connection = asyncio.create_task(bot.connect())
    try:
        await asyncio.shield(connection)
    except asyncio.CancelledError:
        await _cancel([connection])
        await _wind_down(bot)
        raise


async def _wind_down(bot: KingdomBot) -> None:
    """Take no more work, and give what is under way a few seconds to send its replies and update its boards."""
    await bot.scheduler.stop()
    disconnects = {asyncio.create_task(shard.disconnect()) for shard in bot.shards.values()}
    try:
        async with asyncio.timeout(GRACE_SECONDS):
            while unfinished := {task for task in bot.handlers | disconnects if not task.done()}:
                await asyncio.wait(unfinished)
    except TimeoutError:
        await _cancel(disconnects)
        while unfinished := {task for task in bot.handlers if not task.done()}:
            await _cancel(unfinished)


async def _cancel(tasks: Collection[asyncio.Task[None]]) -> None:
    """Cancel the tasks repeatedly until they end: discord.py swallows a cancellation while it reconnects."""
    while tasks := [task for task in tasks if task.cancel()]:
        await asyncio.wait(tasks, timeout=0.05)
