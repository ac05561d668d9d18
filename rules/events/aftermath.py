"""What events leave for the turns ahead. Upkeep, checks and building read it with `aftermath_of`."""

from typing import Any

from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.running_events import event_title
from rules.derived.settlement_figures import structure_of, working_structures
from rules.engine.apply_effects import call
from rules.engine.gains_and_losses import move_track
from rules.events.named_effects import event_call
from rules.model.decisions import Decision
from rules.model.events import Aftermath, RunningEvent
from rules.model.scenes import Scene


def _leave(game: Game, kind: Any, scene: Scene, what: str, **fields: Any) -> None:  # noqa: ANN401
    game.kingdom.events.aftermath.append(Aftermath(kind, game.turn + 1, scene.source, **fields))
    game.note(f"{what} in turn {game.turn + 1}", scene.source)


def clear_aftermath(game: Game) -> None:
    events = game.kingdom.events
    events.aftermath = [left for left in events.aftermath if left.turn > game.turn]


@call("plunder-dice", "next turn's Resource Dice are halved, and fall by at least {}")
def _plunder(game: Game, scene: Scene, least: str) -> None:
    _leave(game, "plunder", scene, f"Half the Resource Dice, and at least {least}, are lost", amount=int(least))


@call("feast", "the next Upkeep pays no Consumption")
def _feast(game: Game, scene: Scene, _: str) -> None:
    _leave(game, "feast", scene, "No Consumption to pay")


@call("feed-every-settlement", "next turn's Consumption rises by 1 for each settlement")
def _feed_every_settlement(game: Game, scene: Scene, _: str) -> None:
    move_track(game, "consumption", len(game.own_settlements()), f"{scene.source}, 1 for each settlement")


@event_call("extra-mouths", "Consumption is 1 higher until it ends")
def _extra_mouths(game: Game, running: RunningEvent, _: str) -> None:
    if not running.mouths:
        running.mouths = 1
        game.note("Consumption +1 while they stay", event_title(game, running))


@call("double-all-bonuses", "next turn, every item bonus of the settlement's structures doubles, past its maximum")
def _double_all(game: Game, scene: Scene, _: str) -> None:
    _leave(game, "boom", scene, f"Item bonuses in {game.settlements[scene.hex].name} double", hex=scene.hex)


@call("double-one-bonus", "next turn, the item bonus of one structure there doubles, past the settlement's maximum")
def _double_one(game: Game, scene: Scene, _: str) -> None:
    ask(game, Decision("booming-structure", f"{scene.source}. Whose item bonus doubles next turn?", scene))


def _structures_with_bonuses(realm: Realm, decision: Decision) -> list[Option]:
    settlement = realm.settlements.get(decision.scene.hex)
    kinds = {kind.key: kind for kind in working_structures(realm, settlement) if kind.item_bonus} if settlement else {}
    best_first = sorted(kinds.values(), key=lambda kind: -kind.item_bonus)
    return [Option(kind.key, kind.name, f"+{kind.item_bonus} becomes +{2 * kind.item_bonus}") for kind in best_first]


@question("booming-structure", _structures_with_bonuses)
def _boom(game: Game, decision: Decision, key: str) -> None:
    what = f"The item bonus of the {structure_of(game, key).name} doubles"
    _leave(game, "boom", decision.scene, what, hex=decision.scene.hex, structure=key)


@call("fund-monument-or-park", "next turn, a Monument or a Park built there costs nothing and needs no roll")
def _fund(game: Game, scene: Scene, _: str) -> None:
    what = f"{game.settlements[scene.hex].name} can build a Monument or a Park free"
    _leave(game, "patronage", scene, what, hex=scene.hex)
