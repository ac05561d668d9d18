"""Ideas for Commodities: getting Food and what the capital's next build lacks, and selling what nothing needs."""

from collections.abc import Iterator, Mapping

from rules.activities.commerce import MOST_SOLD
from rules.advice.ideas import Idea
from rules.advice.priority import weight_of
from rules.advice.shortages import food_gap, food_text, next_yields
from rules.advice.town_plan import Wish, town_plan
from rules.base.terms import Commodity
from rules.core.realm import Realm
from rules.engine.payments import cost_text, held
from rules.engine.tracks import storage
from rules.model.orders import Order

_KEPT = {Commodity.FOOD: 4, Commodity.LUMBER: 6, Commodity.STONE: 4, Commodity.ORE: 2, Commodity.LUXURIES: 6}
_SHARE_OF_THE_BUILD = 0.3  # that one purchase is worth
_LEAST_WORTH, _MOST_WORTH = 5.0, 10.0


def purchases(realm: Realm) -> Iterator[Idea]:
    if food_gap(realm) > held(realm, Commodity.FOOD):
        yield Idea(Order("purchase-commodities", choice=Commodity.FOOD), f"{food_text(realm)}.")
    if not (goal := _goal(realm)):
        return
    worth = min(_MOST_WORTH, max(_LEAST_WORTH, _SHARE_OF_THE_BUILD * goal.worth))
    for kind, short in _lacking(realm, goal).items():
        reason = f"The capital is {cost_text({kind: short})} short of building the {goal.structure.name}."
        activity = "craft-luxuries" if kind is Commodity.LUXURIES else "purchase-commodities"
        yield Idea(Order(activity, choice="" if kind is Commodity.LUXURIES else kind), reason, worth, "towns")


def sales(realm: Realm) -> Iterator[Idea]:
    """The Commodity with most to spare, once the next Upkeep's yield is counted."""
    spare = {kind: _next_stock(realm, kind) - _kept(realm, kind) for kind in Commodity}
    sold = {kind: min(MOST_SOLD, held(realm, kind), spare[kind]) for kind in Commodity}
    kind = max(Commodity, key=lambda kind: (sold[kind], kind is not Commodity.FOOD, spare[kind]))
    if sold[kind] > 0:
        order = Order("trade-commodities", choice=kind, amount=str(sold[kind]))
        reason = f"The kingdom has {held(realm, kind)} {kind.label}, and can spare {sold[kind]} for Resource Dice."
        yield Idea(order, reason, sold[kind], "wealth")


def _goal(realm: Realm) -> Wish | None:
    capital = realm.kingdom.capital
    return town_plan(realm, capital).saved_for if capital else None


def _lacking(realm: Realm, goal: Wish) -> Mapping[Commodity, int]:
    """What the build lacks now, of each Commodity that the next Upkeep won't make up."""
    wanted = (kind for kind in Commodity if kind in goal.cost and goal.cost[kind] > _next_stock(realm, kind))
    return {kind: goal.cost[kind] - held(realm, kind) for kind in wanted}


def _next_stock(realm: Realm, kind: Commodity) -> int:
    return held(realm, kind) + (-food_gap(realm) if kind is Commodity.FOOD else next_yields(realm)[kind])


def _kept(realm: Realm, kind: Commodity) -> int:
    """Larger stores keep more, since the structures of higher levels take more."""
    kept = max(_KEPT[kind], storage(realm, kind) * 2 // 3) / weight_of(realm, "wealth")
    return min(storage(realm, kind), round(kept))
