"""A thousand guilds, each with a large kingdom of its own and a turn board, all claim a hex at the same moment."""

import asyncio
from dataclasses import dataclass
from time import perf_counter

import msgspec
from simcord.http import router

from bot.table import TableSettings
from rules.territory.extent import frontier
from tests.benchmarks.floor import floor_command
from tests.benchmarks.stopwatch import timed
from tests.support.discord_table import discord_table
from tests.support.staging import store


@dataclass
class Burst:
    """In seconds from the first dispatch."""

    floor: float
    acknowledged: float
    deferred: int  # how many were acknowledged before their result was ready
    finished: float  # with every result, board and picture sent


async def time_burst(games, folder):
    """No kingdom is in memory beforehand."""
    async with discord_table(folder / "burst.db") as table:
        env, seats = table.env, []
        table.dice(d20=19)
        for game in games:
            guild = env.create_guild()
            channel, member = guild.create_text_channel("kingdom"), guild.add_member(env.create_user("ruler"))
            board = router.dispatch(env.backend, "POST", f"/channels/{channel.id}/messages", json={"content": "Board"})
            settings = TableSettings(channel.id, seats={member.id: 1}, board=(channel.id, int(board["id"])))
            await env.settle()
            async with table.bot.database.transaction() as connection:
                await store(connection, guild.id, game.campaign, settings)
            safe = (hex_id for hex_id in frontier(game.realm) if not game.realm.hexes[hex_id].is_dangerous)
            seats.append((guild.id, member, channel, next(safe), msgspec.json.encode(game.campaign)))
        games.clear()

        async with floor_command(table.bot, folder / "floor.db", {seat[0]: seat[-1] for seat in seats}):
            async with timed(env) as floor:
                for _, member, channel, _, _ in seats:
                    await member.slash(channel, "floor")
            await env.settle()

        idle = asyncio.all_tasks()
        async with timed(env) as laps:
            for _, member, channel, hex_id, _ in seats:
                await member.slash(channel, "claimhex", hex=hex_id)
            start = perf_counter()
        while working := asyncio.all_tasks() - idle:  # settling would poll every task each millisecond
            await asyncio.wait(working)
        finished = perf_counter() - start
        assert await table.bot.database.fetch("SELECT count(*) FROM log") == [(len(seats),)]
    return Burst(_slowest(floor), _slowest(laps), sum(lap.deferred for lap in laps), finished)


def _slowest(laps):
    return max(lap.acknowledged for lap in laps)
