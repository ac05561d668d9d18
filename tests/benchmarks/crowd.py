"""A process of its own: the bot starts among many guilds, and then some of them all claim a hex at the same moment."""

import asyncio
import json
import logging
import re
import sys
import time
from pathlib import Path
from unittest import mock

from bot import create_bot
from tests.benchmarks.floor import floor_command
from tests.benchmarks.stub_discord import StubDiscord


def peak_megabytes():
    """On Linux. `getrusage` would count the memory of the process that launched this one."""
    return megabytes("VmHWM")


def megabytes(figure="VmRSS"):
    return int(re.search(rf"{figure}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


async def burst(discord, command, options_by_guild):
    """Seconds from the first dispatch to the last acknowledgement, and to the end of all the work."""
    idle, start = asyncio.all_tasks(), time.perf_counter()
    discord.acknowledged, discord.deferred = [], 0
    for guild_id, options in options_by_guild.items():
        discord.slash(guild_id, command, **options)
    while working := asyncio.all_tasks() - idle:
        await asyncio.wait(working)
    assert len(discord.acknowledged) == len(options_by_guild)
    last = max(discord.acknowledged) - start
    return {"acknowledged": last, "deferred": discord.deferred, "finished": time.perf_counter() - start}


async def main(database, launched, stored, claims, document_size):
    claims = {guild_id: {"hex": hex_id} for guild_id, hex_id in enumerate(claims, 1)}
    async with create_bot(Path(database), lambda faces: faces - 1) as bot:
        discord = StubDiscord(bot)
        with mock.patch("bot.client.sync_commands"):
            await bot.setup_hook()
        for guild_id in range(1, stored + 1):
            discord.add_guild(guild_id)
        await bot.get_cog("GuildRemovals").on_ready()
        found = {"ready": time.time() - launched, "idle": peak_megabytes()}

        await bot.scheduler.stop()  # it has nothing due, and its sleep would pass for unfinished work
        found |= await burst(discord, "claimhex", claims) | {"active": peak_megabytes()}
        assert await bot.database.fetch("SELECT count(*) FROM log") == [(len(claims),)]

        documents = dict.fromkeys(claims, (bytes(range(256)) * document_size)[:document_size])
        async with floor_command(bot, Path(database).with_name("crowd-floor.db"), documents):
            found["floor"] = (await burst(discord, "floor", {guild_id: {} for guild_id in claims}))["acknowledged"]
    print(json.dumps(found))


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns that it has no voice support
    asyncio.run(main(**json.loads(sys.argv[1])))
