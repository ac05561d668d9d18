"""Memory and disk."""

import asyncio
import json
import sys
import time
import tracemalloc
from contextlib import asynccontextmanager
from itertools import cycle

from bot.games import Games
from bot.store import campaigns
from bot.store.database import Database
from bot.table import Caller, Table, TableSettings
from rules.refusal import NeedsConfirmation
from tests.benchmarks.kingdoms import PLAYERS
from tests.support.kingdoms import seeded_dice
from tests.support.random_player import RandomPlayer
from tests.support.staging import store


def bytes_in_memory(game):
    """Of one table as the bot caches it, with the players' view."""
    document = campaigns.pack(game.campaign)
    tracemalloc.start()
    table = Table(1, 1, TableSettings(), campaigns.unpack(document), document)
    assert table.for_players.founded
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held + len(document)


async def measure_crowd(games, folder, stored, active):
    """Seconds from launch to ready, and the process's peak megabytes then and after play."""
    path = folder / "crowd.db"
    async with _opened(path) as database, database.transaction() as connection:
        for guild_id, game in zip(range(1, stored + 1), cycle(games)):
            await store(connection, guild_id, game.campaign, TableSettings())
    arguments = map(str, ["-m", "tests.benchmarks.crowd", path, time.time(), stored, active])
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=asyncio.subprocess.PIPE)
    return json.loads((await process.communicate())[0])


async def measure_campaign(game, folder, turns, seed):
    """The actions in so many turns of random play, and the database's bytes after them."""
    path, player = folder / "campaign.db", RandomPlayer(seed, {"quell-unrest": 5, "abandon-hex": 0.1}, stamina=0.97)
    async with _opened(path) as database:
        games, actions = Games(database, seeded_dice(seed)), 0
        async with database.transaction() as connection:
            await store(connection, 1, game.campaign, TableSettings(seats={seat: seat for seat in PLAYERS.values()}))
        table = await games.tables.find(Caller(1, "The GM"))
        while table.for_gm.turn < game.realm.turn + turns:
            action, actor = player.move(table.campaign)
            caller = Caller(1, actor.name, next(iter(actor.seats), 99), manages_server=actor.gm, interaction_id=actions)
            table, actions = (await _confirming(games, caller, action)).table, actions + 1
    return actions, path.stat().st_size


async def _confirming(games, caller, action, confirmed=()):
    try:
        return await games.play(caller, action, confirmed)
    except NeedsConfirmation as asked:
        return await _confirming(games, caller, action, (*confirmed, asked.warning))


@asynccontextmanager
async def _opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()
