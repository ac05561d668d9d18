"""The steward against random legal play: `python -m tests.benchmarks.advisor [kingdoms] [first seed]`."""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from unittest import mock

from rules.advice.steward import Steward
from rules.core.game import Context
from rules.model.turn import Phase
from tests.benchmarks.kingdoms import young_kingdom
from tests.support.kingdoms import GM, seeded_dice
from tests.support.random_player import RandomPlayer

TURNS = 24
UNSEEN_SEEDS = 50_000  # the advisor's weights were chosen on seeds below 100


def by_the_steward(seed):
    game = young_kingdom(seed)
    steward = Steward(game.campaign, seeded_dice(seed), Context(GM, game.next_decision))
    with mock.patch.object(steward, "take", wraps=steward.take) as taken:
        list(steward.skip_turns(TURNS))
    moves = [call.args[0] for call in taken.call_args_list]
    return _outcome([move for move in moves if move.campaign.turn <= TURNS])


def at_random(seed, appetite=None):
    game, roll, played = young_kingdom(seed), seeded_dice(seed), []
    player = RandomPlayer(seed, appetite, relieved=False)
    while not (game.kingdom.destroyed or (game.realm.turn, game.kingdom.turn.phase) == (TURNS, Phase.OVER)):
        played.append(game.play(*player.move(game.campaign), roll=roll))
    return _outcome(played)


def _outcome(played):
    kingdom = played[-1].campaign.kingdom
    anarchy = any(change.what == "Anarchy" for move in played for change in move.report.changes)
    return len(kingdom.claimed), kingdom.level, kingdom.unrest, anarchy


PLAYERS = {
    "The steward": by_the_steward,
    "Random legal play": at_random,
    "Random, but it claims first and never abandons": partial(at_random, appetite={"claim-hex": 1e6, "abandon-hex": 0}),
}


def main(kingdoms=200, first_seed=UNSEEN_SEEDS):
    print("| Player | Median Size | Size, 10th–90th percentile | Median level | Median Unrest | Ever in anarchy |")
    print("|---|--:|--:|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for name, player in PLAYERS.items():
            sizes, levels, unrest, anarchy = zip(
                *pool.map(player, range(first_seed, first_seed + kingdoms)), strict=True
            )
            low, *_, high = statistics.quantiles(sizes, n=10, method="inclusive")
            size, level, unrest = (f"{statistics.median(figures):g}" for figures in (sizes, levels, unrest))
            print(
                f"| {name} | {size} | {low:.0f}–{high:.0f} | {level} | {unrest} | {sum(anarchy)} of {kingdoms} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
