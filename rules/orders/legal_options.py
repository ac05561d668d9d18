"""Listing what is legal now, for autocomplete, menus and advice. Every entry has passed the test that play uses."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Role, Step
from rules.book.activities import Activity
from rules.checks.chance_text import whole_percent
from rules.checks.totals import Reckoning, reckon
from rules.core.actor import Actor
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.leader_roles import leader_text
from rules.model.orders import Blank, Order
from rules.orders.acting_leader import able_leaders
from rules.orders.allowances import region_hexes
from rules.orders.favored_land import favored_hexes
from rules.orders.legality import admit, plan_admitted
from rules.orders.order import Ask, Plan, Unfinished, activity_of, asks_of

_BLANK = Order("")


def next_ask(activity: Activity, order: Order) -> Ask | None:
    """The first blank that the order must still fill."""
    return next((ask for ask in asks_of(activity) if ask.is_open(order)), None)


def activities_in_order(realm: Realm) -> list[Activity]:
    steps = list(Step)
    return sorted(realm.rules.activities.values(), key=lambda it: (steps.index(it.step), it.slot, it.name))


def open_plans(
    realm: Realm, actor: Actor, wanted: Callable[[Activity], bool] = bool, like: Order = _BLANK
) -> Iterator[Plan]:
    """The best legal plan of each activity that this actor can take now, step by step. Each order starts as `like`."""
    for activity in filter(wanted, activities_in_order(realm)):
        if plan := next(legal_plans(realm, actor, replace(like, activity=activity.key)), None):
            yield plan


def can_begin_favored_land(realm: Realm, actor: Actor) -> bool:
    """Any one legal activity is enough, so those with the fewest blanks to fill are tried first."""
    region = [activity for activity in activities_in_order(realm) if activity.step is Step.REGION]
    orders = (Order(it.key, favored_land=True) for it in sorted(region, key=lambda it: len(asks_of(it))))
    return any((plan := next(legal_plans(realm, actor, order), None)) and not plan.free for order in orders)


def legal_plans(realm: Realm, actor: Actor, order: Order) -> Iterator[Plan]:
    """Every legal way to finish the order, lazily and best first. Each plan's `order` is complete and can be played."""
    try:
        return _finish(realm, actor, *admit_for(realm, actor, order))
    except Refusal:
        return iter(())


def legal_options(
    realm: Realm, actor: Actor, order: Order, blank: Blank, wanted: Callable[[Option], bool] = bool
) -> Iterator[tuple[Option, Plan]]:
    """Each candidate for one blank that leads to a legal plan, with the first such plan."""
    with suppress(Refusal):
        if blank == "leader":
            yield from _legal_leaders(realm, actor, order, wanted)
            return
        order, activity, leader = admit_for(realm, actor, order)
        order = order.filled(blank, "")
        for ask in asks_of(activity):
            for option in filter(wanted, _candidates(realm, activity, order, ask)) if ask.blank == blank else ():
                if plan := _first_plan(realm, actor, order.filled(blank, option.key), activity, leader):
                    yield option, plan


def best_plan(realm: Realm, actor: Actor, order: Order) -> Plan:
    """The best legal way to finish the order. If there is none, raises the refusal for the first candidates."""
    order, activity, leader = admit_for(realm, actor, order)
    if plan := _first_plan(realm, actor, order, activity, leader):
        return plan
    return _plan_first_candidates(realm, actor, order, activity, leader)


def obstacle_to(realm: Realm, actor: Actor, order: Order) -> str:
    """Why an order that has no legal plan is refused. Only its first candidates are tried, so it is quick."""
    try:
        _plan_first_candidates(realm, actor, *admit_for(realm, actor, order))
    except Refusal as refusal:
        return str(refusal)
    return ""


def _plan_first_candidates(realm: Realm, actor: Actor, order: Order, activity: Activity, leader: Role | None) -> Plan:
    while (ask := next_ask(activity, order)) and (option := next(iter(ask.candidates(realm, order)), None)):
        order = order.filled(ask.blank, option.key)
    return plan_admitted(realm, actor, order, activity, leader)


def ways_to_fill(realm: Realm, plan: Plan, ask: Ask) -> Iterator[Plan]:
    """The plans that each other legal value of one blank would make."""
    order = plan.order
    for option in ask.candidates(realm, order):
        if option.key != getattr(order, ask.blank):
            yield from _finish(realm, plan.actor, order.filled(ask.blank, option.key), plan.activity, plan.scene.leader)


def chance_text(realm: Realm, plan: Plan) -> str:
    """`65%`, of a success or better."""
    return skill_chance_text(plan, reckon(realm, plan.check)) if plan.skills else "no roll"


def skill_chance_text(plan: Plan, reckoning: Reckoning) -> str:
    return "vs a secret DC" if plan.supposing else whole_percent(reckoning.success_chance)


def _legal_leaders(
    realm: Realm, actor: Actor, order: Order, wanted: Callable[[Option], bool]
) -> Iterator[tuple[Option, Plan]]:
    for role in able_leaders(realm, actor, activity_of(realm, order)):
        option = Option(role, leader_text(realm, role))
        if wanted(option) and (plan := next(legal_plans(realm, actor, order.filled("leader", role)), None)):
            yield option, plan


def admit_for(realm: Realm, actor: Actor, order: Order) -> tuple[Order, Activity, Role | None]:
    """`admit`, but if a GM hasn't named a leader, the order is given to the first one who could take it."""
    try:
        return order, *admit(realm, actor, order)
    except Unfinished:
        order = replace(order, leader=able_leaders(realm, actor, activity_of(realm, order))[0])
        return order, *admit(realm, actor, order)


def _candidates(realm: Realm, activity: Activity, order: Order, ask: Ask) -> Iterable[Option]:
    """The blank's candidates. Hexes with no Region allowance are skipped, since planning each would be slow."""
    hexes = None
    if ask.blank == "hex" and activity.step is Step.REGION:
        hexes = favored_hexes(realm) if order.favored_land and region_hexes(realm) is None else region_hexes(realm)
    if hexes is None:
        return ask.candidates(realm, order)
    return (option for option in ask.candidates(realm, order) if option.key in hexes) if hexes else ()


def _finish(realm: Realm, actor: Actor, order: Order, activity: Activity, leader: Role | None) -> Iterator[Plan]:
    with suppress(Refusal):
        if ask := next_ask(activity, order):
            for option in _candidates(realm, activity, order.filled("leader", order.leader or leader or ""), ask):
                for plan in _finish(realm, actor, order.filled(ask.blank, option.key), activity, leader):
                    plan.undecided += (ask,)
                    yield plan
        else:
            yield plan_admitted(realm, actor, order, activity, leader)


def _first_plan(realm: Realm, actor: Actor, order: Order, activity: Activity, leader: Role | None) -> Plan | None:
    return next(_finish(realm, actor, order, activity, leader), None)
