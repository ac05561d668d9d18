"""Maps drawn on a GM's picture: their time, warm and cold, and the memory of many servers' pictures."""

import asyncio
import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from time import process_time
from timeit import timeit

from bot.map_arts import MapArts, map_job
from bot.store import map_pictures
from bot.table import Caller, TableSettings
from bot.write_path import Games
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.pictures.map import draw_map
from rules.pictures.map_art import open_art
from tests.benchmarks import tables
from tests.benchmarks.crowd import megabytes, peak_megabytes
from tests.benchmarks.kingdoms import large_kingdom
from tests.benchmarks.map_reading import LARGEST
from tests.benchmarks.pictures import time_maps
from tests.support.kingdoms import Scenario, seeded_dice
from tests.support.painted_maps import ROW_SPACING, PaintedMap, paint_map
from tests.support.pictured_kingdoms import picture_of
from tests.support.staging import opened, store

PAINTED_PIXELS, SERVERS = 14_000_000, 24


def print_map_art(kingdoms, folder, seed, rounds):
    paintings = [_painting_for(game, seed) for game in kingdoms]
    warm = [
        time_maps(_on_picture(game, painted.style, ""), rounds, open_art(painted.file()))
        for game, painted in zip(kingdoms, paintings, strict=True)
    ]
    painted = paintings[1]
    cold = dict(_cold_draws(kingdoms[1], painted))
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        memory = fresh.submit(_in_a_loop, folder / "art.db", seed, painted.style, painted.file()).result()
    tables.map_art(warm, cold, SERVERS, *memory)


def _painting_for(game, seed):
    """A JPEG that covers the kingdom's map."""
    rows, columns = (max(axis) + 1 for axis in zip(*map(game.realm.grid.position, game.realm.hexes), strict=True))
    hex_size = min(230, math.sqrt(PAINTED_PIXELS / (rows + 1) / (columns + 1) / ROW_SPACING))
    return paint_map(seed, rows=rows, columns=columns, hex_size=hex_size, grain=4, jpeg_quality=85)


def _on_picture(game, style, digest):
    """The land along the map's top and left is unexplored, so that there is fog to work out."""
    campaign = game.campaign.copy()
    campaign.picture = picture_of(style, digest)
    for hex_id in [h for h in campaign.hexes if 0 in campaign.grid.position(h) and h not in game.kingdom.claimed]:
        del campaign.hexes[hex_id]
    return Scenario(campaign)


def _cold_draws(game, painted):
    realm = Realm(campaign_for_players(_on_picture(game, painted.style, "").campaign))
    largest = PaintedMap(painted.image.resize(LARGEST), painted.style, {})
    files = {f"14 megapixels, {kind}": painted.file(kind) for kind in ("JPEG", "WEBP")}
    files |= {f"30 megapixels, {kind}": largest.file(kind) for kind in ("JPEG", "WEBP")}
    for name, file in files.items():
        yield name, timeit(lambda file=file: draw_map(realm, open_art(file)), timer=process_time, number=1)


def _in_a_loop(*arguments):
    return asyncio.run(_memory_of_servers(*arguments))


async def _memory_of_servers(path, seed, style, file):
    """In MB, when all ask for a map at once: the cache, and the process's growth afterwards and at its peak."""
    game = large_kingdom(seed)
    async with opened(path) as database:
        games, jobs = Games(database, seeded_dice(seed)), {}
        arts = MapArts(database, games.workers)
        for guild_id in range(1, SERVERS + 1):
            own = file + bytes(guild_id)  # a decoder ignores what follows a JPEG's end
            digest = map_pictures.digest_of(own)
            async with database.transaction() as connection:
                await store(connection, guild_id, _on_picture(game, style, digest).campaign, TableSettings())
            table = await games.tables.find(Caller(guild_id, "The benchmark"))
            await map_pictures.put(database, table.id, digest, own)
            jobs[guild_id] = map_job(table, partial(draw_map, table.for_players))
        draw_map(table.for_players)  # so that the drawn map's own caches aren't counted
        before = megabytes()
        await asyncio.gather(*(arts.run(guild_id, job) for guild_id, job in jobs.items()))
        return arts.bytes_in_memory / 1e6, megabytes() - before, peak_megabytes() - before
