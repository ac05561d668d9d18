"""The exact chances of an activity."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Commodity, Degree, Who
from rules.checks.totals import Reckoning, reckon_each
from rules.core.actor import Actor, require
from rules.core.realm import Realm
from rules.model.orders import Order
from rules.model.turn import Phase
from rules.orders.legal_options import best_plan
from rules.orders.order import Plan
from rules.orders.price_chances import chance_to_pay, unpaid_chances

_PLENTY = 1000


class Odds(NamedTuple):
    plan: Plan
    skills: list[Reckoning]  # best first; none if there is no roll
    obstacle: str = ""  # why the asker can't do it now


def odds_of(realm: Realm, actor: Actor, order: Order) -> Odds:
    """Whatever the order leaves blank is filled with its best legal value."""
    obstacle = ""
    try:
        require(realm, actor, Who.PLAYERS)
        plan = best_plan(realm, actor, order)
    except Refusal as refusal:
        plan, obstacle = _plan_for_later(realm, actor, order, refusal), str(refusal)
        plan.unpaid = unpaid_chances(realm, plan)  # from the real treasury, not the full one that the plan assumed
    plan.undecided = ()  # show the cost and chance of this target, not a range over every target
    return Odds(plan, reckon_each(realm, plan.check) if plan.skills else [], obstacle)


def chance_with_reroll(realm: Realm, plan: Plan, reckoning: Reckoning) -> float | None:
    """The chance of success if Fame rerolls a failure. None if another fortune effect rules a reroll out."""
    if reckoning.assured or reckoning.stacked.roll_twice or reckoning.alongside:
        return None
    rolled, first = reckoning.rolled_chances, reckoning.success_chance
    failed = rolled[Degree.CRITICAL_FAILURE] + rolled[Degree.FAILURE]
    # A reroll keeps the dice of a price that couldn't be paid, so only a critical success can then help.
    both = chance_to_pay(realm, plan, Degree.SUCCESS, Degree.CRITICAL_SUCCESS)
    only_critical = chance_to_pay(realm, plan, Degree.CRITICAL_SUCCESS) - both
    return first + failed * first + rolled[Degree.SUCCESS] * rolled[Degree.CRITICAL_SUCCESS] * only_critical


def _plan_for_later(realm: Realm, actor: Actor, order: Order, refusal: Refusal) -> Plan:
    """Plans as if the turn were new and the stores full. If even that is refused, raises the first refusal."""
    kingdom = realm.kingdom
    turn = replace(kingdom.turn, phase=Phase.ACTIVITIES, attempts=[])
    supplied = replace(kingdom, turn=turn, rp=_PLENTY, commodities=dict.fromkeys(Commodity, _PLENTY))
    later = Realm(replace(realm.campaign, kingdom=supplied, decisions=[])).cached()
    with suppress(Refusal):
        return best_plan(later, replace(actor, gm=True), order)
    raise refusal
