"""How the steward governs with no GM: `python -m tests.benchmarks.advisor --kingdoms 200 --processes 2`."""

import argparse
import math
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import NamedTuple

from rules.advancement.feats import FEAT_PICK
from rules.advice.priority import MEANINGS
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

UNSEEN_SEEDS = 50_000  # the advisor's weights were chosen on seeds below 10,000
LEVELS = (2, 5, 10, 20)
LEVELS_SHOWN = (2, 5, 10)  # a GM who picks a pace is told of the last two that it reaches
PARTY_LEVEL, PARTY_TURNS = 20, 10  # the `party` pace is played only for its levels
SKILLS_AT = 8
SLUMS = {"tenement", "dump"}
TIMED_TURNS = 24


class Outcome(NamedTuple):
    seed: int
    turns: int  # fewer than were asked for, if the kingdom faced destruction
    size: int
    level: int
    xp: int  # in all
    anarchy: bool
    unrest: float  # on average, as a turn opens
    settlements: int
    slums: int
    built: int
    kinds: int  # in the capital
    reached: dict[int, int]  # the turn at whose end each of `LEVELS` came
    hopeless: int | None  # skills with a 5% chance, at level `SKILLS_AT`
    first_seconds: float  # of CPU, for the first `TIMED_TURNS`
    seconds: float


class WatchedSteward(Steward):
    """Looks at the kingdom after every move."""

    anarchy, hopeless = False, None

    def take(self, result, explain=None):
        super().take(result, explain)
        realm = Realm(self.campaign)
        kingdom = realm.kingdom
        self.anarchy = self.anarchy or in_anarchy(realm)
        has_picked = not (kingdom.progress.owed or any(it.kind == FEAT_PICK for it in self.campaign.decisions))
        if self.hopeless is None and kingdom.level == SKILLS_AT and has_picked:
            skills = reckon_each(realm, Check(tuple(Skill), control_dc(realm)))
            self.hopeless = sum(round(skill.success_chance, 2) <= 0.05 for skill in skills)


def steward_for(seed, pace, priority="balance"):
    game = young_kingdom(seed).house_rules(f'settings.pace = "{pace}"')
    game.kingdom.progress.priority = priority
    if pace == "party":
        game.kingdom.progress.party_level = PARTY_LEVEL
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


def play_game(seed, pace, turns, priority="balance"):
    steward, reached, unrest = steward_for(seed, pace, priority), {}, []
    start, first_seconds = time.process_time(), math.nan
    for turn in turns_of(steward, turns):
        unrest.append(steward.campaign.kingdom.unrest)
        reached = {level: turn for level in LEVELS if level <= steward.campaign.kingdom.level} | reached
        if turn == TIMED_TURNS:
            first_seconds = time.process_time() - start
    seconds, realm = time.process_time() - start, Realm(steward.campaign)
    kingdom = realm.kingdom
    built = [building.structure for place in realm.own_settlements() for building in place.buildings]
    capital = realm.settlements[kingdom.capital].buildings if kingdom.capital else []
    return Outcome(
        seed,
        len(unrest),
        len(kingdom.claimed),
        kingdom.level,
        (kingdom.level - 1) * realm.rules.advancement.xp_per_level + kingdom.xp,
        steward.anarchy,
        round(statistics.fmean(unrest or [0]), 2),
        len(realm.own_settlements()),
        sum(key in SLUMS for key in built),
        len(built),
        len({building.structure for building in capital}),
        reached,
        steward.hopeless,
        round(first_seconds, 2),
        round(seconds, 2),
    )


def turn_reaching(games, level):
    """The median turn, which is infinite if half of the kingdoms never got there."""
    return statistics.median(game.reached.get(level, math.inf) for game in games)


def column_of(games, turns):
    def median(field):
        figures = (getattr(game, field) for game in games)
        known = [figure for figure in figures if figure is not None and not math.isnan(figure)]
        return f"{round(statistics.median(known), 2):g}" if known else "none"

    def turn_text(level):
        turn = turn_reaching(games, level)
        return f"{turn:g}" if turn <= turns else f"after {turns}"

    slums = sum(game.slums for game in games) / max(1, sum(game.built for game in games))
    return {
        "Ever in anarchy, with skips that don't stop": f"{sum(game.anarchy for game in games)} of {len(games)}",
        "Faced destruction": f"{sum(game.turns < turns for game in games)} of {len(games)}",
        "Tenements and Dumps, of all structures": f"{slums:.0%}",
        "Kinds of structure in the capital, median": median("kinds"),
        "Median Size": median("size"),
        "Median level": median("level"),
        "Median XP in all": median("xp"),
        "Median settlements": median("settlements"),
        "Median structures": median("built"),
        "Mean Unrest as a turn opens": f"{statistics.fmean(game.unrest for game in games):.2f}",
        **{f"Median turn of reaching level {level}": turn_text(level) for level in LEVELS},
        f"Skills with a 5% chance at level {SKILLS_AT}, median": median("hopeless"),
        f"CPU seconds for the first {TIMED_TURNS} turns, median": median("first_seconds"),
        f"CPU seconds for {turns} turns, median": median("seconds"),
    }


def pace_line(pace, games):
    """The pace's line in `rules/data/pace.toml`."""
    turns = {level: turn_reaching(games, level) for level in LEVELS_SHOWN}
    known = [f"{level} = {math.ceil(turn)}" for level, turn in turns.items() if math.isfinite(turn)]
    return f"{pace} = {{ {', '.join(known[-2:])} }}"


def main(arguments=None):
    paces = ["published", "brisk", "party"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pace", nargs="+", choices=paces, default=paces)
    parser.add_argument("--priority", nargs="+", choices=list(MEANINGS), default=["balance"])
    parser.add_argument("--kingdoms", type=int, default=200)
    parser.add_argument("--turns", type=int, default=72)
    parser.add_argument("--seed", type=int, default=UNSEEN_SEEDS, help="the first seed")
    parser.add_argument("--processes", type=int, default=1)
    given = parser.parse_args(arguments)
    seeds, columns, pace_lines = range(given.seed, given.seed + given.kingdoms), {}, []
    with ProcessPoolExecutor(given.processes) as pool:
        for pace, priority in product(given.pace, given.priority):
            turns, games = min(given.turns, PARTY_TURNS) if pace == "party" else given.turns, []
            for game in pool.map(partial(play_game, pace=pace, turns=turns, priority=priority), seeds):
                games.append(game)
                print(pace, priority, game, file=sys.stderr, flush=True)
            if pace != "party":
                columns[f"`{pace}`" if priority == "balance" else f"`{pace}`, {priority}"] = column_of(games, turns)
            if priority == "balance":
                pace_lines.append(pace_line(pace, games))
    print(f"| {given.kingdoms} kingdoms from seed {given.seed}, {given.turns} turns | {' | '.join(columns)} |")
    print(f"|---|{'--:|' * len(columns)}")
    for name in next(iter(columns.values()), ()):
        print(f"| {name} | {' | '.join(column[name] for column in columns.values())} |")
    print("\nFor rules/data/pace.toml:", *pace_lines, sep="\n")


if __name__ == "__main__":
    main()
