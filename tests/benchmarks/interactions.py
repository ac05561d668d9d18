"""Runs the cases through the real bot, each beside the floor, and says which entry points have none."""

import random
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from statistics import median

import msgspec

from cogs.kit.routes import ROUTES
from tests.benchmarks.cases import BULK, CASES
from tests.benchmarks.completions import completion_cases, slash_commands
from tests.benchmarks.floor import floor_command
from tests.benchmarks.sitting import NotPossible, Sitting
from tests.support.discord_table import discord_table

BULK_ROUNDS = 5  # few, as they are slow, but enough that one full garbage collection is not the median


@dataclass
class Timings:
    """Medians, in seconds."""

    floor: float = 0
    cases: dict[str, float] = field(default_factory=dict)
    completions: dict[str, float] = field(default_factory=dict)
    impossible: dict[str, str] = field(default_factory=dict)  # and why
    uncovered: set[str] = field(default_factory=set)


@asynccontextmanager
async def sitting_with(game, folder):
    folder.mkdir()
    async with (
        discord_table(folder / "kingdom.db") as table,
        floor_command(table.bot, folder / "floor.db", {table.guild.id: msgspec.json.encode(game.campaign)}),
    ):
        await table.bot.tree.sync()
        yield Sitting(table, game)


async def time_interactions(game, folder, rounds, only=""):
    """Each round runs every case once, so that a busy moment on the machine is shared out. The first is a warm-up."""
    timings, seconds, floor = Timings(), defaultdict(list), []
    async with sitting_with(game, folder) as at:
        timings.uncovered = entry_points(at.table.bot) - {"/floor"}
        completions = completion_cases(at.table.bot, at.realm.rules)
        cases = {name: moves for name, moves in (CASES | completions).items() if only in name}
        for number in range(1 + rounds):
            for name, moves in _shuffled(cases, number):
                await at.reset()
                try:
                    await moves(at)
                except NotPossible as reason:
                    timings.impossible[name] = str(reason)
                    del cases[name]
                    continue
                seconds[name].append(at.lap.acknowledged)
                timings.uncovered.discard(at.lap.entry_point)
                if name in BULK and len(seconds[name]) > BULK_ROUNDS:
                    del cases[name]
                if name in CASES or not floor:
                    await at.run("floor")
                    floor.append(at.lap.acknowledged)
            at.forget_traffic()
    timings.floor = median(floor)
    for name in seconds:
        (timings.cases if name in CASES else timings.completions)[name] = median(seconds[name][1:] or seconds[name])
    return timings


def _shuffled(cases, seed):
    """In a fixed order, the same cases would meet the cold start of a round, or the collector, every time."""
    return sorted(random.Random(seed).sample(list(cases.items()), len(cases)), key=lambda case: case[0] not in CASES)


def entry_points(bot):
    found = {f"[{route}]" for route in ROUTES}
    for command in slash_commands(bot):
        found.add(f"/{command.qualified_name}")
        found |= {f"/{command.qualified_name} {it.display_name}:" for it in command.parameters if it.autocomplete}
    return found
