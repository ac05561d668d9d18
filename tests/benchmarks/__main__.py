"""`python -m tests.benchmarks`: every figure in docs/performance.md, as Markdown."""

import argparse
import asyncio
import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import tables
from tests.benchmarks.battles import print_battles
from tests.benchmarks.channel import print_channel
from tests.benchmarks.footprint import bytes_in_memory, measure_campaign, measure_crowd
from tests.benchmarks.interactions import time_interactions
from tests.benchmarks.kingdoms import large_kingdom, new_kingdom
from tests.benchmarks.map_art import print_map_art
from tests.benchmarks.map_reading import print_map_reading
from tests.benchmarks.neighbours import print_neighbours
from tests.benchmarks.pictures import time_pictures
from tests.benchmarks.typed_text import print_typed_text

PARTS = ("interactions", "pictures", "art", "reading", "hosting", "text", "neighbours", "channel", "battles")
ACTIVE_GUILDS, STORED_GUILDS, TURNS = 1000, 10_000, 100


async def print_interactions(asked, folder, kingdoms):
    timings = [
        await time_interactions(game, folder / str(number), asked.rounds, asked.only)
        for number, game in enumerate(kingdoms)
    ]
    tables.interactions(timings, everything=asked.all or bool(asked.only))
    if not asked.only:
        tables.gaps(timings)


async def main(asked, folder):
    seed = asked.seed
    machine = f"{os.cpu_count()} {platform.machine()} cores, under a load of {os.getloadavg()[0]:.1f}"
    print(f"Python {platform.python_version()} on {machine}; seed {seed}, medians of {asked.rounds}.")
    kingdoms = [new_kingdom(seed), large_kingdom(seed), large_kingdom(seed, times=10)]
    if "interactions" in asked.parts:
        await print_interactions(asked, folder, kingdoms)
    if "pictures" in asked.parts:
        tables.pictures([time_pictures(game, asked.rounds) for game in kingdoms])
    if "art" in asked.parts:
        print_map_art(kingdoms, folder, seed, asked.rounds)
    for part, measure in (("reading", print_map_reading), ("battles", print_battles)):
        if part in asked.parts:
            measure(seed)
    if "hosting" in asked.parts:
        games = [large_kingdom(seed + number) for number in range(ACTIVE_GUILDS)]
        crowd = await measure_crowd(games, folder, STORED_GUILDS)
        campaign = await measure_campaign(kingdoms[1], folder, TURNS, seed)
        tables.hosting(crowd, campaign, [bytes_in_memory(game) for game in kingdoms[1:]])
    if "text" in asked.parts:
        await print_typed_text(folder / "text.db", seed, asked.only)
    if "neighbours" in asked.parts:
        await print_neighbours(folder, seed, asked.only, everything=asked.all)
    if "channel" in asked.parts:
        await print_channel(folder, seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=0, help="another seed gives other kingdoms")
    parser.add_argument("--rounds", type=int, default=9, help="timings behind each median")
    parser.add_argument("--only", default="", help="just the cases whose names hold this text")
    parser.add_argument("--all", action="store_true", help="list every case, not just the slowest")
    # In the working folder, since the system's temporary one may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=".") as scratch:
        asyncio.run(main(parser.parse_args(), Path(scratch).resolve()))
