"""Ideas for the activities that have no source of their own, house rules' too. Playing each shows its worth."""

from collections.abc import Iterator
from itertools import islice

from rules.advice.idea import Idea
from rules.book.activities import Activity
from rules.core.realm import Realm
from rules.orders.legal_options import next_ask
from rules.orders.order import Order, activity_of

_CHOICES_WEIGHED = 5
# These spend a character's own gold, or settle who and what the kingdom is, which is for people to decide.
_FOR_PEOPLE = {"capital-investment", "tap-treasury", "new-leadership", "relocate-capital", "focused-attention"}
_AIMED = {"hex", "settlement", "group"}


def ideas_for(realm: Realm, activity: Activity) -> Iterator[Idea]:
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
