"""What the proposals would use if all were rolled, set against what the kingdom has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.base.dice import Span
from rules.base.terms import Commodity, Step
from rules.core.realm import Realm
from rules.engine.payments import held
from rules.orders.allowances import attempts_left, civic_left, leadership_left, region_left
from rules.orders.army_allowance import army_activities_left
from rules.orders.costs import cost_of
from rules.orders.order import Plan


class Demand(NamedTuple):
    what: str
    wanted: Span
    held: int

    @property
    def may_fall_short(self) -> bool:
        return self.wanted.most > self.held


def demands(realm: Realm, plans: Sequence[Plan]) -> list[Demand]:
    return [demand for demand in (*_resources(realm, plans), *_allowances(realm, plans)) if demand.wanted.most]


def _resources(realm: Realm, plans: Sequence[Plan]) -> Iterator[Demand]:
    costs = [cost_of(realm, plan) for plan in plans]
    yield Demand("RP", sum((cost.success | cost.failure for cost in costs), Span()), realm.kingdom.rp)
    for commodity in Commodity:
        yield _exactly(sum(cost.goods.get(commodity, 0) for cost in costs), commodity.label, held(realm, commodity))


def _allowances(realm: Realm, plans: Sequence[Plan]) -> Iterator[Demand]:
    """A settlement, leader, Commerce step or activity has its own allowance, named only if it is overdrawn."""
    by_step = {step: [plan for plan in plans if plan.activity.step is step and not plan.free] for step in Step}
    pairs = sum(count // 2 for hex_id, count in Counter(it.favored for it in by_step[Step.REGION]).items() if hex_id)
    yield _exactly(len(by_step[Step.REGION]) - pairs, "Region", max(0, region_left(realm)))
    own = [
        _exactly(count, f"Civic in {realm.place(hex_id)}", civic_left(realm, hex_id))
        for hex_id, count in Counter(plan.scene.hex for plan in by_step[Step.CIVIC]).items()
    ]
    own += [
        _exactly(count, f"Leadership for the {role.label}", leadership_left(realm, role))
        for role, count in Counter(plan.scene.leader for plan in by_step[Step.LEADERSHIP]).items()
        if role
    ]
    for key, count in Counter(key for plan in by_step[Step.ARMY] for key in plan.scene.armies).items():
        army = realm.campaign.forces.armies[key]
        own.append(_exactly(count, f"Army for {army.name}", army_activities_left(realm, army)))
    for key, count in Counter(plan.activity.key for plan in plans).items():
        activity = realm.rules.activities[key]
        if (left := attempts_left(realm, activity)) is not None:
            own.append(_exactly(count, activity.name, left))
    slots = Counter(plan.activity.slot or plan.activity.key for plan in by_step[Step.COMMERCE])
    spare = realm.kingdom.turn.extra.get(Step.COMMERCE, 0)
    own.append(_exactly(slots.total(), "Commerce", len(slots) + spare))
    yield from (demand for demand in own if demand.may_fall_short)


def _exactly(wanted: int, what: str, available: int) -> Demand:
    return Demand(what, Span(wanted, wanted), available)
