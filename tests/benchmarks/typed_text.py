"""The event loop's CPU time for the worst text in every option, on a full map."""

import asyncio
import gc
import random
from time import thread_time
from unittest import mock

from discord import AppCommandOptionType
from msgspec.structs import replace

from bot import cached_realms
from rules.base import name_matching
from rules.base.name_matching import MAX_GUESSED, MAX_NAME
from rules.base.terms import Terrain
from rules.derived import hex_lookup
from rules.model.hexes import Hex
from rules.model.settlements import Settlement
from tests.benchmarks.completions import slash_commands
from tests.benchmarks.kingdoms import large_kingdom
from tests.benchmarks.sitting import Sitting
from tests.benchmarks.stopwatch import timed
from tests.support.armies import an_army, an_enemy
from tests.support.discord_table import discord_table
from tests.support.options import filled_in, member_for, needs_of

TARGET_MS = 100
SETTLEMENTS = 300
_SHOWN = 4
LONGEST_OPTION = 6000
_WORDS = "amber brook cold dale elder fen grey hollow iron kings long marsh north oak pine red stone thorn west".split()  # noqa: SIM905


def full_map(seed):
    """Size 1,000 and 300 settlements, on 10,000 hexes with long names that are made of the same few words."""
    game, chance = large_kingdom(seed, times=10), random.Random(seed)
    hexes, settlements = game.campaign.hexes, game.campaign.settlements
    for hex_id in (f"{row}.{column}" for row in range(100) for column in range(100)):
        name = " ".join(chance.sample(_WORDS, 7)).title()[:MAX_NAME]
        hexes[hex_id] = replace(hexes.get(hex_id) or Hex((Terrain.PLAINS,)), name=name)
    for hex_id in [hex_id for hex_id in game.kingdom.claimed if hex_id not in settlements]:
        if len(settlements) < SETTLEMENTS:
            settlements[hex_id] = Settlement(hexes[hex_id].name, hex_id)
    an_army(game, "Foot", hex=game.kingdom.capital, gear=["additional-weapon"])
    an_army(game, "Horse", hex=game.kingdom.capital)
    an_enemy(game, "Raiders", hex=game.kingdom.capital)
    return game


def worst_texts(game):
    names = [game.campaign.hexes[hex_id].name for hex_id in game.kingdom.claimed]
    texts = {
        "a letter, repeated": "a," * 1000,
        "an unknown name": "Oak Stone Thorn Quagmire",
        "a misspelt name": names[-1][:-2] + "x" + names[-1][-1],
        "a list of names": ", ".join(names[:110]),
        "a list of misspelt names": ", ".join(name[:-2] + "x" + name[-1] for name in names[:MAX_GUESSED]),
        "a list of numbers": ",".join(list(game.kingdom.claimed)[:900]),
        "a list of labels": " ".join(f"{hex_id} · plains · 35%" for hex_id in list(game.kingdom.claimed)[:250]),
        "a label of many hints": "Oak" + " · a" * 1400,
        "the whole map": "0.0..99.99",
        "half of the map": "0.0..49.99",
        "a structure that no village can take": "Palace",
        "digits": "9" * LONGEST_OPTION,
    }
    return {title: text[:LONGEST_OPTION] for title, text in texts.items()}


async def cpu_ms(at, making):
    """The loop's longest step, with nothing yet worked out from the kingdom."""
    before, steps, run = (await at.table.saved()).campaign, [], asyncio.Handle._run
    cached_realms.views_of.cache_clear()
    hex_lookup._names_of.cache_clear()
    name_matching._spaced.cache_clear()

    def timed_step(handle):
        start = thread_time()
        run(handle)
        steps.append((thread_time() - start) * 1000)

    with mock.patch.object(asyncio.Handle, "_run", timed_step):
        async with timed(at.table.env):
            await making
            await asyncio.sleep(0)
            steps.clear()  # the simulator's, in building the request
        await at.table.env.settle(timeout=120)
    at.forget_traffic()
    if (await at.table.saved()).campaign is not before:
        await at.reset()
    return max(steps)


async def measure(at, only):
    table, texts, costs = at.table, worst_texts(at.game), {}
    for command in slash_commands(table.bot):
        name = command.qualified_name
        member = member_for(table, name)
        for option in command.parameters:
            title = f"/{name} {option.display_name}:"
            if option.type is not AppCommandOptionType.string or option.choices or only not in title:
                continue
            filled = await filled_in(table, command, option.display_name, needs_of(name, option.display_name))
            for kind, whole in texts.items():
                text = whole[: option.max_value]
                given = member.slash(table.channel, name, **filled, **{option.display_name: text})
                costs[f"`{title}` {kind}"] = await cpu_ms(at, given)
                if option.autocomplete:
                    typing = member.autocomplete(table.channel, name, option.display_name, text, **filled)
                    costs[f"`{title}` {kind}, being typed"] = await cpu_ms(at, typing)
    return costs


async def print_typed_text(path, seed, only):
    async with discord_table(path) as table:
        at = Sitting(table, full_map(seed))
        await at.reset()
        gc.freeze()  # or the collector's passes over the simulator and the spare copy of the map would count
        costs = await measure(at, only)
        gc.unfreeze()
    within = sum(cost <= TARGET_MS for cost in costs.values())
    print(f"\n| The loop's longest step ({within:,} of {len(costs):,} texts are within {TARGET_MS} ms) | CPU, ms |")
    print("| --- | --- |")
    for title in sorted(costs, key=costs.get, reverse=True)[:_SHOWN]:
        print(f"| {title} | {costs[title]:.0f} |")
