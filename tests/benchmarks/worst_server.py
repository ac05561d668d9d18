"""A process of its own, in which one server does its worst while another plays on."""

import asyncio
import gc
import json
import logging
import sys
from functools import partial
from itertools import cycle
from pathlib import Path
from time import perf_counter, process_time
from unittest import mock

from bot import create_bot, previews
from bot.stewardship import skip_ahead
from bot.table import Caller
from rules.pictures.growth_animation import draw_growth
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.benchmarks.crowd import megabytes, peak_megabytes
from tests.benchmarks.loop_steps import loop_steps
from tests.benchmarks.stub_discord import MEMBER, StubDiscord
from tests.support.staging import play_confirming

NEIGHBOUR, WORST = 1, 2
_GM = Caller(WORST, "The GM", MEMBER, manages_server=True)
# One that is saved, one that needs a worker, and one that only looks.
_NEIGHBOURS_COMMANDS = (("gm set", {"stat": "rp", "by": 1}), ("kingdom export", {}), ("kingdom show", {}))
_SECONDS_BETWEEN_COMMANDS = 0.02


class _Discord(StubDiscord):
    def __init__(self, bot):
        super().__init__(bot)
        self.awaited, self.last_words = {}, ""

    def on_reply(self, interaction_id, body):
        if answer := self.awaited.pop(interaction_id, None):
            answer.set_result(perf_counter())
        else:
            self.last_words = (body.get("data") or {}).get("content") or ""

    async def give(self, guild_id, command, times=1, **options):
        """Until its handlers have ended."""
        before = asyncio.all_tasks()
        for _ in range(times):
            self.slash(guild_id, command, gm=True, **options)
        await asyncio.wait(asyncio.all_tasks() - before)

    async def play_on(self, waits):
        """A wait runs from when the command was due, so it counts a loop that was too busy to receive it."""
        for command, options in cycle(_NEIGHBOURS_COMMANDS):
            due = perf_counter() + _SECONDS_BETWEEN_COMMANDS
            await asyncio.sleep(_SECONDS_BETWEEN_COMMANDS)
            self.slash(NEIGHBOUR, command, gm=True, **options)
            self.awaited[self.interactions] = answer = asyncio.Future()
            waits.append(await answer - due)


async def _do(bot, discord, command, file=None, times=1, **options):
    if command == "a turn":
        for action in (EndTurn(), StartTurn()) * times:
            await play_confirming(bot.games, _GM, action)
        return
    if command == "the animated map":
        await bot.workers.heavy(WORST, partial(draw_growth, (await bot.games.tables.find(_GM)).for_players))
        return
    await discord.give(WORST, command, times, **options, **({"file": Path(file)} if file else {}))
    for (number,) in await bot.database.fetch("SELECT id FROM proposals"):
        await previews.apply(bot.games, _GM, number)


async def _attack(bot, discord, deed):
    for command, options in _NEIGHBOURS_COMMANDS:
        await discord.give(NEIGHBOUR, command, **options)
    gc.collect()
    Path("/proc/self/clear_refs").write_text("5")  # noqa: ASYNC240 (resets this process's own peak)
    own, start, waits, discord.last_words = megabytes(), perf_counter(), [0], ""
    idle = asyncio.all_tasks()
    with loop_steps() as steps:
        playing = asyncio.create_task(discord.play_on(waits))
        await asyncio.create_task(_do(bot, discord, **deed))
        seconds, commands = perf_counter() - start, len(waits)
        while len(waits) == commands:  # the one that is under way counts too
            await asyncio.wait([playing], timeout=_SECONDS_BETWEEN_COMMANDS)
        playing.cancel()
    await asyncio.wait(asyncio.all_tasks() - idle, timeout=10)  # so that the store doesn't close under a last post
    found = {"step_ms": 1000 * max(steps), "wait_ms": 1000 * max(waits), "seconds": seconds}
    return found | {"megabytes": peak_megabytes() - own, "reply": " ".join(discord.last_words.split())[:60]}


async def _skip(bot, turns):
    """CPU seconds and megabytes at its start, and after each turn."""
    figures = [(process_time(), megabytes())]

    async def note(over):
        if over == len(figures):
            figures.append((process_time(), megabytes()))

    await skip_ahead(bot, _GM, turns, note)
    return figures


async def main(database, deed):
    async with create_bot(Path(database), lambda faces: faces // 2 + 1) as bot:
        discord = _Discord(bot)
        with mock.patch("bot.client.sync_commands"):
            await bot.setup_hook()
        for guild_id in (NEIGHBOUR, WORST):
            discord.add_guild(guild_id)
        await bot.games.tables.find(_GM)
        print(json.dumps(await (_skip(bot, deed["skip"]) if "skip" in deed else _attack(bot, discord, deed))))


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    asyncio.run(main(**json.loads(sys.argv[1])))
