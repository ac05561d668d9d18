"""An idea for an order, and the ideas for activities that have no source of their own, house rules' too."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules.advancement.usual_checks import HIRE
from rules.advice.event_dangers import dangerous_events, future_harm, given_up_by_adventurers, lasting_dangers
from rules.advice.priority import Concern
from rules.advice.shortages import food_gap
from rules.base.terms import Commodity, Ruin
from rules.book.activities import Activity
from rules.core.realm import Realm
from rules.derived.running_events import PLAGUE, event_title, running_of_kind
from rules.model.effects import AddLock, AddModifier, Call, Choose, Effect, Gain, If, Lose, Pay
from rules.model.modifiers import ModifierType
from rules.model.orders import Order
from rules.orders.legal_options import next_ask
from rules.orders.order import activity_of

_CHOICES_WEIGHED = 4
_EVENTS_WEIGHED = 2
_CARE_WORTH = 0.25  # of a Plague's harm, since four successes end it
_OPEN_CHOICES = {"choice", "amount", "skill", "event"}


class Idea(NamedTuple):
    """An order that may be worth giving. It may be illegal, and may leave blanks for `legal_plans` to fill."""

    order: Order
    reason: str = ""  # if empty, the reason is the concern that the order helps most
    later_worth: float = 0  # what its success is worth in later turns, which a rehearsal can't see
    serves: Concern = "land"  # the concern that `later_worth` counts under


def ideas_for(key: str, realm: Realm) -> Iterator[Idea]:
    """The activity's first few choices, unless it is aimed at something. Playing each shows its worth."""
    order = Order(key)
    ask = next_ask(activity_of(realm, order), order)
    if ask is None:
        yield Idea(order)
    elif ask.blank in _OPEN_CHOICES:
        for option in islice(ask.candidates(realm, order), _CHOICES_WEIGHED):
            if option.key != "target":  # spying abroad only makes work for the GM
                yield Idea(order.filled(ask.blank, option.key))


def adventurers(realm: Realm) -> Iterator[Idea]:
    barred = given_up_by_adventurers(realm)
    lasting = [it for it in lasting_dangers(realm) if it.id not in barred]
    for running in sorted(lasting, key=lambda it: -future_harm(realm)[it.id])[:_EVENTS_WEIGHED]:
        reason = f"{event_title(realm, running)} strikes every turn until it ends. A critical success ends it now."
        yield Idea(Order(HIRE, event=running.id), reason)


def care(realm: Realm) -> Iterator[Idea]:
    order = Order("provide-care")
    if plague := next(iter(running_of_kind(realm, PLAGUE)), None):
        reason = f"Each success counts towards ending {event_title(realm, plague)}."
        yield Idea(order, reason, _CARE_WORTH * future_harm(realm).get(plague.id, 0), "events")
    elif could_help(realm, realm.rules.activities[order.activity]):
        yield Idea(order)


def could_help(realm: Realm, activity: Activity) -> bool:
    """False if a success would plainly bring nothing that the kingdom needs now, which spares a rehearsal."""
    return any(_could_help(realm, effect) for effect in (*activity.always, *activity.outcomes.success))


def _could_help(realm: Realm, effect: Effect) -> bool:
    kingdom = realm.kingdom
    match effect:
        case Lose(track="unrest"):
            return kingdom.unrest > 0
        case Lose(track=track) if track in {*Ruin, "any-ruin", "every-ruin", "chosen"}:
            return any(ruin.points or ruin.penalty for ruin in kingdom.ruins.values())
        case Gain(track="food"):
            return food_gap(realm) > kingdom.commodities[Commodity.FOOD]
        case AddModifier(type=kind) if kind not in (ModifierType.DICE, ModifierType.CONSUMPTION):
            return effect.lasts == "always" or not effect.to or bool(dangerous_events(realm))
        case If():
            return any(_could_help(realm, inner) for inner in (*effect.then, *effect.otherwise))
        case Choose():
            return any(_could_help(realm, inner) for branch in effect.options for inner in branch.effects)
        case Gain(track="unrest") | Lose() | Pay() | AddLock() | Call(name="tend-plague" | "intelligence"):
            return False
    return True
