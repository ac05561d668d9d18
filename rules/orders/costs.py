"""What an activity may cost in all: before its roll, as the price of a degree, and among that degree's effects."""

from functools import lru_cache, reduce

from msgspec import Struct

from rules.base.dice import Span, pool_of
from rules.base.terms import Degree
from rules.base.wording import listed
from rules.book import rulebook
from rules.core.effect_registry import CALLS
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.engine.payments import cost_parts
from rules.model import effects as do
from rules.model.campaign import HouseRules
from rules.orders.order import Plan

_NOTHING = Span()


class Bill(Struct, frozen=True):
    """The RP that effects demand, whether or not the treasury holds that much."""

    rp: Span = _NOTHING
    forced: int = 0  # the largest part that can't be declined, and adds Ruin if unpaid

    def plus(self, other: "Bill") -> "Bill":
        return Bill(self.rp + other.rp, self.forced + other.forced)

    def either(self, other: "Bill") -> "Bill":
        return Bill(self.rp | other.rp, max(self.forced, other.forced))


class CostRange(Struct, frozen=True):
    success: Span  # RP on a success or a critical success
    failure: Span
    goods: dict[str, int]
    risks_ruin: bool  # the treasury may fall short of a payment that can't be declined
    later: int = 0  # RP that a success leaves to pay in later turns

    def either(self, other: "CostRange") -> "CostRange":
        """The range that covers two variants of one activity. Both must cost the same Commodities."""
        success, failure = self.success | other.success, self.failure | other.failure
        return CostRange(success, failure, self.goods, self.risks_ruin or other.risks_ruin, self.later)

    @property
    def text(self) -> str:
        """`6 RP and 1 Lumber`, or `0–4 RP, or 2–12 if it fails`. Empty if it can cost nothing."""
        success, failure = self.success, self.failure
        if success == failure:
            rp = f"{success} RP" if success.most else ""
        elif not success.most:
            rp = f"{failure} RP if it fails"
        elif not failure.most:
            rp = f"{success} RP if it succeeds"
        else:
            rp = f"{success} RP, or {failure} if it fails"
        text = listed(filter(None, (rp, *cost_parts(self.goods)))) if self.goods else rp
        if self.later:
            text += f", and {self.later} RP later"
        return f"{text} · Ruin if short" if self.risks_ruin else text


def cost_of(realm: Realm, plan: Plan) -> CostRange:
    success, failure = bills_after(realm, plan)
    if plan.rolled_cost:
        rolled = _bill((do.Pay(plan.rolled_cost),), size_row(realm).resource_die, 1)
        success, failure = success.plus(rolled), failure.plus(rolled)
    goods = plan.cost.copy()
    fixed = goods.pop("rp", 0)
    means, first = realm.kingdom.rp - fixed, Span(fixed, fixed)
    risks_ruin = bool((success.forced and success.rp.most > means) or (failure.forced and failure.rp.most > means))
    if_failed = first | _NOTHING if fixed and _may_be_refunded(plan) else first
    return CostRange(first + success.rp, if_failed + failure.rp, goods, risks_ruin, plan.later_rp)


def _may_be_refunded(plan: Plan) -> bool:
    return any(isinstance(it, do.Call) and CALLS[it.name].refunds for it in plan.activity.outcomes.failure)


def bills_after(realm: Realm, plan: Plan) -> tuple[Bill, Bill]:
    """The RP demanded after the roll: on a success, and on a failure."""
    activity, die, amount = plan.activity, size_row(realm).resource_die, plan.scene.count
    if plan.skills:
        return _bills_by_roll(realm.campaign.house_rules, activity.key, die, amount)
    effects = activity.always + activity.outcomes.at(plan.degree) if plan.outcome is None else plan.outcome
    bill = _bill(effects, die, amount)
    return bill, bill


@lru_cache(maxsize=1024)
def _bills_by_roll(house_rules: HouseRules, key: str, die: int, amount: int) -> tuple[Bill, Bill]:
    activity = rulebook(house_rules).activities[key]

    def at(degree: Degree) -> Bill:
        span = pool_of(activity.price_at(degree), die).span
        price = Bill(span, span.most if activity.price_is_forced else 0)
        return price.plus(_bill(activity.always + activity.outcomes.at(degree), die, amount))

    failure = at(Degree.FAILURE).either(at(Degree.CRITICAL_FAILURE))
    if (
        activity.price and not activity.price_is_forced
    ):  # an unpaid price costs nothing, but brings the critical failure's effects
        failure = failure.either(_bill(activity.always + activity.outcomes.critical_failure, die, amount))
    return at(Degree.SUCCESS).either(at(Degree.CRITICAL_SUCCESS)), failure


def _bill(effects: do.Effects, die: int, amount: int) -> Bill:
    return reduce(Bill.plus, (_bill_for(effect, die, amount) for effect in effects), Bill())


def _bill_for(effect: do.Effect, die: int, amount: int) -> Bill:
    match effect:
        case do.Pay():
            asked = pool_of(effect.amount, die, amount).span
            return Bill(asked, asked.most)
        case do.Lose(track="rp"):
            return Bill(pool_of(effect.amount, die, amount).span)
        case do.Call() if CALLS[effect.name].offers_a_price:
            return Bill(_NOTHING | pool_of(effect.argument, die).span)
        case do.If(then=one, otherwise=other) | do.Flat(passed=one, failed=other):
            return _bill(one, die, amount).either(_bill(other, die, amount))
        case do.Later():
            return _bill(effect.effects * effect.times, die, amount)
        case do.Choose():
            bills = [_bill(branch.effects, die, amount) for branch in effect.options]
            most = sum(sorted(bill.rp.most for bill in bills)[-effect.picks :])
            forced = sum(sorted(bill.forced for bill in bills)[-effect.picks :])
            return Bill(Span(min(bill.rp.least for bill in bills), most), forced)
        case _:
            return Bill()
