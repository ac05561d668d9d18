"""Whether two orders ask for the same thing, however each was typed."""

from contextlib import suppress

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.model.orders import Blank, Order
from rules.model.scenes import Scene
from rules.orders.legality import make_plan
from rules.orders.order import Plan


def is_same_activity(one: Plan, other: Plan) -> bool:
    return _essentials(one) == _essentials(other)


def has_same_aim(plan: Plan, taken: Scene) -> bool:
    """Whether an activity that was taken is the one planned, whatever its skill, its lots or its way of rolling."""

    def aim(scene: Scene) -> tuple[object, ...]:
        leader = scene.leader if plan.activity.step is Step.LEADERSHIP else None
        return scene.activity, scene.hexes, scene.group, scene.event, scene.choice, scene.armies, leader

    return aim(plan.scene) == aim(taken)


def in_keys(realm: Realm, plan: Plan) -> Order:
    """The plan's order with keys in place of typed names, so that renaming a hex or a settlement can't redirect it."""
    scene = plan.scene
    order = replace(plan.order, activity=plan.activity.key, leader=scene.leader or "")
    keys: dict[Blank, str] = {
        "skill": next(iter(plan.skills), ""),
        "hex": _typed_hex(realm, order) or ", ".join(scene.hexes),
        "settlement": scene.hex if scene.hexes else "",
        "group": scene.group,
        "event": scene.event,
        "choice": scene.choice,
        "army": next(iter(scene.armies), ""),
    }
    for blank, key in keys.items():
        if key and getattr(order, blank) not in ("", key):
            with suppress(Refusal):  # some activities keep something else in that part of their scene
                if is_same_activity(make_plan(realm, plan.actor, order.filled(blank, key)), plan):
                    order = order.filled(blank, key)
    return order


def _typed_hex(realm: Realm, order: Order) -> str:
    """It comes before the scene's hexes, since a march's scene is where it starts and its order names its goal."""
    with suppress(Refusal):
        return order.hex and find_hex(realm, order.hex)
    return ""


def _essentials(plan: Plan) -> tuple[object, ...]:
    """Each leader has Leadership activities of their own. The others are the same whoever takes them."""
    scene = plan.scene if plan.activity.step is Step.LEADERSHIP else replace(plan.scene, leader=None)
    return scene, plan.skills, plan.cost, plan.favored, plan.order.fortune
