"""The chance that the treasury can pay a price that is rolled after the check."""

from functools import lru_cache
from itertools import accumulate
from math import prod

from rules.base.dice import Pool, pool_of
from rules.base.terms import Degree
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.orders.order import Plan


def unpaid_chances(realm: Realm, plan: Plan) -> tuple[float, ...]:
    """For each degree, the chance that its price can't be paid. Empty for an activity with no price."""
    return tuple(1 - chance_to_pay(realm, plan, degree) for degree in Degree) if plan.activity.price else ()


def chance_to_pay(realm: Realm, plan: Plan, *degrees: Degree) -> float:
    """The chance that the RP left after the activity's cost covers the price of each of these degrees."""
    die, means = size_row(realm).resource_die, realm.kingdom.rp - plan.cost.get("rp", 0)
    prices = tuple(pool_of(price, die) for degree in degrees if (price := plan.activity.price_at(degree)))
    return _chance_to_cover(means, pool_of(plan.rolled_cost or 0, die), prices) if prices else 1.0


@lru_cache(maxsize=256)
def _chance_to_cover(means: int, cost: Pool, prices: tuple[Pool, ...]) -> float:
    """A reroll keeps the dice of the first price, so prices in one kind of die share as many as they can."""
    alike = len({price.faces for price in prices}) == 1
    shared = min(price.count for price in prices) if alike else 0
    if means >= cost.span.most + max(price.span.most for price in prices):
        return 1.0
    rests = [(price.plus, list(accumulate(_totals((price.faces,) * (price.count - shared))))) for price in prices]
    chance = 0.0
    for total, likelihood in enumerate(_totals((cost.faces,) * cost.count + (prices[0].faces,) * shared)):
        left = means - cost.plus - total
        chance += likelihood * prod(_at_most(running, left - plus) for plus, running in rests)
    return chance


def _at_most(running: list[float], total: int) -> float:
    return 0.0 if total < 0 else running[min(total, len(running) - 1)]


def _totals(dice: tuple[int, ...]) -> list[float]:
    """The chance of each total from 0 up, for dice with these numbers of faces."""
    chances = [1.0]
    for faces in dice:
        running = list(accumulate(chances))
        chances = [
            (_at_most(running, total - 1) - _at_most(running, total - 1 - faces)) / faces
            for total in range(len(chances) + faces)
        ]
    return chances
