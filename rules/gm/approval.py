"""Approval mode: a player's chosen activities wait for the GM, and cost nothing until they are approved."""

from collections.abc import Iterator, Set
from typing import ClassVar

import msgspec

from rules.base.limits import MAX_PETITIONS
from rules.base.refusal import Refusal
from rules.base.terms import Step, Who
from rules.book.activities import Activity
from rules.core.action import Action
from rules.core.actor import Actor
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.model.decisions import Decision
from rules.model.scenes import Request, Scene
from rules.orders.guidance import prospect
from rules.orders.legality import make_plan
from rules.orders.order import Order, Plan, activity_of
from rules.orders.perform import Perform, carry_out

EVERYTHING = "all"
_KIND = "approval"


def approvable(realm: Realm) -> Iterator[Option]:
    yield Option(EVERYTHING, "All activities")
    yield from (Option(step, f"All {step.label} activities") for step in Step)
    yield from (Option(key, activity.name) for key, activity in realm.rules.activities.items())


def held_for_approval(realm: Realm, actor: Actor, action: Action, chosen: Set[str]) -> Action:
    """The action itself or, if it needs the GM's approval, a `Petition` for it."""
    if not isinstance(action, Perform):
        return action
    activity = activity_of(realm, action.order)
    return Petition(action.order) if needs_approval(actor, activity, chosen) else action


def needs_approval(actor: Actor, activity: Activity, chosen: Set[str]) -> bool:
    return not (actor.gm or chosen.isdisjoint((EVERYTHING, activity.step, activity.key)))


class Petition(Action, frozen=True, stored_as="Petition"):
    who: ClassVar[Who] = Who.PLAYERS
    order: Order

    def apply(self, game: Game) -> None:
        plan = make_plan(game, game.actor, self.order)
        prompt = " ".join([f"{game.actor.name} asks to take {plan.title}.", *plan.warnings])
        waiting = [decision.prompt for decision in game.campaign.decisions if decision.kind == _KIND]
        if prompt in waiting or len(waiting) >= MAX_PETITIONS:
            raise Refusal(f"{'That is' if prompt in waiting else 'Enough is'} already waiting for the GM's approval.")
        if plan.warnings:
            game.confirm(" ".join(plan.warnings), "Ask the GM anyway")
        request = msgspec.json.encode((game.actor, plan.order)).decode()
        ask(game, Decision(_KIND, prompt, Scene(plan.title, about=Request(request)), Who.GM))
        game.report.title = plan.title
        game.note("It waits for the GM's approval", f"{game.actor.name} asked, and nothing is spent until then")


def _plan_now(realm: Realm, decision: Decision) -> Plan:
    actor, order = msgspec.json.decode(decision.scene.the(Request).json, type=tuple[Actor, Order])
    return make_plan(realm, actor, order)


def _verdicts(realm: Realm, decision: Decision) -> list[Option]:
    try:
        plan = _plan_now(realm, decision)
    except Refusal:
        return [Option("decline", "Decline: it is no longer legal")]
    return [Option("decline", "Decline"), Option("approve", "Approve and roll", prospect(realm, plan))]


@question(_KIND, _verdicts, always_ask=True)
def _rule_on(game: Game, decision: Decision, key: str) -> None:
    if key == "decline":
        game.note(f"Not approved, {decision.scene.source}")
        return
    plan = _plan_now(game, decision)
    game.report.title = plan.title
    game.note("Approved", f"{plan.actor.name} asked")
    carry_out(game, plan)
