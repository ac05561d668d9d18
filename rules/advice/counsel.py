"""The best things that a member can do now."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rules.activities.allowance import civic_left, region_left
from rules.activities.legal import activities_in_order, admit_for, legal_plans
from rules.activities.order import Order, Plan
from rules.actor import Actor
from rules.advice import civic, council, expansion, husbandry
from rules.advice.appraisal import Concern
from rules.advice.ideas import Idea
from rules.advice.needs import Needs
from rules.advice.rehearsal import rehearse
from rules.advice.worries import danger_worry, ruin_worry, unrest_worry
from rules.book.activities import Activity
from rules.describing import describe_effects
from rules.model.effects import Call, Effects
from rules.realm import Realm
from rules.refusal import Refusal
from rules.terms import Commodity, Step

WORTH_A_ROLL = 0.75
Scout = Callable[[Realm, Needs], Iterator[Idea]]
# Each runs only if one of the activities that it proposes is open.
_SCOUTS: dict[Scout, set[str]] = {
    expansion.claims: {"claim-hex"},
    expansion.new_settlements: {"establish-settlement"},
    husbandry.farmland: {"establish-farmland"},
    husbandry.work_sites: {"establish-work-site"},
    husbandry.roads: {"build-roads"},
    civic.building: {"build-structure", "demolish"},
}


class Advice(NamedTuple):
    plan: Plan
    reason: str
    worth: float
    chance: float


def counsel(realm: Realm, actor: Actor, wanted: Callable[[Activity], bool] = bool) -> list[Advice]:
    """Best first, one for each activity and settlement. Give it the players' realm."""
    realm = realm.still()
    needs, best = Needs(realm), dict[tuple[str, str], Advice]()
    open_now = {it.key: it for it in activities_in_order(realm) if wanted(it) and _is_open(realm, actor, it)}
    ideas = [idea for scout, keys in _SCOUTS.items() if not keys.isdisjoint(open_now) for idea in scout(realm, needs)]
    ideas += [idea for activity in open_now.values() for idea in council.plain_ideas(realm, activity)]
    for idea in ideas:
        if idea.order.activity in open_now and (advice := _weigh(realm, needs, actor, idea)):
            slot = idea.order.activity, idea.order.settlement
            best[slot] = max(best.get(slot, advice), advice, key=lambda rival: rival.worth)
    ranked = sorted(best.values(), key=lambda advice: -advice.worth)
    if realm.rules.settings.strict_order:  # a later step would close the earlier ones
        ranked.sort(key=lambda advice: (list(Step).index(advice.plan.activity.step), advice.plan.activity.slot))
    return ranked


def _is_open(realm: Realm, actor: Actor, activity: Activity) -> bool:
    if activity.step is Step.REGION and region_left(realm) <= 0:
        return False
    if activity.step is Step.CIVIC and all(civic_left(realm, place.hex) <= 0 for place in realm.own_settlements()):
        return False
    with suppress(Refusal):
        return bool(admit_for(realm, actor, Order(activity.key)))
    return False


def _weigh(realm: Realm, needs: Needs, actor: Actor, idea: Idea) -> Advice | None:
    plan = next(legal_plans(realm, actor, idea.order), None)
    if plan is None:
        return None
    chance, gains = rehearse(realm, needs, plan)
    worth = sum(gains.values()) + chance * idea.promise
    if worth < WORTH_A_ROLL:
        return None
    reason = idea.reason or _reason(realm, needs, plan, max(gains, key=gains.__getitem__))
    if idea.reason and (one_offs := _one_offs(realm, plan)):
        reason += f" A new one brings: {describe_effects(realm, one_offs)}."
    return Advice(plan, reason, worth, chance)


def _one_offs(realm: Realm, plan: Plan) -> Effects:
    structure = realm.rules.structures.get(plan.scene.choice) if plan.activity.key == "build-structure" else None
    return structure.one_off_effects if structure else ()


def _lead(realm: Realm, needs: Needs, concern: Concern) -> str:
    match concern:
        case "unrest":
            return unrest_worry(realm)
        case "ruin":
            return ruin_worry(realm)
        case "food":
            return f"{needs.food_text}."
        case "events" | "fortune":
            return danger_worry(realm)
        case "goods":
            stock = (f"{realm.kingdom.commodities[it]} {it.label}" for it in Commodity if it is not Commodity.FOOD)
            return f"Building draws on {' · '.join(stock)}."
    return ""


def _reason(realm: Realm, needs: Needs, plan: Plan, concern: Concern) -> str:
    lead = _lead(realm, needs, concern)
    effects = _one_offs(realm, plan) or plan.activity.outcomes.success
    figures = tuple(effect for effect in effects if not isinstance(effect, Call))
    return f"{lead} A success: {describe_effects(realm, figures or effects)}.".strip()
