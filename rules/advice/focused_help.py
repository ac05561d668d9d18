"""Focused Attention: a leader with an activity to spare helps another with a check that matters."""

from msgspec.structs import replace

from rules.advice.reasons import Reason
from rules.advice.recommend import Advice
from rules.base.terms import Degree, Step
from rules.checks.totals import reckon
from rules.core.actor import Actor
from rules.core.realm import Realm
from rules.derived.feat_benefits import aid_bonus
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.orders.acting_leader import able_leaders
from rules.orders.allowances import leadership_left
from rules.orders.legal_options import legal_plans

FOCUS = "focused-attention"
_WORTH_HELPING, _LEAST_GAIN = 6.0, 0.5


def help_with(realm: Realm, actor: Actor, advice: Advice, other_use: float) -> Advice | None:
    """Another leader's Focused Attention on the advised check, if it is worth their activity.

    `other_use` is the worth of the best Leadership activity that they could take instead.
    """
    plan, activity = advice.plan, realm.rules.activities.get(FOCUS)
    if not (activity and plan.skills and plan.scene.leader) or advice.worth < _WORTH_HELPING:
        return None
    if realm.rules.settings.strict_order and plan.activity.step is Step.COMMERCE:
        return None
    helpers = [role for role in able_leaders(realm, actor, activity) if role is not plan.scene.leader]
    if not helpers:
        return None
    aid = Modifier(ModifierType.CIRCUMSTANCE, aid_bonus(realm))
    plain, aided = reckon(realm, plan.check), reckon(realm, replace(plan.check, modifiers=(*plan.check.modifiers, aid)))
    best = advice.by_degree[max(advice.by_degree)]
    gain = sum((aided.chances[it] - plain.chances[it]) * advice.by_degree.get(it, best) for it in Degree)
    helper = max(helpers, key=lambda role: leadership_left(realm, role))
    order = Order(FOCUS, skill=aided.skill, leader=helper, choice=plan.scene.leader)
    if not (focus := next(legal_plans(realm, actor, order), None)):
        return None
    chance = reckon(realm, focus.check).success_chance
    # With activities in hand, a helper gives up only their least use of one.
    if chance * gain < max(_LEAST_GAIN, other_use / leadership_left(realm, helper) ** 3):
        return None
    return Advice(
        focus, chance * gain, chance, lambda: Reason(f"A spare activity can give +{aid.value} on {plan.title}."), {}
    )
