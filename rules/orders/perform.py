from typing import ClassVar

from rules.base.terms import Degree, Who
from rules.checks.roll import award_fame, roll_check
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.leader_roles import identity, leader_text, own_seat
from rules.engine.apply_effects import apply_effects
from rules.engine.payments import pay_forced, spend, spend_rp
from rules.model.effects import Effects, Pay
from rules.model.orders import Order
from rules.model.report import CheckResult
from rules.model.turn import Attempt
from rules.orders.army_allowance import spend_efficiency
from rules.orders.favored_land import open_favored_hex
from rules.orders.feat_adjustments import after_activity
from rules.orders.legality import make_plan
from rules.orders.order import Plan


class Perform(Action, frozen=True, stored_as="Perform"):
    """Any activity: it is paid for, rolled and applied in one step."""

    who: ClassVar[Who] = Who.PLAYERS
    order: Order

    def apply(self, game: Game) -> None:
        plan = make_plan(game, game.actor, self.order)
        if plan.warnings:
            game.confirm(" ".join(plan.warnings), f"{plan.activity.name} anyway")
        game.report.title = plan.title
        carry_out(game, plan)
        if hex_id := open_favored_hex(game):  # the board has all else that is left
            game.report.footer = f"Favored Land allows 1 more activity in {hex_id}."


def carry_out(game: Game, plan: Plan, supposed: CheckResult | None = None) -> None:
    """Pays, rolls and applies the plan. Advice passes a `supposed` result, to try out one degree with no roll."""
    if game.report.title == plan.title:
        _introduce(game, plan)
    game.carried_out.append(plan.scene)
    _pay(game, plan)
    degree = plan.degree
    unpaid: Effects = ()
    if plan.skills:
        degree, unpaid = _pay_price(game, plan, supposed or roll_check(game, plan.check), stands=bool(supposed))
    game.kingdom.turn.attempts.append(_attempt(game, plan, degree))
    spend_efficiency(game, plan)
    activity, noted = plan.activity, (len(game.report.changes), game.next_decision)
    effects = activity.always + activity.outcomes.at(degree) if plan.outcome is None else plan.outcome
    unrest = game.kingdom.unrest
    apply_effects(game, unpaid + effects, plan.scene)
    after_activity(game, plan, degree, unrest)
    if noted == (len(game.report.changes), game.next_decision):
        game.note("Nothing comes of it")
    if plan.skills:
        award_fame(game, degree)


def _introduce(game: Game, plan: Plan) -> None:
    """For a report that is all about this plan: it names the leader, and its causes needn't name the activity."""
    if plan.scene.leader:
        game.report.leader = leader_text(game, plan.scene.leader)
    game.short_causes |= {_source(plan, degree): "" for degree in Degree}
    game.short_causes |= {plan.activity.name: "", _owed("cost", plan): "cost", _owed("price", plan): "price"}


def _source(plan: Plan, degree: Degree) -> str:
    return f"{plan.activity.name} ({degree.label})"


def _owed(kind: str, plan: Plan) -> str:
    return f"the {kind} of {plan.activity.name}"


def _attempt(game: Game, plan: Plan, degree: Degree) -> Attempt:
    scene, activity = plan.scene, plan.activity
    leader = game.kingdom.leaders.get(scene.leader) if scene.leader else None
    return Attempt(
        activity.key,
        activity.step,
        scene.leader,
        scene.skill,
        degree,
        hex=scene.hex if scene.hexes else "",
        choice=scene.choice,
        free=plan.free,
        favored=plan.favored,
        seat=own_seat(leader) if leader else None,
        character=identity(leader) if leader and own_seat(leader) is None else "",
        armies=scene.armies,
    )


def _pay(game: Game, plan: Plan) -> None:
    why = _owed("cost", plan)
    spend(game, plan.cost, why)
    paid = plan.scene.paid or plan.cost
    if plan.rolled_cost:
        rolled = game.roll(plan.rolled_cost)
        paid = paid | {"rp": paid.get("rp", 0) + min(rolled.total, game.kingdom.rp)}
        with game.following(rolled):
            pay_forced(game, rolled.total, rolled.after(why), plan.scene)
    plan.aim(paid=paid)


def _pay_price(game: Game, plan: Plan, result: CheckResult, *, stands: bool) -> tuple[Degree, Effects]:
    """The final degree, and any forced cost that is still to be met."""
    degree = min(result.degree, plan.best_degree)
    unpaid: Effects = ()
    if degree is not result.degree:
        game.note(f"It counts as a {degree.label}", "this attempt can do no better")
    if price := plan.activity.price_at(degree):
        owed = game.roll(price)
        if stands or owed.total <= game.kingdom.rp:
            with game.following(owed):
                spend_rp(game, owed.total, owed.after(_owed("price", plan)))
        elif plan.activity.price_is_forced:
            what = "It becomes a failure" if degree > Degree.FAILURE else "The price falls due"
            game.note(what, f"{game.kingdom.rp} RP can't pay {owed.total}{owed.in_brackets}")
            degree, unpaid = min(degree, Degree.FAILURE), (Pay(owed.total),)
        else:
            game.note("It becomes a critical failure", f"{game.kingdom.rp} RP can't pay the price{owed.in_brackets}")
            degree = Degree.CRITICAL_FAILURE
    plan.aim(skill=result.skill, source=_source(plan, degree))
    game.report.degree = degree
    return degree, unpaid
