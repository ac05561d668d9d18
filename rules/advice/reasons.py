"""Why a piece of advice is given, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.advice.ideas import Idea
from rules.advice.priority import Concern
from rules.advice.rehearsal import Outlook, ruins_lowered
from rules.advice.shortages import food_text
from rules.advice.worries_and_prospects import danger_worry, ruin_worry, unrest_worry
from rules.base.terms import Commodity, Degree
from rules.base.wording import listed
from rules.book.activities import BUILD
from rules.core.realm import Realm
from rules.engine.apply_effects import holds
from rules.engine.effect_text import chosen_text, describe_effects
from rules.model.effects import Call, Effect, Effects, If, Pay
from rules.model.scenes import Construction
from rules.orders.order import Plan


class Reason(NamedTuple):
    need: str  # the problem, kept apart so that a card can state a shared one only once
    result: str = ""


def reason_for(realm: Realm, idea: Idea, plan: Plan, outlook: Outlook) -> Reason:
    """The idea's own reason or, if it has none, the concern that it helps most."""
    one_offs: Effects = ()
    # A build's one-off effects are named only if they would do something now.
    if plan.activity.key == BUILD and outlook.by_degree.get(Degree.SUCCESS, {}).keys() & {"unrest", "ruin"}:
        one_offs = realm.rules.structures[plan.scene.the(Construction).key].one_off_effects
    if idea.reason:
        return Reason(idea.reason, f"Once built: {describe_effects(realm, one_offs)}." if one_offs else "")
    effects = one_offs or tuple(_as_things_stand(realm, plan, plan.activity.outcomes.success))
    effects = tuple(effect for effect in effects if not isinstance(effect, Pay)) or effects  # a cost is no reason
    figures = tuple(effect for effect in effects if not isinstance(effect, Call))
    gained = describe_effects(realm, figures or effects, chosen_text(plan.activity, plan.scene))
    needs = (
        _concern_text(realm, plan, it)
        for it in sorted(outlook.gains, key=lambda it: -outlook.gains[it])
        if outlook.gains[it] > 0
    )
    return Reason(next(filter(None, needs), ""), f"A success: {gained}.")


def _as_things_stand(realm: Realm, plan: Plan, effects: Effects) -> Iterator[Effect]:
    """The effects, with only the branch of each condition that would apply."""
    for effect in effects:
        if isinstance(effect, If):
            yield from effect.then if holds(realm, effect.test, plan.scene) else effect.otherwise
        else:
            yield effect


def _concern_text(realm: Realm, plan: Plan, concern: Concern) -> str:
    match concern:
        case "unrest":
            return unrest_worry(realm)
        case "ruin":
            return ruin_worry(realm, ruins_lowered(realm, plan))
        case "food":
            return f"{food_text(realm)}."
        case "events" | "fortune":
            return danger_worry(realm)
        case "goods":
            stock = (f"{realm.kingdom.commodities[it]} {it.label}" for it in Commodity if it is not Commodity.FOOD)
            return f"The kingdom has {listed(stock)} to build with."
    return ""
