"""The one test of whether an order is legal."""

from itertools import groupby, islice

from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Role, Skill, Step
from rules.base.wording import listed
from rules.book.activities import Activity
from rules.checks.fortune_effects import declarable_skills
from rules.core.actor import Actor
from rules.core.cache import one_reading
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.skill_uses import needed_rank
from rules.derived.turn_phases import require_activity_phase, require_finished_upkeep
from rules.engine.apply_effects import holds
from rules.engine.payments import require_funds
from rules.engine.tracks import anarchy_limit, in_anarchy
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.acting_leader import acting_leader
from rules.orders.allowances import require_allowance, require_step_allowance
from rules.orders.favored_land import apply_favored_land
from rules.orders.feat_adjustments import apply_feats
from rules.orders.order import PROCEDURES, Plan, Unfinished, activity_of, asks_of
from rules.orders.price_chances import unpaid_chances


def admit(realm: Realm, actor: Actor, order: Order) -> tuple[Activity, Role | None]:
    """Finds the order's activity and leader, and refuses if it is barred whatever its target."""
    activity = activity_of(realm, order)
    if not activity.any_time:
        require_activity_phase(realm)
    _require_no_anarchy(realm, activity)
    leader = acting_leader(realm, actor, activity, order)
    require_allowance(realm, activity, leader)
    _require_unlocked(realm, activity, ("",))
    return activity, leader


@one_reading
def make_plan(realm: Realm, actor: Actor, order: Order) -> Plan:
    return plan_admitted(realm, actor, order, *admit(realm, actor, order))


def free_plan(realm: Realm, actor: Actor, order: Order) -> Plan:
    """For an activity that something grants at once, outside the turn's phases and allowances."""
    activity = activity_of(realm, order)
    _require_no_anarchy(realm, activity)
    _require_unlocked(realm, activity, ("",))
    return plan_admitted(realm, actor, order, activity, None, free=True)


def plan_admitted(
    realm: Realm, actor: Actor, order: Order, activity: Activity, leader: Role | None, *, free: bool = False
) -> Plan:
    order = _with_defaults(realm, activity, order)
    scene = Scene(activity.name, activity.key, leader)
    skills = activity.ranks
    plan = Plan(activity, order, actor, scene, skills, activity.dc or control_dc(realm), {}, free=free)
    if isinstance(activity.cost, str):
        plan.rolled_cost = activity.cost
    elif activity.cost:
        plan.cost["rp"] = activity.cost
    for name in activity.procedures:
        PROCEDURES[name].prepare(realm, order, plan)
    if plan.outcome is not None:
        plan.skills = {}
    apply_favored_land(realm, order, plan)
    apply_feats(realm, plan)
    if not plan.free and plan.activity.step is not Step.UPKEEP:
        require_finished_upkeep(realm)
    plan.dc += activity.dc_plus
    if activity.dc_plus_if_repeated and holds(realm, "repeated", scene):
        plan.dc += activity.dc_plus_if_repeated
    targets = ("", plan.scene.choice, plan.scene.group, plan.scene.event, *plan.scene.hexes)
    _require_unlocked(realm, activity, targets, plan.scene.armies)
    _require_untouched_hex(realm, plan)
    require_step_allowance(realm, plan)
    _narrow_skills(realm, plan)
    plan.unpaid = unpaid_chances(realm, plan)
    if order.fortune:
        declarable_skills(realm, plan.check)
    if plan.rolled_cost:
        require_funds(realm, plan.cost | {"rp": plan.cost.get("rp", 0) + 1}, plan.title)
    elif plan.cost:
        require_funds(realm, plan.cost, plan.title)
    return plan


def _with_defaults(realm: Realm, activity: Activity, order: Order) -> Order:
    """A blank with only one candidate, such as the only settlement, fills itself."""
    for ask in asks_of(activity):
        if ask.is_open(order):
            candidates = list(islice(ask.candidates(realm, order), 2))
            if not candidates:
                raise Refusal(ask.lacking or f"{activity.name} has no {ask.blank} to use now. See `/rules`.")
            if len(candidates) > 1:
                raise Unfinished(f"{ask.prompt} Give {activity.name} its {ask.blank} option.")
            order = order.filled(ask.blank, candidates[0].key)
    return order


def _require_no_anarchy(realm: Realm, activity: Activity) -> None:
    saving = activity.saves_kingdom and realm.kingdom.deadline is not None
    if in_anarchy(realm) and not (activity.in_anarchy or saving):
        raise Refusal(
            f"The kingdom is in anarchy. Only Quell Unrest is allowed until Unrest is below {anarchy_limit(realm)}."
        )


def _require_unlocked(realm: Realm, activity: Activity, targets: tuple[str, ...], armies: tuple[str, ...] = ()) -> None:
    for lock in realm.kingdom.locks:
        if lock.activity == activity.key and lock.only in targets and lock.army in ("", *armies):
            until = "for good" if lock.last_turn is None else f"until turn {lock.last_turn + 1}"
            raise Refusal(f"{activity.name} is barred {'for that target ' if lock.only else ''}{until}: {lock.source}.")


def _require_untouched_hex(realm: Realm, plan: Plan) -> None:
    for past in realm.kingdom.turn.attempts if plan.activity.not_with else ():
        if past.activity in plan.activity.not_with and past.hex in plan.scene.hexes:
            raise Refusal(
                f"{plan.activity.name} can't follow {realm.rules.activities[past.activity].name} in "
                f"{realm.place(past.hex)} in one turn. Try again next turn."
            )


def _narrow_skills(realm: Realm, plan: Plan) -> None:
    if not plan.skills:
        return
    if plan.order.skill:
        skill = match_term(plan.order.skill, Skill)
        if skill in plan.barred:
            raise Refusal(f"{plan.activity.name} can't use {skill.label}: {plan.barred[skill]}. Choose another skill.")
        if skill not in plan.skills:
            allowed = listed((skill.label for skill in plan.skills), "or")
            raise Refusal(f"{plan.activity.name} uses {allowed}, not {skill.label}.")
        plan.skills = {skill: plan.skills[skill]}
    held = realm.kingdom.rank
    met = {skill: rank for skill, rank in plan.skills.items() if held(skill).steps >= needed_rank(realm, rank).steps}
    if not met:
        by_rank = groupby(plan.skills, plan.skills.get)
        needs = listed((f"{rank} in {listed((it.label for it in alike), 'or')}" for rank, alike in by_rank), "or")
        raise Refusal(f"{plan.title} needs the kingdom to be {needs}. Skills rise with its level.")
    plan.skills = met
