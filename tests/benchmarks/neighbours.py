"""Whether one server can hurt another: the worst kingdoms, files and house rules that are accepted or refused."""

import asyncio
import json
import random
import sys
from functools import cache, partial
from itertools import product
from typing import get_args

from bot.table import TableSettings
from rules.base.limits import MAX_TURNS_SKIPPED
from rules.files.attachments import as_attachment
from rules.files.campaign_export import export
from rules.pictures.map import Layer
from tests.benchmarks import tables
from tests.benchmarks.kingdoms import large_kingdom
from tests.benchmarks.largest import densest_kingdom, fullest_kingdom, fullest_small_kingdom, longest_rules, prose
from tests.benchmarks.loop_steps import longest_steps
from tests.benchmarks.worst_server import NEIGHBOUR, WORST
from tests.support.hostile_files import ACCEPTED, REFUSED, map_of, row, written_workbook
from tests.support.imports import imported
from tests.support.runaway_rules import RUNAWAYS, let_loose
from tests.support.staging import opened, store


def _files(vast, chance):
    """By name: what makes each."""
    cells = (row(f"{n // 100}.{n % 100:02}", "hills", f"Hill {n}", "road", prose(chance, 300)) for n in range(10_000))
    emoji = cache(lambda: map_of(lambda _: f"\N{DRAGON} {prose(chance, 990)}"))
    heading = row("hex", "terrain", "name", "features", "notes")
    return (
        {name: make for name, (make, _) in REFUSED.items()}
        | ACCEPTED
        | {
            "a workbook of 10,000 hexes": lambda: written_workbook(heading + "".join(cells)),
            "a CSV of 10,000 long notes with emoji": emoji,
            "the export of that map": lambda: _exported(imported(emoji())),
        }
        | {f"the export of {name}": partial(_exported, game) for name, game in vast.items()}
    )


def _exported(game):
    return as_attachment("", export(game.realm))[1]


def _deeds(vast, seed):
    """By name: what makes the kingdom, what makes any file, and what is done."""
    large, files = partial(large_kingdom, seed), _files(vast, random.Random(seed))
    deeds = {name: (large, make, {"command": "gm import"}) for name, make in files.items()}
    for name in ("a workbook with 400,000 styles", "the export of the fullest kingdom"):
        deeds[f"six times at once, {name}"] = large, files[name], {"command": "gm import", "times": 6}
    dotted = "".join(f"k{n}{'.a' * 15}=1\n" for n in range(5000))
    for name, text in {"the longest house rules": longest_rules(), "house rules of deep keys": dotted}.items():
        deeds[name] = large, text.encode, {"command": "gm rules"}
    commands = [{"command": "map", "layer": layer} for layer in get_args(Layer)]
    commands += [{"command": name} for name in ("kingdom export", "kingdom chronicle", "forecast", "advise")]
    commands += [{"command": "gm table delete"}, {"command": "a turn"}, {"command": "check", "skill": "arts"}]
    commands += [{"command": "gm set", "stat": "rp", "by": 1, "times": 8}, {"command": "kingdom export", "times": 8}]
    commands += [{"command": "settlement show"}, {"command": "the animated map"}]
    for (name, game), deed in product(vast.items(), commands):
        deeds[f"{name}: {' '.join(map(str, deed.values()))}"] = lambda game=game: game, None, deed
    for name in RUNAWAYS:
        runaway = partial(_with_a_runaway, seed, name)
        deeds[f"an event that multiplies {name}"] = runaway, None, {"command": "a turn", "times": 8}
        deeds[f"a forecast of an event that multiplies {name}"] = partial(runaway, 6), None, {"command": "forecast"}
    return deeds


def _with_a_runaway(seed, name, turns=0):
    game = let_loose(large_kingdom(seed), name)
    for _ in range(turns):
        game.next_turn()
    return game


async def _in_a_process(folder, neighbour, game, deed):
    path = folder / "neighbours.db"
    async with opened(path) as database:
        for guild_id, played in ((NEIGHBOUR, neighbour), (WORST, game)):
            await database.write(store, guild_id, played.campaign, TableSettings())
    given = json.dumps({"database": str(path), "deed": deed})
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.benchmarks.worst_server", given, stdout=asyncio.subprocess.PIPE
    )
    found = json.loads((await process.communicate())[0])
    path.unlink()
    return found


async def print_neighbours(folder, seed, only, *, everything):
    neighbour = large_kingdom(seed + 1)
    vast = {"the fullest kingdom": fullest_kingdom(seed), "the densest kingdom": densest_kingdom(seed)}
    kingdoms = vast | {"the fullest small kingdom": fullest_small_kingdom(seed)}
    steps = {name: await longest_steps(game, folder / f"{name}.db", only) for name, game in kingdoms.items()}
    attacks = {}
    for name, (make_kingdom, make_file, deed) in _deeds(vast, seed).items():
        if only in name:
            if make_file:
                (folder / "attached").write_bytes(make_file())
                deed = deed | {"file": str(folder / "attached")}
            attacks[name] = await _in_a_process(folder, neighbour, make_kingdom(), deed)
    skip = None
    if only in "a time skip":
        skip = await _in_a_process(folder, neighbour, large_kingdom(seed, times=10), {"skip": MAX_TURNS_SKIPPED})
    tables.neighbours(steps, attacks, skip, everything=everything)
