"""How the steward governs with no GM: `python -m tests.benchmarks.advisor --pace brisk --kingdoms 200 --turns 72`."""

import argparse
import math
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from rules.advancement.feats import FEAT_PICK
from rules.advice.steward import Steward
from rules.base.refusal import Refusal
from rules.base.terms import Skill
from rules.checks.check import Check
from rules.checks.totals import reckon_each
from rules.core.game import Context
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.engine.tracks import in_anarchy
from rules.model.turn import Phase
from tests.benchmarks.kingdoms import young_kingdom
from tests.support.kingdoms import GM, seeded_dice

UNSEEN_SEEDS = 50_000  # the advisor's weights were chosen on seeds below 1,000
LEVELS = (2, 5, 10, 20)
SKILLS_AT = 8
SLUMS = {"tenement", "dump"}
TIMED_TURNS = 24


class Outcome(NamedTuple):
    seed: int
    size: int
    level: int
    anarchy: bool
    most_unrest: int
    slums: int
    built: int
    kinds: int  # in the capital
    reached: dict[int, int]  # the turn at whose end each of `LEVELS` came
    hopeless: int | None  # skills with a 5% chance, at level `SKILLS_AT`
    first_seconds: float  # of CPU, for the first `TIMED_TURNS`
    seconds: float


class WatchedSteward(Steward):
    """Looks at the kingdom after every move."""

    anarchy, most_unrest, hopeless = False, 0, None

    def take(self, result, explain=None):
        super().take(result, explain)
        realm = Realm(self.campaign)
        kingdom = realm.kingdom
        self.most_unrest = max(self.most_unrest, kingdom.unrest)
        self.anarchy = self.anarchy or in_anarchy(realm)
        has_picked = not (kingdom.progress.owed or any(it.kind == FEAT_PICK for it in self.campaign.decisions))
        if self.hopeless is None and kingdom.level == SKILLS_AT and has_picked:
            skills = reckon_each(realm, Check(tuple(Skill), control_dc(realm)))
            self.hopeless = sum(round(skill.success_chance, 2) <= 0.05 for skill in skills)


def steward_for(seed, pace):
    game = young_kingdom(seed).house_rules(f'settings.pace = "{pace}"')
    return WatchedSteward(game.campaign, seeded_dice(seed), Context(GM, game.next_decision))


def turns_of(steward, turns):
    """Plays a turn at a time, with skips that don't stop, until the kingdom is about to be destroyed."""
    for turn in range(1, turns + 1):
        try:
            list(steward.skip_turns(1, stops=False))
        except Refusal:
            return
        if (steward.campaign.turn, steward.campaign.kingdom.turn.phase) != (turn + 1, Phase.ACTIVITIES):
            return
        yield turn


def play_game(seed, pace, turns):
    steward, reached = steward_for(seed, pace), {}
    start, first_seconds = time.process_time(), math.nan
    for turn in turns_of(steward, turns):
        if steward.campaign.kingdom.level in LEVELS:
            reached.setdefault(steward.campaign.kingdom.level, turn)
        if turn == TIMED_TURNS:
            first_seconds = time.process_time() - start
    seconds, realm = time.process_time() - start, Realm(steward.campaign)
    kingdom = realm.kingdom
    built = [building.structure for place in realm.own_settlements() for building in place.buildings]
    capital = realm.settlements[kingdom.capital].buildings if kingdom.capital else []
    return Outcome(
        seed,
        len(kingdom.claimed),
        kingdom.level,
        steward.anarchy,
        steward.most_unrest,
        sum(key in SLUMS for key in built),
        len(built),
        len({building.structure for building in capital}),
        reached,
        steward.hopeless,
        round(first_seconds, 1),
        round(seconds, 1),
    )


def table_of(games, turns):
    def median(figures):
        known = [figure for figure in figures if figure is not None and not math.isnan(figure)]
        return f"{statistics.median(known):g}" if known else "none"

    def turn_reaching(level):
        turn = statistics.median(game.reached.get(level, math.inf) for game in games)
        return f"{turn:g}" if turn <= turns else f"after {turns}"

    slums = sum(game.slums for game in games) / max(1, sum(game.built for game in games))
    at_level = [game.hopeless for game in games if game.hopeless is not None]
    return {
        "Ever in anarchy, with skips that don't stop": f"{sum(game.anarchy for game in games)} of {len(games)}",
        "Tenements and Dumps, of all structures": f"{slums:.0%}",
        "Kinds of structure in the capital, median": median(game.kinds for game in games),
        "Median Size": median(game.size for game in games),
        "Median level": median(game.level for game in games),
        **{f"Median turn of reaching level {level}": turn_reaching(level) for level in LEVELS},
        f"Skills with a 5% chance at level {SKILLS_AT}, median": f"{median(at_level)} ({len(at_level)} got there)",
        f"CPU seconds for the first {TIMED_TURNS} turns, median": median(game.first_seconds for game in games),
        f"CPU seconds for {turns} turns, median": median(game.seconds for game in games),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pace", choices=["published", "brisk"], default="published")
    parser.add_argument("--kingdoms", type=int, default=200)
    parser.add_argument("--turns", type=int, default=72)
    parser.add_argument("--seed", type=int, default=UNSEEN_SEEDS, help="the first seed")
    parser.add_argument("--processes", type=int, default=1)
    given = parser.parse_args()
    seeds, games = range(given.seed, given.seed + given.kingdoms), []
    with ProcessPoolExecutor(given.processes) as pool:
        for game in pool.map(partial(play_game, pace=given.pace, turns=given.turns), seeds):
            games.append(game)
            print(*(f"{name}={figure}" for name, figure in game._asdict().items()), flush=True)
    print(f"\n| {len(games)} kingdoms, {given.turns} turns | `{given.pace}` |\n|---|--:|")
    for name, figure in table_of(games, given.turns).items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
