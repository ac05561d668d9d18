"""What events do to the turns around them: dice, Consumption, item bonuses and building."""

from collections.abc import Iterator
from typing import Any

from rules.base.terms import Step
from rules.base.wording import signed
from rules.book.structures import Structure
from rules.checks.check import SOURCES, Check
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.settlement_figures import count_working, structure_of, working_structures
from rules.engine.apply_effects import call
from rules.engine.gains_and_losses import move_track
from rules.events.named_effects import event_call
from rules.events.under_way import event_title, running_of_kind
from rules.model.decisions import Decision
from rules.model.event_subjects import LocalLot
from rules.model.events import Aftermath, RunningEvent
from rules.model.modifiers import Modifier, ModifierType
from rules.model.scenes import Scene
from rules.model.settlements import Settlement
from rules.settlements.build_options import FREE_BUILDS
from rules.settlements.item_bonuses import DOUBLED
from rules.settlements.new_structures import BUILT
from rules.settlements.site_rules import BLOCKED_LOTS
from rules.upkeep.consumption import CONSUMPTION, CONSUMPTION_CUTS
from rules.upkeep.resources import DICE_CUTS
from rules.upkeep.sums import Parts

PLAGUE, SQUATTERS = "plague", "squatters"
PLAGUE_PENALTY = -2
PATRONS_BUILD = ("monument", "park")


def _leave(game: Game, kind: Any, scene: Scene, what: str, **fields: Any) -> None:  # noqa: ANN401
    game.kingdom.events.aftermath.append(Aftermath(kind, game.turn + 1, scene.source, **fields))
    game.note(f"{what} in turn {game.turn + 1}", scene.source)


def _left(realm: Realm, kind: str, turn: int, hex_id: str = "") -> list[Aftermath]:
    aftermath = realm.kingdom.events.aftermath if realm.founded else []
    return [left for left in aftermath if (left.kind, left.turn, left.hex) == (kind, turn, hex_id)]


def clear_aftermath(game: Game) -> None:
    events = game.kingdom.events
    events.aftermath = [left for left in events.aftermath if left.turn > game.turn]


@call("plunder-dice", "next turn's Resource Dice are halved, and fall by at least {}")
def _plunder(game: Game, scene: Scene, least: str) -> None:
    _leave(game, "plunder", scene, f"Half the Resource Dice, and at least {least}, are lost", amount=int(least))


@DICE_CUTS.add("plunder")
def _plundered(realm: Realm, turn: int, count: int) -> Parts:
    cuts = _left(realm, "plunder", turn)[:1]
    return [(max(0, min(count // 2, count - cut.amount)) - count, cut.source) for cut in cuts]


@call("feast", "the next Upkeep pays no Consumption")
def _feast(game: Game, scene: Scene, _: str) -> None:
    _leave(game, "feast", scene, "No Consumption to pay")


@CONSUMPTION_CUTS.add("feast")
def _feasted(realm: Realm, turn: int, count: int) -> Parts:
    return [(-count, feast.source) for feast in _left(realm, "feast", turn)[:1]]


@call("feed-every-settlement", "next turn's Consumption rises by 1 for each settlement")
def _feed_every_settlement(game: Game, scene: Scene, _: str) -> None:
    move_track(game, "consumption", len(game.own_settlements()), f"{scene.source}, 1 for each settlement")


@event_call("extra-mouths", "Consumption is 1 higher until it ends")
def _extra_mouths(game: Game, running: RunningEvent, _: str) -> None:
    if not running.mouths:
        running.mouths = 1
        game.note(f"Consumption {signed(running.mouths)} while they stay", event_title(game, running))


@CONSUMPTION.add(SQUATTERS)
def _squatters_eat(realm: Realm, turn: int) -> Parts:
    return [(camp.mouths, event_title(realm, camp)) for camp in running_of_kind(realm, SQUATTERS) if camp.mouths]


@BLOCKED_LOTS.add(SQUATTERS)
def _squatted(realm: Realm, settlement: Settlement) -> dict[str, str]:
    camps = (camp.subject for camp in running_of_kind(realm, SQUATTERS) if camp.hex == settlement.hex)
    return {camp.lot: "squatters hold it" for camp in camps if isinstance(camp, LocalLot)}


@SOURCES.add(PLAGUE)
def _plague_slows_building(realm: Realm, check: Check) -> Iterator[Modifier]:
    for plague in running_of_kind(realm, PLAGUE) if Step.CIVIC in check.tags else ():
        if plague.hex in check.hexes and not count_working(realm, realm.settlements[plague.hex], "sewer-system"):
            yield Modifier(ModifierType.STATUS, PLAGUE_PENALTY, "Plague")


@call("double-all-bonuses", "next turn, every item bonus of the settlement's structures doubles, past its maximum")
def _double_all(game: Game, scene: Scene, _: str) -> None:
    _leave(game, "boom", scene, f"Item bonuses in {game.settlements[scene.hex].name} double", hex=scene.hex)


@call("double-one-bonus", "next turn, the item bonus of one structure there doubles, past the settlement's maximum")
def _double_one(game: Game, scene: Scene, _: str) -> None:
    ask(game, Decision("booming-structure", f"{scene.source}. Whose item bonus doubles next turn?", scene))


def _boomers(realm: Realm, decision: Decision) -> list[Option]:
    settlement = realm.settlements.get(decision.scene.hex)
    kinds = {kind.key: kind for kind in working_structures(realm, settlement) if kind.item_bonus} if settlement else {}
    best_first = sorted(kinds.values(), key=lambda kind: -kind.item_bonus)
    return [Option(kind.key, kind.name, f"+{kind.item_bonus} becomes +{2 * kind.item_bonus}") for kind in best_first]


@question("booming-structure", _boomers)
def _boom(game: Game, decision: Decision, key: str) -> None:
    what = f"The item bonus of the {structure_of(game, key).name} doubles"
    _leave(game, "boom", decision.scene, what, hex=decision.scene.hex, structure=key)


@DOUBLED.add("boomtown")
def _doubled(realm: Realm) -> Iterator[tuple[str, str]]:
    aftermath = realm.kingdom.events.aftermath if realm.founded else []
    for hex_id in {left.hex for left in aftermath} & realm.settlements.keys():
        keys = [boom.structure for boom in _left(realm, "boom", realm.turn, hex_id)]
        if not all(keys):
            keys = [structure.key for structure in working_structures(realm, realm.settlements[hex_id])]
        yield from ((hex_id, key) for key in keys)


@call("fund-monument-or-park", "next turn, a Monument or a Park built there costs nothing and needs no roll")
def _fund(game: Game, scene: Scene, _: str) -> None:
    what = f"{game.settlements[scene.hex].name} can build a Monument or a Park free"
    _leave(game, "patronage", scene, what, hex=scene.hex)


@FREE_BUILDS.add("patronage")
def _patron(realm: Realm, settlement: Settlement, structure: Structure) -> str:
    patrons = _left(realm, "patronage", realm.turn, settlement.hex) if structure.key in PATRONS_BUILD else []
    return patrons[0].source if patrons else ""


@BUILT.add("patronage")
def _patron_has_paid(game: Game, settlement: Settlement, structure: Structure, lots: tuple[str, ...]) -> None:
    if _patron(game, settlement, structure):
        game.kingdom.events.aftermath.remove(_left(game, "patronage", game.turn, settlement.hex)[0])
