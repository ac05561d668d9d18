"""The next Upkeep: every way in which it can go, merged into one list of lines."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

from rules.base.dice import Span
from rules.base.terms import Who
from rules.base.wording import capitalised
from rules.core.cache import remembered
from rules.core.game import track_label
from rules.core.realm import Realm
from rules.model.decisions import Decision
from rules.model.report import ARMIES_STEP, Change
from rules.settlements.construction import CONSTRUCTION_STEP
from rules.turn.possible_upkeeps import possible_upkeeps
from rules.turn.upkeep_dry_run import Trial

Item = TypeVar("Item")
_MAYBE = "Maybe"


class Line(NamedTuple):
    """A line of the Upkeep's report, with a range in place of each figure that dice decide."""

    section: str
    what: str
    why: str = ""
    condition: str = ""  # empty if it is sure to come
    track: str = ""
    before: Span | None = None
    after: Span | None = None

    @property
    def change(self) -> Change:
        return Change(f"{self.condition}: {self.what}" if self.condition else self.what, self.why, (), self.section)


class Forecast(NamedTuple):
    turn_end: Sequence[Line]  # the flat checks, changes in Unrest, armies' rest and construction that come first
    upkeep: Sequence[Line]
    level: Span  # once the open turn has ended
    unrest: Span  # once the Upkeep is over
    unrest_added: Span  # by the Upkeep, apart from unpaid Consumption
    food_short: Span
    destroyed: bool  # by the end of the open turn, so that no Upkeep comes
    is_whole: bool  # False if there were too many dice to try, so that no range can be trusted


@remembered
def forecast(realm: Realm) -> Forecast:
    """Pass the players' realm, to keep secrets out. Open choices take their defaults, and no event is played."""
    trials, is_whole = possible_upkeeps(realm)
    kingdoms = [trial.kingdom for trial in trials]
    ending = [[it for it in trial.before_upkeep if _is_foretold(it)] for trial in trials]
    turn_end = _merged(realm, ending, [[] for _ in trials])
    upkeep = _merged(realm, [trial.report.changes for trial in trials], list(map(_questions, trials)))
    if not is_whole:
        turn_end, upkeep = ([_without_figures(realm, line) for line in lines] for lines in (turn_end, upkeep))
    destroyed = all(kingdom.destroyed for kingdom in kingdoms)
    return Forecast(
        [line._replace(section=f"As turn {realm.turn} ends") for line in turn_end],
        upkeep,
        Span.of(kingdom.level for kingdom in kingdoms),
        Span.of(kingdom.unrest for kingdom in kingdoms),
        Span.of(max(0, trial.unrest_added) for trial in trials),
        Span() if destroyed else Span.of(kingdom.turn.food_short for kingdom in kingdoms),
        destroyed,
        is_whole,
    )


def _is_foretold(change: Change) -> bool:
    """Whether a line of the turn's end belongs in the forecast."""
    return _is_flat_check(change) or change.track == "unrest" or change.section in (ARMIES_STEP, CONSTRUCTION_STEP)


def _without_figures(realm: Realm, line: Line) -> Line:
    what = f"{track_label(realm, line.track)} changes" if line.track else line.what
    return line._replace(what=what, before=None, after=None)


def _questions(trial: Trial) -> list[Decision]:
    return [decision for decision in trial.asked if decision.who is not Who.GM and not decision.lasting]


def _merged(realm: Realm, reports: list[list[Change]], questions: list[list[Decision]]) -> list[Line]:
    public = [[change for change in report if not change.secret] for report in reports]
    lines, everywhere, failed, passed = [], set(range(len(reports))), set[int](), set[int]()
    for alike in _aligned(public, _identity):
        condition = _condition(set(alike), everywhere, failed, passed)
        lines.append(_line(realm, list(alike.values()), condition))
        if checks := {trial: it.roll.passed for trial, it in alike.items() if it.roll and _is_flat_check(it)}:
            passed = {trial for trial, has_passed in checks.items() if has_passed}
            failed = checks.keys() - passed
    for asked in _aligned(questions, lambda it: (it.kind, it.scene.choice, it.effect)):
        largest = max(asked.values(), key=attrgetter("amount"))
        varies = any(decision.amount != largest.amount for decision in asked.values())
        prompt = f"{largest.prompt} (At its largest.)" if varies else largest.prompt
        lines.append(Line("To decide", prompt, "", _condition(set(asked), everywhere, failed, passed)))
    return lines


def _aligned(lists: Sequence[list[Item]], identity: Callable[[Item], Hashable]) -> Iterator[dict[int, Item]]:
    """Matches up like items across the trials' lists. Yields, in order, each item's versions by trial number."""
    order: list[Hashable] = []
    found: dict[Hashable, dict[int, Item]] = {}
    for trial, items in enumerate(lists):
        repeats, previous = Counter[Hashable](), None
        for item in items:
            repeats[kind := identity(item)] += 1
            if (key := (kind, repeats[kind])) not in found:
                order.insert(order.index(previous) + 1 if previous else 0, key)
            found.setdefault(key, {})[trial], previous = item, key
    return (found[key] for key in order)


def _identity(change: Change) -> Hashable:
    if change.roll and _is_flat_check(change):
        return change.section, change.roll.dc, change.why
    return change.section, change.track or change.heading, change.reason


def _is_flat_check(change: Change) -> bool:
    return change.roll is not None and change.roll.dc is not None


def _condition(trials: set[int], everywhere: set[int], failed: set[int], passed: set[int]) -> str:
    """`failed` and `passed` are the trials in which the latest flat check went that way."""
    if trials == everywhere:
        return ""
    if trials == failed:
        return "If the check fails"
    if trials == passed:
        return "If the check passes"
    return "Unless the check fails" if trials == everywhere - failed else _MAYBE


def _line(realm: Realm, alike: list[Change], condition: str) -> Line:
    first = alike[0]
    if first.roll and _is_flat_check(first):
        return Line(first.section, capitalised(first.why), f"it passes on a d20 of {first.roll.dc} or more", condition)
    if not first.track:
        return Line(first.section, first.heading, first.detail, condition)
    before, after = Span.of(int(it.before) for it in alike), Span.of(int(it.after) for it in alike)
    figures = f"{before} → {after}" if any(it.before != it.after for it in alike) else f"stays {after}"
    why = first.detail
    if any(change.detail != why for change in alike):
        why = first.reason
        if first.track in realm.kingdom.commodities:
            why += f"; any more is lost, as storage holds {after.most}"
    return Line(first.section, f"{first.what} {figures}", why, condition, first.track, before, after)
