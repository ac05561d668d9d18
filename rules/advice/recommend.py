"""The best things that a member can do now."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rules.advice import expansion_ideas, land_ideas, settlement_ideas
from rules.advice.ideas import Idea, ideas_for
from rules.advice.reasons import Reason, reason_for
from rules.advice.rehearsal import leaves_a_debt, rehearse
from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.book.activities import Activity
from rules.core.actor import Actor
from rules.core.cache import one_reading
from rules.core.realm import Realm
from rules.model.orders import Order
from rules.orders.allowances import civic_places, region_left
from rules.orders.legal_options import activities_in_order, admit_for, legal_plans
from rules.orders.order import Plan

WORTH_A_ROLL = 0.75
IdeaSource = Callable[[Realm], Iterator[Idea]]
# Each source of ideas, with the activities that it proposes. It runs only if one of them is open.
_IDEA_SOURCES: dict[IdeaSource, set[str]] = {
    expansion_ideas.claims: {"claim-hex"},
    expansion_ideas.new_settlements: {"establish-settlement"},
    land_ideas.farmland: {"establish-farmland"},
    land_ideas.work_sites: {"establish-work-site"},
    land_ideas.roads: {"build-roads"},
    settlement_ideas.building: {"build-structure", "demolish"},
}


class Advice(NamedTuple):
    plan: Plan
    worth: float
    chance: float
    explain: Callable[[], Reason]  # called only for advice that is shown


@one_reading
def counsel(realm: Realm, actor: Actor, wanted: Callable[[Activity], bool] = bool) -> list[Advice]:
    """The best advice for each activity and settlement, best first. Pass the players' view as `realm`."""
    best: dict[tuple[str, str], Advice] = {}
    open_now = {it.key: it for it in activities_in_order(realm) if wanted(it) and _is_open(realm, actor, it)}
    ideas = [idea for source, keys in _IDEA_SOURCES.items() if not keys.isdisjoint(open_now) for idea in source(realm)]
    ideas += [idea for activity in open_now.values() for idea in ideas_for(realm, activity)]
    for idea in ideas:
        if idea.order.activity in open_now and (advice := _weigh(realm, actor, idea)):
            slot = idea.order.activity, idea.order.settlement
            best[slot] = max(best.get(slot, advice), advice, key=lambda rival: rival.worth)
    ranked = sorted(best.values(), key=lambda advice: -advice.worth)
    if realm.rules.settings.strict_order:  # a later step would close the earlier ones
        ranked.sort(key=lambda advice: (list(Step).index(advice.plan.activity.step), advice.plan.activity.slot))
    return ranked


def _is_open(realm: Realm, actor: Actor, activity: Activity) -> bool:
    if activity.step is Step.REGION and region_left(realm) <= 0:
        return False
    if activity.step is Step.CIVIC and not civic_places(realm):
        return False
    with suppress(Refusal):
        return bool(admit_for(realm, actor, Order(activity.key)))
    return False


def _weigh(realm: Realm, actor: Actor, idea: Idea) -> Advice | None:
    plan = next(legal_plans(realm, actor, idea.order), None)
    if plan is None or leaves_a_debt(realm, plan):
        return None
    plan.undecided = ()  # show the cost and chance of this target, not a range over every target
    chance, gains = rehearse(realm, plan)
    worth = sum(gains.values()) + chance * idea.later_worth
    if worth < WORTH_A_ROLL:
        return None
    return Advice(plan, worth, chance, partial(reason_for, realm, idea, plan, max(gains, key=gains.__getitem__)))
