"""Paying for things, by choice or by force."""

from collections.abc import Mapping

from rules.base.dice import Why
from rules.base.refusal import Refusal
from rules.base.terms import Commodity, Degree
from rules.base.wording import listed
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine.gains_and_losses import move_track, shift
from rules.engine.milestones import earn_milestone
from rules.engine.once_a_turn import use_if_ready
from rules.engine.tracks import change_commodity, change_rp
from rules.model.decisions import Decision
from rules.model.effects import Gain
from rules.model.scenes import Scene

Cost = Mapping[str, int]  # by "rp" or a Commodity
BIG_SPEND = 100
LIQUIDATION_DICE = 4
_UNPAID = Gain("any-ruin")


def held(realm: Realm, resource: str) -> int:
    return realm.kingdom.rp if resource == "rp" else realm.kingdom.commodities[Commodity(resource)]


def cost_text(cost: Cost) -> str:
    return listed(cost_parts(cost))


def cost_parts(cost: Cost) -> list[str]:
    return [f"{count} {'RP' if name == 'rp' else name.capitalize()}" for name, count in cost.items() if count]


def can_afford(realm: Realm, cost: Cost) -> bool:
    return all(held(realm, name) >= amount for name, amount in cost.items())


def require_funds(realm: Realm, cost: Cost, purchase: str) -> None:
    if not can_afford(realm, cost):
        short = {name: max(0, amount - held(realm, name)) for name, amount in cost.items()}
        lacks_goods = any(amount for name, amount in short.items() if name != "rp")
        way = "`/rules commodities` says how to get more." if lacks_goods else "Each turn's Upkeep brings more."
        raise Refusal(f"{purchase} costs {cost_text(cost)}, and the kingdom is {cost_text(short)} short. {way}")


def spend(game: Game, cost: Cost, why: str) -> None:
    for name, amount in cost.items():
        if amount and name == "rp":
            spend_rp(game, amount, why)
        elif amount:
            change_commodity(game, Commodity(name), -amount, why)


def spend_rp(game: Game, amount: int, why: Why, aside: str = "") -> None:
    turn = game.kingdom.turn
    turn.rp_spent += min(amount, game.kingdom.rp)
    change_rp(game, -amount, why, aside)
    if turn.rp_spent >= BIG_SPEND:
        earn_milestone(game, "big-spender")


def pay_forced(game: Game, amount: int, why: Why, scene: Scene) -> None:
    """A cost that can't be declined. Falling short, by however much, adds 1 to a Ruin."""
    before = game.kingdom.rp
    short = amount > before
    spend_rp(game, amount, why, "the treasury falls short" if short else "")
    if amount and amount >= before and _is_a_setback(game, scene) and use_if_ready(game, "liquidate-resources"):
        prompt = f"{scene.source} empties the treasury. Liquidate Resources?"
        ask(game, Decision("liquidate", prompt, Scene(scene.source), amount=before, effect=_UNPAID if short else None))
    elif short:
        _go_unpaid(game, scene)


def _go_unpaid(game: Game, scene: Scene) -> None:
    shift(game, _UNPAID, Scene(f"{scene.source} went unpaid"))


def _is_a_setback(realm: Realm, scene: Scene) -> bool:
    """Whether a cost comes from an event or a failed check, rather than from starting an activity."""
    if not scene.activity:
        return bool(scene.event)
    attempts = realm.kingdom.turn.attempts
    degrees = [it.degree for it in attempts if (it.activity, it.leader) == (scene.activity, scene.leader)]
    return bool(scene.skill and degrees) and degrees[-1] in (Degree.FAILURE, Degree.CRITICAL_FAILURE)


def _liquidation_options(realm: Realm, decision: Decision) -> list[Option]:
    return [
        Option("no", "Take 1 Ruin" if decision.effect else "Leave it empty"),
        Option("yes", "Liquidate", f"the cost counts as paid; {LIQUIDATION_DICE} fewer Resource Dice next turn"),
    ]


@question("liquidate", _liquidation_options)
def _liquidate(game: Game, decision: Decision, key: str) -> None:
    if key == "yes":
        if decision.amount:
            change_rp(game, 1, "Liquidate Resources")
        move_track(game, "dice", -LIQUIDATION_DICE, "Liquidate Resources")
    elif decision.effect:
        _go_unpaid(game, decision.scene)
