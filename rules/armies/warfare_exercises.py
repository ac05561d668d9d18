"""Warfare Exercises, an optional Leadership activity that helps the turn's Army activities."""

from rules.base.refusal import Refusal
from rules.base.terms import Degree, Step
from rules.book.entry import figure_at
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import NO_ARMY, own_armies
from rules.engine.apply_effects import call
from rules.engine.held_modifiers import hold_modifier
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.order import Plan, procedure

_BONUS = {1: 1, 9: 2, 15: 3}  # from each level


@procedure("drill")
def _plan_drill(realm: Realm, order: Order, plan: Plan) -> None:
    if not own_armies(realm):
        raise Refusal(NO_ARMY)


@call("drill-bonus", "the bonus on {} Army activity this turn")
def _give_bonus(game: Game, scene: Scene, which: str) -> None:
    bonus = figure_at(_BONUS, game.kingdom.level, 0)
    _hold(game, scene, ModifierType.CIRCUMSTANCE, bonus, once=which != "each")


@call("drill-safety", "this turn's next critical failure at one is a failure")
def _give_safety(game: Game, scene: Scene, _: str) -> None:
    _hold(game, scene, ModifierType.DEGREE, 1, only_at=Degree.CRITICAL_FAILURE)


@call("drill-mishap", "this turn's next failure at an Army activity is a critical failure")
def _give_mishap(game: Game, scene: Scene, _: str) -> None:
    _hold(game, scene, ModifierType.DEGREE, -1, only_at=Degree.FAILURE)


def _hold(
    game: Game, scene: Scene, kind: ModifierType, value: int, *, once: bool = True, only_at: Degree | None = None
) -> None:
    hold_modifier(game, Modifier(kind, value, scene.source, (Step.ARMY,), 0, game.turn, once, only_at=only_at))
