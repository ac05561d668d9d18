"""The ways in which the next Upkeep can go, found by playing it on copies with each result that the dice can give.

There are too many combinations to play them all. So a roll's results are tried again only when the roll is reached with
a figure that is new there, and only the lowest and highest are tried where the other outcomes must lie between them.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rules.base.terms import Ruin
from rules.core.realm import Realm
from rules.turn.upkeep_dry_run import GOODS, Fork, Trial
from rules.upkeep.consumption import RP_PER_UNPAID

# A trial takes time in proportion to the kingdom's Size plus 50, or to its lines and forks if there are many of those.
# `_MOST_WORK` of those units take about half a second.
_MOST_WORK, _WORK_AT_SIZE_0 = 100_000, 50
_FEWEST_TRIALS_ALLOWED = 16
# Nothing else in an Upkeep depends on these, so their dice needn't be tried in every mix with other dice.
_STANDALONE = {"xp", *GOODS, *Ruin}
# These tracks have no threshold that a middling roll could hit, so the lowest and highest rolls are enough.
_SMOOTH = {"rp", "xp", *GOODS}


def possible_upkeeps(realm: Realm) -> tuple[list[Trial], bool]:
    """The trials, and whether they cover every outcome. A GM can add more dice than there is time to try."""
    trials: list[Trial] = []
    work = 0
    branches, tried = deque[_Branch](), set[Hashable]()

    def try_out(script: tuple[int, ...]) -> None:
        nonlocal work
        # Trials alternate between high and low results, so most Upkeeps need only two.
        trial = Trial(realm.campaign, script, rolls_high=len(trials) % 2 == 1)
        trial.play()
        trials.append(trial)
        work += _work_of(realm, trial)
        for branch in _branches(trial):
            tried.update(branch.cases(trial.taken[len(branch.script)]))
            branches.append(branch)

    try_out(())
    while branches:
        branch = branches.popleft()
        for result in branch.results:
            if tried.issuperset(cases := branch.cases(result)):
                continue
            if work > _MOST_WORK and len(trials) >= _FEWEST_TRIALS_ALLOWED:
                return trials, False
            tried.update(cases)
            try_out((*branch.script, result))
    return trials, all(trial.is_whole for trial in trials)


def _work_of(realm: Realm, trial: Trial) -> int:
    """Estimates a trial's time. Every fork hashes the kingdom, so forks cost more where much is held."""
    kingdom, lines = realm.kingdom, len(trial.before_upkeep) + len(trial.report.changes)
    held = len(kingdom.modifiers) + len(kingdom.delayed) + len(realm.campaign.decisions)
    return max(_WORK_AT_SIZE_0 + len(kingdom.claimed), 2 * lines + (1 + len(trial.forks)) * held)


class _Branch(NamedTuple):
    """A fork, and the results that are worth trying there."""

    script: tuple[int, ...]  # the results that lead to the fork
    place: Hashable
    figures: dict[str, Hashable]  # only the figures that affect what follows the fork
    results: Sequence[int]

    def cases(self, result: int) -> list[Hashable]:
        return [(self.place, result, figure) for figure in self.figures.items()]


def _branches(trial: Trial) -> Iterator[_Branch]:
    for reached, fork in enumerate(trial.forks, len(trial.script)):
        figures, results = fork.figures, fork.results
        if fork.roll and fork.in_upkeep:  # before Upkeep, any figure can tip a level or a choice's default
            moved = {change.track for change in trial.report.changes if change.roll is fork.roll}
            if moved <= _STANDALONE or (moved == {"rp"} and _can_always_pay_for_food(trial, fork)):
                # A roll that moved no track is Ruin, which the players have yet to share out.
                figures = {track: figures[track] for track in moved or Ruin}
            if moved <= _SMOOTH:
                results = results[0], results[-1]
        yield _Branch(tuple(trial.taken[:reached]), fork.place, figures, results)


def _can_always_pay_for_food(trial: Trial, fork: Fork) -> bool:
    """Whether any result of this roll of RP pays for the missing Food. After the last roll, RP affect nothing else."""
    if fork is not trial.forks[-1]:
        return False
    price, swing = trial.kingdom.turn.food_short * RP_PER_UNPAID, fork.results[-1] - fork.results[0]
    return not price or price <= trial.kingdom.rp - swing
