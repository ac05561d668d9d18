"""Paying for things, by choice or by force."""

from collections.abc import Mapping

from rules.advancement.milestones import earn_milestone
from rules.game import Game
from rules.model.effects import Gain, Scene
from rules.realm import Realm
from rules.refusal import Refusal
from rules.shifts import shift
from rules.terms import Commodity
from rules.tracks import change_commodity, change_rp
from rules.wording import listed

Cost = Mapping[str, int]  # by "rp" or a Commodity
BIG_SPEND = 100


def held(realm: Realm, resource: str) -> int:
    return realm.kingdom.rp if resource == "rp" else realm.kingdom.commodities[Commodity(resource)]


def cost_text(cost: Cost) -> str:
    return listed(f"{amount} {'RP' if name == 'rp' else name.capitalize()}" for name, amount in cost.items() if amount)


def can_afford(realm: Realm, cost: Cost) -> bool:
    return all(held(realm, name) >= amount for name, amount in cost.items())


def require_funds(realm: Realm, cost: Cost, purchase: str) -> None:
    if not can_afford(realm, cost):
        short = {name: max(0, amount - held(realm, name)) for name, amount in cost.items()}
        raise Refusal(
            f"{purchase} costs {cost_text(cost)}, and the kingdom is {cost_text(short)} short. "
            "Each turn's Upkeep brings more."
        )


def spend(game: Game, cost: Cost, why: str) -> None:
    for name, amount in cost.items():
        if amount and name == "rp":
            spend_rp(game, amount, why)
        elif amount:
            change_commodity(game, Commodity(name), -amount, why)


def spend_rp(game: Game, amount: int, why: str) -> None:
    turn = game.kingdom.turn
    turn.rp_spent += min(amount, game.kingdom.rp)
    change_rp(game, -amount, why)
    if turn.rp_spent >= BIG_SPEND:
        earn_milestone(game, "big-spender")


def pay_forced(game: Game, amount: int, why: str, scene: Scene) -> None:
    """A cost that can't be declined. Falling short, by however much, adds 1 to a Ruin."""
    short = amount > game.kingdom.rp
    spend_rp(game, amount, f"{why}; the treasury falls short" if short else why)
    if short:
        shift(game, Gain("any-ruin"), Scene(f"{scene.source} went unpaid"))
