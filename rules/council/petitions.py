"""Activities that wait for the GM, and cost nothing until they are approved."""

from contextlib import suppress
from typing import ClassVar

import msgspec

from rules.base.limits import MAX_PETITIONS
from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Skill, Who
from rules.core.action import Action
from rules.core.actor import Actor
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.council.duplicates import is_same_activity
from rules.model.decisions import Decision
from rules.model.orders import Order
from rules.model.report import Placement
from rules.model.scenes import Request, Scene
from rules.orders.guidance import prospect
from rules.orders.legality import make_plan
from rules.orders.order import Plan
from rules.orders.perform import carry_out

_KIND = "approval"


class Petition(Action, frozen=True, stored_as="Petition"):
    who: ClassVar[Who] = Who.PLAYERS
    order: Order

    def apply(self, game: Game) -> None:
        seek_approval(game, make_plan(game, game.actor, self.order))


def seek_approval(game: Game, plan: Plan) -> None:
    waiting = [decision for decision in game.campaign.decisions if decision.kind == _KIND]
    if any(_asks_for(game, decision, plan) for decision in waiting):
        raise Refusal("That is already waiting for the GM's approval.")
    if len(waiting) >= MAX_PETITIONS:
        raise Refusal("Enough is already waiting for the GM's approval. Ask them to look in `/gm inbox`.")
    if plan.warnings:
        game.confirm(" ".join(plan.warnings), "Ask the GM anyway")
    skill = f" with {match_term(plan.order.skill, Skill).label}" if plan.order.skill and plan.skills else ""
    prompt = " ".join([f"{game.actor.name} asks to take {plan.title}{skill}.", *plan.warnings])
    request = msgspec.json.encode((plan.actor, plan.order)).decode()
    ask(game, Decision(_KIND, prompt, Scene(plan.title, about=Request(request)), Who.GM))
    game.report.title, game.report.placement = plan.title, Placement.BOARD
    game.note("It waits for the GM's approval", f"{game.actor.name} asked, and nothing is spent until then")


def _asks_for(realm: Realm, decision: Decision, plan: Plan) -> bool:
    with suppress(Refusal):
        return is_same_activity(_plan_now(realm, decision), plan)
    return False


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
