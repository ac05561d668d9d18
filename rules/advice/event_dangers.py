"""How much the events under way are to be feared, in the appraisal's points."""

from collections.abc import Mapping

from rules.base.dice import Dice
from rules.base.terms import Degree, Ruin
from rules.checks.totals import reckon
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.running_events import entry_of
from rules.events.resolution import event_check
from rules.events.under_way import stage_of
from rules.model.effects import Call, Effects, Gain, If, Lose, Pay
from rules.model.events import RunningEvent

HARM: dict[str, float] = {"unrest": 8, "any-ruin": 4, "every-ruin": 16, **dict.fromkeys(Ruin, 4)}
_UNSEEN_HARM = 8.0
_TURNS_AHEAD = 12


def dangers(realm: Realm) -> list[RunningEvent]:
    return [running for running in realm.kingdom.events.running if "dangerous" in entry_of(realm, running).traits]


@remembered
def dread(realm: Realm) -> Mapping[str, float]:
    """By id, what each dangerous event is likely to cost after this turn. The worst come first."""
    found = {running.id: _harm_to_come(realm, running) for running in dangers(realm)}
    return dict(sorted(found.items(), key=lambda item: -item[1]))


@remembered
def second_chance(realm: Realm) -> float:
    """What a reroll is worth, kept for the Event phase."""
    return max((harm_a_turn(realm, running) for running in dangers(realm)), default=0) / 3


def harm_a_turn(realm: Realm, running: RunningEvent) -> float:
    chances, outcomes = reckon(realm, event_check(realm, running)).chances, stage_of(realm, running).outcomes
    return sum(chances[degree] * _harm(outcomes.at(degree)) for degree in Degree)


def _harm_to_come(realm: Realm, running: RunningEvent) -> float:
    """After this turn. Some end only on a critical success, and can wear a kingdom down for years."""
    if not entry_of(realm, running).continuous:
        return 0
    chances, endings = reckon(realm, event_check(realm, running)).chances, stage_of(realm, running).ends_on
    stays = 1 - sum(chances[degree] for degree in Degree if degree.name.lower() in endings)
    return harm_a_turn(realm, running) * sum(stays**turn for turn in range(1, _TURNS_AHEAD + 1))


def _harm(effects: Effects) -> float:
    """Read from the data, not rehearsed, since the players may not know where the event is."""
    harm, dice = 0.0, Dice(lambda faces: faces // 2 + 1)
    for effect in effects:
        if isinstance(effect, Gain):
            harm += HARM.get(effect.track, 0) * dice.amount(effect.amount, 6).total * effect.picks
        elif isinstance(effect, Lose | Pay) and getattr(effect, "track", "") not in HARM:
            harm += dice.amount(effect.amount, 6).total
        elif isinstance(effect, If):
            harm += max(_harm(effect.then), _harm(effect.otherwise))
        elif isinstance(effect, Call):
            harm += _UNSEEN_HARM
    return harm
