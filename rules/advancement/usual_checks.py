"""The checks that a kingdom rolls in a usual turn, and what rides on each. This is judgement, not a rule.

The recommended skills, boosts and feats, and the item bonuses that the advisor builds for, all follow from it.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.base.terms import Rank, Skill, Step
from rules.book import Rulebook, rulebook
from rules.book.activities import BUILD
from rules.book.events import Event
from rules.book.secret_house_rules import own_events
from rules.checks.stacking import StackedModifiers
from rules.checks.totals import Reckoning
from rules.model.campaign import HouseRules

HIRE = "hire-adventurers"
# What a success at each activity is worth in an average turn, in points of about 1 RP.
_STAKES = {
    "claim-hex": 16, HIRE: 24, "provide-care": 8, "trade-commodities": 12, "establish-work-site": 14,
    "establish-farmland": 14, "quell-unrest": 4, "rest-and-relax": 4, "purchase-commodities": 3,
    "supernatural-solution": 10, "send-diplomatic-envoy": 13, "creative-solution": 2, "infiltration": 2,
    "repair-reputation": 2, "establish-trade-agreement": 2, "request-foreign-aid": 4, "pledge-of-fealty": 2,
    "establish-settlement": 1, "build-roads": 1, "fortify-hex": 1,
}  # fmt: skip
_OTHER_STAKE = 0.3
_CALLED_STAKE = 4.0  # for each skill, since the GM's story may call for any
_BUILDING_STAKE = 24.0  # shared among the structures
_LASTING_DANGER, _DANGER, _WINDFALL = 130.0, 12.0, 4.0  # shared among the events, by how often each is drawn
_BY_DEGREE = (-1.0, 0.0, 1.0, 1.5)
_BY_DEGREE_WHEN_HIRING = (-1.0, 0.0, 0.1, 3.0)  # only a critical success ends the event
_ONGOING_HARM = "ongoing-harm"


class UsualCheck(NamedTuple):
    skills: tuple[Skill, ...]
    tags: frozenset[str]
    stake: float
    rank: Rank = Rank.UNTRAINED
    dc_plus: int = 0  # to the Control DC
    forced: bool = False  # it is rolled however bad the odds

    def worth(self, margin: int) -> float:
        """What it brings in a turn, with a bonus that is `margin` above the Control DC."""
        average = _average(margin - self.dc_plus, HIRE in self.tags)
        if self.forced:
            return self.stake * average
        # What can be tried again needs only fair odds, so the first points of a bonus matter most.
        return self.stake * (1 - math.exp(-2 * max(0.0, average)))


@lru_cache(maxsize=64)
def usual_checks(house_rules: HouseRules, level: int) -> Sequence[UsualCheck]:
    """The GM's own events are left out, so that no recommendation hints at one."""
    rules, secret = rulebook(house_rules), own_events(house_rules)
    events = [event for event in rules.events.values() if event.weight and event.key not in secret]
    called = [UsualCheck((skill,), frozenset(), _CALLED_STAKE, forced=True) for skill in Skill]
    return [*_activities(rules), *_building(rules, level), *_events(events), *called]


def _activities(rules: Rulebook) -> Iterator[UsualCheck]:
    for activity in rules.activities.values():
        if activity.skills:
            tags = frozenset({activity.key, activity.step, *([_ONGOING_HARM] if activity.key == HIRE else [])})
            stake = _STAKES.get(activity.key, _OTHER_STAKE)
            yield UsualCheck(activity.skills, tags, stake, activity.rank, activity.dc_plus, activity.key == HIRE)


def _building(rules: Rulebook, level: int) -> Iterator[UsualCheck]:
    within_reach = [kind for kind in rules.structures.values() if kind.skills and kind.level <= level]
    for (skills, rank), count in Counter((kind.skills, kind.rank) for kind in within_reach).items():
        yield UsualCheck(skills, frozenset({BUILD, Step.CIVIC}), _BUILDING_STAKE * count / len(within_reach), rank)


def _events(events: Sequence[Event]) -> Iterator[UsualCheck]:
    faces = sum(event.weight for event in events)
    for event in events:
        tags, stake = {"event", *event.traits, *event.tags}, _WINDFALL
        if "dangerous" in event.traits:
            stake = _LASTING_DANGER if event.continuous else _DANGER
            if event.continuous:
                tags.add(_ONGOING_HARM)
        share = stake * event.weight / faces
        yield UsualCheck((event.skill,), frozenset(tags), share, dc_plus=event.modifier, forced=True)


@lru_cache(maxsize=256)
def _average(margin: int, hiring: bool) -> float:
    chances = Reckoning(Skill.TRADE, 0, margin, (), StackedModifiers()).chances
    worths = _BY_DEGREE_WHEN_HIRING if hiring else _BY_DEGREE
    return sum(chance * worth for chance, worth in zip(chances, worths, strict=True))
