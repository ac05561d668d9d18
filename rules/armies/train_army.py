"""Train Army, and the tactics with which a new army starts."""

from collections.abc import Iterator

from rules.armies.army_orders import ASK_ARMY, acting_armies, aim_at_army, ordered_army
from rules.armies.changes import change_hp, note_army
from rules.armies.figures import free_slots, strikes_of
from rules.base.refusal import Refusal
from rules.base.wording import listed
from rules.book.armies import Tactic
from rules.book.entry import look_up
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import level_of, tactics_of
from rules.engine.apply_effects import call
from rules.model.armies import Army
from rules.model.decisions import Decision
from rules.model.orders import Order
from rules.model.scenes import OfEntry, Scene
from rules.orders.order import Ask, Plan, procedure

_STARTING, _REPLACED = "starting-tactic", "replaced-tactic"


def bar_to_tactic(realm: Realm, army: Army, tactic: Tactic) -> str:
    """Why the army doesn't qualify for it, whatever its slots."""
    if army.type not in tactic.types:
        return f"{tactic.name} is for {listed(tactic.types, 'or')}, and {army.name} is {army.type}."
    if level_of(realm, army) < tactic.level:
        return f"{tactic.name} needs an army of level {tactic.level}, and {army.name} is level {level_of(realm, army)}."
    if not tactic.repeatable and tactic in tactics_of(realm, army):
        return f"{army.name} already knows {tactic.name}. Choose another tactic."
    return ""


def learn_tactic(game: Game, army: Army, tactic: Tactic, why: str) -> None:
    army.tactics.append(tactic.key)
    note_army(game, army, f"learns {tactic.name}", why)
    if not army.defeated:
        change_hp(game, army, tactic.hp, tactic.name)


def forget_tactic(game: Game, army: Army, key: str, why: str) -> None:
    army.tactics.remove(key)
    note_army(game, army, f"gives up {game.rules.tactics[key].name}", why)
    change_hp(game, army, 0, why)  # its maximum may have fallen


def _open_tactics(realm: Realm, army: Army) -> list[Option]:
    """More HP come first, as they suit any army. More shots come last for one that has no use for them."""
    no_bow = "ranged" not in strikes_of(realm, army)
    found = [it for it in realm.rules.tactics.values() if not it.innate and not bar_to_tactic(realm, army, it)]
    found.sort(key=lambda it: (not it.hp, bool(it.shots) and no_bow, -it.level))
    return [Option(it.key, it.name, it.summary) for it in found]


def _replaceable(army: Army, new: str) -> list[str]:
    return [key for key in dict.fromkeys(army.tactics) if key != new]


def _tactics(realm: Realm, order: Order) -> Iterator[Option]:
    if army := ordered_army(realm, order):
        yield from _open_tactics(realm, army)


@procedure("tactic", ASK_ARMY, Ask("choice", "Which tactic?", _tactics))
def _plan_training(realm: Realm, order: Order, plan: Plan) -> None:
    army, tactic = aim_at_army(realm, order, plan), look_up(order.choice, realm.rules.tactics, "tactic")
    if tactic.innate:
        raise Refusal(f"{tactic.name} is innate, and can't be trained. Choose another tactic.")
    if bar := bar_to_tactic(realm, army, tactic):
        raise Refusal(bar)
    if army.profile and realm.kingdom.level <= army.joined_at:
        raise Refusal(f"{army.name} is a specialized army, and learns nothing new until it has gained a level.")
    if not free_slots(realm, army):
        if not (old := _replaceable(army, tactic.key)):
            raise Refusal(
                f"{army.name} has no free slot, and no tactic that {tactic.name} could replace. Slots come with levels."
            )
        names = listed((realm.rules.tactics[key].name for key in old), "or")
        plan.warnings.append(f"{army.name} has no free slot, so {tactic.name} would replace {names}.")
    plan.dc = realm.rules.warfare.levels.dc_at(tactic.level)
    plan.aim(about=OfEntry(tactic.key))
    plan.target = f"{army.name}, {tactic.name}"


@call("train", "the army learns the tactic")
def _train(game: Game, scene: Scene, _: str) -> None:
    tactic = game.rules.tactics[scene.choice]
    for army in acting_armies(game, scene):
        if free_slots(game, army):
            learn_tactic(game, army, tactic, scene.source)
        else:
            ask(game, Decision(_REPLACED, f"Which tactic does {army.name} give up for {tactic.name}?", scene))


def _army_asked_about(realm: Realm, decision: Decision) -> Army | None:
    return next(iter(acting_armies(realm, decision.scene)), None)


def _tactics_to_give_up(realm: Realm, decision: Decision) -> list[Option]:
    army, tactics = _army_asked_about(realm, decision), realm.rules.tactics
    new = tactics.get(decision.scene.choice)
    if not army or not new or bar_to_tactic(realm, army, new):
        return []
    old = sorted((tactics[key] for key in _replaceable(army, new.key)), key=lambda it: (it.hp, it.level))
    return [Option(it.key, it.name, it.summary) for it in old]


@question(_REPLACED, _tactics_to_give_up)
def _replace_tactic(game: Game, decision: Decision, key: str) -> None:
    scene = decision.scene
    for army in acting_armies(game, scene):
        forget_tactic(game, army, key, scene.source)
        learn_tactic(game, army, game.rules.tactics[scene.choice], scene.source)


def ask_for_starting_tactics(game: Game, army: Army) -> None:
    scene = Scene("A starting tactic", hexes=(army.hex,), armies=(army.key,))
    ask(game, Decision(_STARTING, f"Which tactic does {army.name} start with?", scene))


def _starting_tactics(realm: Realm, decision: Decision) -> list[Option]:
    army = _army_asked_about(realm, decision)
    return _open_tactics(realm, army) if army and free_slots(realm, army) else []


@question(_STARTING, _starting_tactics)
def _take_starting_tactic(game: Game, decision: Decision, key: str) -> None:
    for army in acting_armies(game, decision.scene):
        learn_tactic(game, army, game.rules.tactics[key], "a new army's tactics are free")
        ask_for_starting_tactics(game, army)
