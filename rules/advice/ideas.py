"""An idea for an order, and the ideas for activities that have no source of their own, house rules' too."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules.book.activities import Activity
from rules.core.realm import Realm
from rules.model.orders import Order
from rules.orders.legal_options import next_ask
from rules.orders.order import activity_of

_CHOICES_WEIGHED = 5
# These spend a character's own gold, or settle who and what the kingdom is, which is for people to decide.
_FOR_PEOPLE = {"capital-investment", "tap-treasury", "new-leadership", "relocate-capital", "focused-attention"}
_FOR_PEOPLE |= {"recruit-army"}
_AIMED = {"hex", "settlement", "group", "army"}


class Idea(NamedTuple):
    """An order that may be worth giving. It may be illegal, and may leave blanks for `legal_plans` to fill."""

    order: Order
    reason: str = ""  # if empty, the reason is the concern that the order helps most
    later_worth: float = 0  # what its success is worth in later turns, which a rehearsal can't see


def ideas_for(realm: Realm, activity: Activity) -> Iterator[Idea]:
    """The activity's first few choices. Playing each shows its worth."""
    order = Order(activity.key)
    ask = next_ask(activity_of(realm, order), order)
    if activity.key in _FOR_PEOPLE or (ask and ask.blank in _AIMED):
        return
    if ask is None:
        yield Idea(order)
        return
    for option in islice(ask.candidates(realm, order), _CHOICES_WEIGHED):
        if option.key != "target":  # spying abroad only makes work for the GM
            yield Idea(order.filled(ask.blank, option.key))
