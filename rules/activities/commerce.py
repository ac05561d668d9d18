"""Buying and selling: Trade Commodities, Purchase Commodities and Manage Trade Agreements."""

from rules.affairs.diplomacy import groups_that
from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Commodity
from rules.base.wording import counted, quoted
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.known_groups import find_group, known_groups
from rules.engine.gains_and_losses import commodity_options
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import OfCommodity
from rules.orders.order import Ask, Plan, procedure

MOST_SOLD = 4
_NO_AGREEMENT = "The kingdom has no trade agreement. Establish Trade Agreement makes one."
_friends = groups_that(lambda group: group.relations)


def read_amount(typed: str, most: int) -> int:
    text = typed.strip()
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise Refusal(f"The amount can't be {quoted(typed)}. Give a whole number from 1 to {most}.")
    return int(text)


def _stocked(realm: Realm, order: Order) -> list[Option]:
    return commodity_options(realm, rising=False)


def _amounts(realm: Realm, order: Order) -> list[Option]:
    kinds = [match_term(order.choice, Commodity)] if order.choice else list(Commodity)
    most = min(MOST_SOLD, max(realm.kingdom.commodities[kind] for kind in kinds))
    return [Option(str(count), str(count)) for count in range(most, 0, -1)]


@procedure(
    "sale",
    Ask("choice", "Which Commodity is sold?", _stocked, lacking="The kingdom has no Commodities in stock to trade."),
    Ask("amount", "How many are sold?", _amounts, lacking="The kingdom has none of that in stock. Choose another."),
    Ask("group", "Who buys them?", _friends, optional=True, typed_only=True),
)
def _plan_sale(realm: Realm, order: Order, plan: Plan) -> None:
    commodity, count = match_term(order.choice, Commodity), read_amount(order.amount, MOST_SOLD)
    plan.aim(about=OfCommodity(commodity), count=count)
    plan.cost[commodity.value], plan.target = count, f"{count} {commodity.label}"
    buyers = [find_group(realm, order.group)] if order.group else [option.key for option in _friends(realm, order)]
    if buyers:
        buyer = known_groups(realm)[buyers[0]]
        plan.aim(group=buyers[0])
        if buyer.relations:
            plan.modifiers.append(Modifier(ModifierType.CIRCUMSTANCE, 1, f"relations with {buyer.name}"))


@procedure(
    "purchase",
    Ask("choice", "Which Commodity is bought?", lambda realm, _: commodity_options(realm, rising=True), sets_cost=True),
)
def _plan_purchase(realm: Realm, order: Order, plan: Plan) -> None:
    commodity = match_term(order.choice, Commodity)
    plan.aim(about=OfCommodity(commodity))
    plan.target = commodity.label
    if commodity is Commodity.LUXURIES:
        plan.cost = {name: 2 * amount for name, amount in plan.cost.items()}


def _agreement_counts(realm: Realm, order: Order) -> list[Option]:
    held = sum(group.trade_agreement for group in known_groups(realm).values())
    return [Option(str(count), counted(count, "agreement")) for count in range(held, 0, -1)]


@procedure(
    "agreements",
    Ask("amount", "How many agreements are managed?", _agreement_counts, lacking=_NO_AGREEMENT, sets_cost=True),
)
def _plan_agreements(realm: Realm, order: Order, plan: Plan) -> None:
    held = len(_agreement_counts(realm, order))
    if not held:
        raise Refusal(_NO_AGREEMENT)
    count = read_amount(order.amount, held)
    plan.aim(count=count)
    plan.cost, plan.target = {name: count * each for name, each in plan.cost.items()}, counted(count, "agreement")
