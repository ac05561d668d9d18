"""Quick ways to rule out what planning would refuse, so that listing needn't plan every hex of a large kingdom."""

from collections.abc import Iterable, Set

from rules.activities.allowance import civic_places, region_left
from rules.activities.favored import favored_hexes, open_favored_hex
from rules.activities.order import Ask, Order
from rules.book.activities import Activity
from rules.decisions import Option
from rules.realm import Realm
from rules.terms import Step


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
