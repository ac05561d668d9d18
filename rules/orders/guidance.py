"""Leading someone through an order one question at a time, asking nothing that has only one answer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from typing import NamedTuple, get_args

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.base.wording import listed
from rules.book.activities import BUILD, Activity
from rules.checks.fortune_effects import open_fortunes
from rules.checks.totals import reckon
from rules.core.actor import Actor
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.model.orders import Blank, Order
from rules.model.scenes import March
from rules.orders.acting_leader import own_able_leaders
from rules.orders.costs import CostRange, cost_of
from rules.orders.legal_options import best_plan, legal_options, next_ask, skill_chance_text, ways_to_fill
from rules.orders.legality import make_plan
from rules.orders.order import Plan, activity_of, asks_of


class OrderQuestion(NamedTuple):
    blank: Blank
    prompt: str


@dataclass(frozen=True)
class Guidance:
    order: Order  # with every blank filled that had only one legal value
    plan: Plan  # the best way to finish it
    needed: OrderQuestion | None = None
    optional: tuple[OrderQuestion, ...] = ()  # offered once nothing is needed
    fortunes: tuple[tuple[str, Plan], ...] = ()  # each usable fortune effect's name, and the plan with it

    @property
    def is_settled(self) -> bool:
        return not (self.needed or self.optional or self.fortunes or self.march)

    @property
    def march(self) -> March | None:
        """An army's route, which is shown before the roll."""
        about = self.plan.scene.about
        return about if isinstance(about, March) and not self.needed else None


def guide(realm: Realm, actor: Actor, order: Order) -> Guidance:
    """What is still to be asked. An order that can't be finished legally is refused."""
    plan = best_plan(realm, actor, order)
    order = replace(order, activity=plan.activity.key)
    while question := _needed(order, plan):
        found = _first_two(realm, actor, order, question.blank)
        if len(found) != 1 or question.blank == "name":  # any name can be typed
            return Guidance(order, plan, question)
        option, plan = found[0]
        order = order.filled(question.blank, option.key)
    optional = tuple(
        OrderQuestion(ask.blank, ask.prompt)
        for ask in asks_of(plan.activity)
        if ask.optional and not ask.typed_only and ask.when(order)
        if len(_first_two(realm, actor, order, ask.blank)) > 1
    )
    if plan.activity.step is Step.LEADERSHIP and len(own_able_leaders(realm, actor, plan.activity)) > 1:
        optional += (OrderQuestion("leader", "Which of your leaders takes it?"),)
    return Guidance(order, plan, None, optional, tuple(_fortunes(realm, plan)))


def require_relevant(realm: Realm, order: Order) -> None:
    """Refuses an option that the activity would ignore, so that nobody thinks it was aimed where they typed."""
    activity = activity_of(realm, order)
    own = list(dict.fromkeys(ask.blank for ask in asks_of(activity)))
    usable = {"skill", "leader", *own}
    if order.favored_land:
        usable.add("hex")
    if stray := [blank for blank in get_args(Blank) if getattr(order, blank) and blank not in usable]:
        takes = f" It takes {listed(own)}." if own else ""
        raise Refusal(f"{activity.name} has no use for {listed(stray, 'or')}, so leave that out.{takes}")


def answers(
    realm: Realm, actor: Actor, order: Order, blank: Blank, wanted: Callable[[Option], bool] = bool
) -> Iterator[Option]:
    """The legal values of a blank, each with its chance and cost."""
    for option, plan in legal_options(realm, actor, order, blank, wanted):
        yield with_prospect(realm, order, blank, option, plan)


def with_prospect(realm: Realm, order: Order, blank: Blank, option: Option, plan: Plan) -> Option:
    if varies_by_choice(plan.activity) and blank != "choice" and not order.choice:
        return option
    outlook = prospect(realm, plan)
    return Option(option.key, option.label, f"{outlook} · {option.hint}" if option.hint else outlook)


def varies_by_choice(activity: Activity) -> bool:
    """One structure's chance and cost say nothing of the others', so none is shown until one is chosen."""
    return activity.key == BUILD


def prospect(realm: Realm, plan: Plan) -> str:
    """`Exploration 65% · 1 RP`. Where a target has yet to be chosen, it names the one that the figures are for."""
    if plan.skills:
        best = reckon(realm, plan.check)
        parts = [f"{best.skill.label} {skill_chance_text(plan, best)}"]
    else:
        parts = ["no roll"]
    cost, example = cost_of(realm, plan), ""
    for ask in plan.undecided:
        if ask.sets_cost:
            cost = reduce(CostRange.either, (cost_of(realm, way) for way in ways_to_fill(realm, plan, ask)), cost)
        elif ask.blank != "name":
            example = plan.target
    if (text := cost.text) and text != example:  # what is sold is both the target and the cost
        parts.append(text)
    if example:
        parts.append(f"e.g. {example}")
    return " · ".join(parts)


def _needed(order: Order, plan: Plan) -> OrderQuestion | None:
    if plan.order.leader and not order.leader:
        return OrderQuestion("leader", "Whose Leadership activity is it?")
    ask = next_ask(plan.activity, order)
    return OrderQuestion(ask.blank, ask.prompt) if ask else None


def _first_two(realm: Realm, actor: Actor, order: Order, blank: Blank) -> list[tuple[Option, Plan]]:
    return list(islice(legal_options(realm, actor, order, blank), 2))


def _fortunes(realm: Realm, plan: Plan) -> Iterator[tuple[str, Plan]]:
    for key, name, _ in () if plan.order.fortune else open_fortunes(realm, plan.check):
        yield name, make_plan(realm, plan.actor, replace(plan.order, fortune=key))
