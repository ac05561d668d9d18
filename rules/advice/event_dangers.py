"""The harm that running events are likely to do, in the points of `appraisal`."""

from collections.abc import Mapping

from rules.advancement.usual_checks import HIRE
from rules.base.dice import Dice, middling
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
_NAMED_EFFECT_HARM = 8.0
_TURNS_AHEAD = 8


def dangerous_events(realm: Realm) -> list[RunningEvent]:
    return [running for running in realm.kingdom.events.running if "dangerous" in entry_of(realm, running).traits]


def lasting_dangers(realm: Realm) -> list[RunningEvent]:
    return [running for running in dangerous_events(realm) if entry_of(realm, running).continuous]


def given_up_by_adventurers(realm: Realm) -> set[str]:
    """The ids of the events for which none can be hired."""
    return {lock.only for lock in realm.kingdom.locks if lock.activity == HIRE}


@remembered
def harm_this_turn(realm: Realm) -> Mapping[str, float]:
    return {running.id: harm_a_turn(realm, running) for running in dangerous_events(realm)}


@remembered
def future_harm(realm: Realm) -> Mapping[str, float]:
    """What each dangerous event is likely to cost after this turn, by its id, worst first."""
    found = {running.id: _harm_in_later_turns(realm, running) for running in dangerous_events(realm)}
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def whole_harm(realm: Realm, running: RunningEvent) -> float:
    """What ending the event now would spare the kingdom."""
    return harm_this_turn(realm)[running.id] + future_harm(realm)[running.id]


@remembered
def reroll_worth(realm: Realm) -> float:
    """The worth of saving a reroll for the Event phase."""
    return max(harm_this_turn(realm).values(), default=0) / 3


def harm_a_turn(realm: Realm, running: RunningEvent) -> float:
    chances, outcomes = reckon(realm, event_check(realm, running)).chances, stage_of(realm, running).outcomes
    return sum(chances[degree] * _harm(outcomes.at(degree)) for degree in Degree)


def _harm_in_later_turns(realm: Realm, running: RunningEvent) -> float:
    """Sums over the turns ahead, since an event that ends only on a critical success can last for years."""
    if not entry_of(realm, running).continuous:
        return 0
    chances, endings = reckon(realm, event_check(realm, running)).chances, stage_of(realm, running).ends_on
    stays = 1 - sum(chances[degree] for degree in Degree if degree.name.lower() in endings)
    return harm_this_turn(realm)[running.id] * sum(stays**turn for turn in range(1, _TURNS_AHEAD + 1))


def _harm(effects: Effects) -> float:
    """Estimated from the effects' data. They can't be played on a copy, since the event's place may be secret."""
    harm, dice = 0.0, Dice(middling)
    for effect in effects:
        if isinstance(effect, Gain):
            harm += HARM.get(effect.track, 0) * dice.amount(effect.amount, 6).total * effect.picks
        elif isinstance(effect, Lose | Pay) and getattr(effect, "track", "") not in HARM:
            harm += dice.amount(effect.amount, 6).total
        elif isinstance(effect, If):
            harm += max(_harm(effect.then), _harm(effect.otherwise))
        elif isinstance(effect, Call):
            harm += _NAMED_EFFECT_HARM
    return harm
