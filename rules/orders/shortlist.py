"""Quick ways to rule out what planning would refuse, so that listing needn't plan every hex of a large kingdom."""

from collections.abc import Iterable, Set

from rules.base.terms import Step
from rules.book.activities import Activity
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.orders.allowances import civic_places, region_left
from rules.orders.favored_land import favored_hexes, open_favored_hex
from rules.orders.order import Ask, Order


def shortlist(realm: Realm, activity: Activity, order: Order, ask: Ask) -> Iterable[Option]:
    if activity.step is Step.CIVIC and ask.blank == "settlement":
        places: Set[str] = civic_places(realm)
    elif activity.step is Step.REGION and ask.blank == "hex" and region_left(realm) <= 0:
        places = {open_favored_hex(realm)} - {""}
    elif order.favored_land and ask.blank == "hex":
        places = favored_hexes(realm)
    else:
        return ask.candidates(realm, order)
    return (option for option in ask.candidates(realm, order) if option.key in places) if places else ()
