"""Memory and disk."""

import asyncio
import gc
import json
import sys
import time
import tracemalloc
from itertools import cycle

import msgspec

from bot.store import documents
from bot.table import Caller, Table, TableSettings
from bot.write_path import Games
from rules.derived.frontier import frontier
from tests.benchmarks.kingdoms import PLAYERS
from tests.benchmarks.stub_discord import MEMBER, channel_of
from tests.support.kingdoms import seeded_dice
from tests.support.random_player import RandomPlayer
from tests.support.staging import caller_for, opened, play_confirming, store


def bytes_in_memory(game):
    """Of one table as the bot caches it, with the players' view."""
    document = documents.pack(game.campaign)
    documents._shared.cache_clear()  # or hexes shared with an earlier kingdom would go uncounted
    gc.collect()  # which empties the free lists, whose objects would go uncounted
    tracemalloc.start()
    table = Table(1, 1, TableSettings(), documents.unpack(document), document)
    assert table.for_players.founded
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held + len(document)


async def measure_crowd(games, folder, stored):
    """What `tests.benchmarks.crowd` finds. There is one active guild, with a turn board, to each game."""
    path = folder / "crowd.db"

    async def store_all(connection):
        for guild_id, game in zip(range(1, stored + 1), cycle(games)):
            settings = TableSettings(channel_of(guild_id), seats={MEMBER: 1}, board=(channel_of(guild_id), 1))
            await store(connection, guild_id, game.campaign, settings)

    async with opened(path) as database:
        await database.write(store_all)
    claims = [next(h for h in frontier(game.realm) if not game.realm.hexes[h].is_dangerous) for game in games]
    size = len(msgspec.json.encode(games[0].campaign))
    given = {"database": str(path), "launched": time.time(), "stored": stored, "claims": claims, "document_size": size}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.benchmarks.crowd", json.dumps(given), stdout=asyncio.subprocess.PIPE
    )
    return json.loads((await process.communicate())[0])


async def measure_campaign(game, folder, turns, seed):
    """The actions in so many turns of random play, and the database's bytes after them."""
    path, player = folder / "campaign.db", RandomPlayer(seed, {"quell-unrest": 5, "abandon-hex": 0.1}, stamina=0.97)
    async with opened(path) as database:
        games, actions = Games(database, seeded_dice(seed)), 0
        await database.write(store, 1, game.campaign, TableSettings(seats={seat: seat for seat in PLAYERS.values()}))
        table = await games.tables.find(Caller(1, "The GM"))
        while table.for_gm.turn < game.realm.turn + turns:
            action, actor = player.move(table.campaign)
            table, actions = (await play_confirming(games, caller_for(1, actor), action)).table, actions + 1
    return actions, path.stat().st_size
