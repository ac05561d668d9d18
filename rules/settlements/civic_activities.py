"""What the Civic activities share."""

from collections.abc import Iterator, Sequence

from rules.core.cache import remembered
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.settlement_lookup import find_own_settlement, known_settlements, settlement_option
from rules.model.orders import Order
from rules.model.settlements import Settlement
from rules.orders.allowances import civic_places
from rules.orders.order import Ask


@remembered
def able_settlements(realm: Realm) -> Sequence[Settlement]:
    able = civic_places(realm)
    return [place for place in known_settlements(realm) if place.hex in able]


def ordered_in(realm: Realm, order: Order) -> Sequence[Settlement]:
    """The settlement that the order names or, if it names none yet, each one with a Civic activity left."""
    return [find_own_settlement(realm, order.settlement)] if order.settlement else able_settlements(realm)


def _options(realm: Realm, order: Order) -> Iterator[Option]:
    return (settlement_option(realm, settlement) for settlement in able_settlements(realm))


WHICH_SETTLEMENT = Ask(
    "settlement",
    "In which settlement?",
    _options,
    lacking="No settlement has a Civic activity left. Each gets another next turn.",
)
