"""Whether two orders ask for the same thing, however each was typed."""

from msgspec.structs import replace

from rules.base.terms import Step
from rules.orders.order import Plan


def is_same_activity(one: Plan, other: Plan) -> bool:
    return _essentials(one) == _essentials(other)


def _essentials(plan: Plan) -> tuple[object, ...]:
    """Each leader has Leadership activities of their own. The others are the same whoever takes them."""
    scene = plan.scene if plan.activity.step is Step.LEADERSHIP else replace(plan.scene, leader=None)
    return scene, plan.skills, plan.cost, plan.favored, plan.order.fortune
