"""`python -m tests.soak`: random campaigns, one after another, with the game's invariants checked at every move."""

import argparse
import asyncio
import sys
import traceback
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.write_path import Games
from tests.soak.campaign import Soak
from tests.soak.histories import History
from tests.soak.wars import War
from tests.support.kingdoms import seeded_dice
from tests.support.staging import opened

MOVES_IN_A_CAMPAIGN = 1000


async def main(kind, moves, first_seed):
    done, failures, seeds = Counter(), 0, count(first_seed)
    while (left := moves - done.total()) > 0:
        seed = next(seeds)
        with TemporaryDirectory() as folder:
            async with opened(Path(folder, "kingdom.db")) as database:
                soak = kind(Games(database, seeded_dice(seed)), seed)
                try:
                    await soak.run(min(left, MOVES_IN_A_CAMPAIGN))
                except Exception:
                    failures += 1
                    traceback.print_exc(limit=-4)
                    print(f"--seed {seed} fails at move {soak.done.total() + 1}: {soak.attempting}\n", file=sys.stderr)
        done += soak.done
        print(f"{done.total():,} moves", end="\r", flush=True)
        if failures > 20:
            break
    kinds = ", ".join(f"{number:,} {move}" for move, number in done.most_common())
    print(f"{done.total():,} moves in {seed - first_seed + 1} campaigns ({kinds}): {failures} failed.")
    return bool(failures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--moves", type=int, default=100_000, help="refused ones don't count")
    parser.add_argument("--seed", type=int, default=1, help="of the first campaign; each next one adds 1")
    parser.add_argument("--histories", action="store_true", help="short campaigns that go back in every way")
    parser.add_argument("--wars", action="store_true", help="campaigns with neighbours, armies and battles")
    asked = parser.parse_args()
    sys.exit(asyncio.run(main(History if asked.histories else War if asked.wars else Soak, asked.moves, asked.seed)))
