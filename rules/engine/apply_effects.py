"""Applies the typed effects of `rules.model.effects`."""

from collections.abc import Callable
from typing import assert_never

from msgspec.structs import replace

from rules.base.limits import MAX_EFFECTS_APPLIED, MAX_QUEUED_EVENTS
from rules.base.terms import Who
from rules.base.wording import capitalised
from rules.core.decisions import Option, ask, question
from rules.core.effect_registry import CALLS, CONDITIONS, CallFunction, NamedCall, NamedCondition, TestFunction
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import effects_for_players, name_for_players
from rules.derived.known_groups import group_name
from rules.engine.effect_text import describe_effects, lock_duration, moment_text
from rules.engine.gains_and_losses import move_track, shift
from rules.engine.held_modifiers import add_modifier
from rules.engine.payments import held, pay_forced
from rules.engine.tracks import endure_anarchy
from rules.model import effects as do
from rules.model.decisions import Decision
from rules.model.effects import Effect, Effects
from rules.model.events import QueuedEvent
from rules.model.scenes import Scene
from rules.model.turn import Delayed, DueAt, Lock


def call(
    name: str, text: str, *, offers_a_price: bool = False, refunds: bool = False
) -> Callable[[CallFunction], CallFunction]:
    return lambda function: CALLS.add(name, NamedCall(function, text, offers_a_price, refunds)).run


def condition(name: str, text: str) -> Callable[[TestFunction], TestFunction]:
    return lambda function: CONDITIONS.add(name, NamedCondition(function, text)).holds


def holds(realm: Realm, test: str, scene: Scene) -> bool:
    name, _, argument = test.partition(":")
    return CONDITIONS[name].holds(realm, scene, argument)


def apply_effects(game: Game, effects: Effects, scene: Scene) -> None:
    for effect in effects:
        game.effects_met += 1
        if game.effects_met <= MAX_EFFECTS_APPLIED:
            _apply(game, effect, scene)
        elif game.effects_met == MAX_EFFECTS_APPLIED + 1:
            game.note("Further effects are passed over", f"one action applies {MAX_EFFECTS_APPLIED:,} at most")


def apply_delayed(game: Game, moment: DueAt) -> None:
    waiting = game.kingdom.delayed
    due = [delayed for delayed in waiting if delayed.moment == moment and delayed.turn <= game.turn]
    waiting[:] = [delayed for delayed in waiting if delayed.moment != moment or delayed.turn > game.turn]
    for delayed in due:
        apply_effects(game, delayed.effects, delayed.scene)


def ask_the_gm(game: Game, text: str, scene: Scene) -> None:
    ask(game, Decision("for-the-gm", f"{scene.source}: {text}", scene, Who.GM, lasting=True))


def queue_event(game: Game, queued: QueuedEvent, why: str) -> None:
    event, waiting = game.rules.events.get(queued.event), game.kingdom.events.queued
    name = name_for_players(game.campaign, event) if event else queued.event
    if len(waiting) >= MAX_QUEUED_EVENTS:
        game.note(f"There is no room for {name}", f"{MAX_QUEUED_EVENTS} events are queued, which is the most")
    else:
        waiting.append(queued)
        game.note(f"The coming Event phase brings {name}", why)


def _apply(game: Game, effect: Effect, scene: Scene) -> None:  # noqa: C901 (one flat case for each effect)
    match effect:
        case do.Gain() | do.Lose():
            shift(game, effect, scene)
        case do.Pay():
            rolled = game.roll(effect.amount, scene.count)
            with game.following(rolled):
                pay_forced(game, rolled.total, rolled.after(scene.source), scene)
        case do.Refund():
            _refund(game, effect, scene)
        case do.AddModifier():
            to = tuple(_filled_in(way, scene) for way in effect.to)
            add_modifier(
                game, effect.type, effect.value, to, effect.lasts, scene.source, once=effect.once, turns=effect.turns
            )
        case do.AddLock():
            _lock(game, effect, scene)
        case do.Choose():
            ask(game, Decision("choose", f"{scene.source}. Choose one.", scene, effect.who, effect=effect))
        case do.If():
            apply_effects(game, effect.then if holds(game, effect.test, scene) else effect.otherwise, scene)
        case do.Later():
            _delay(game, effect, scene)
        case do.Flat():
            _roll_flat_check(game, effect, scene)
        case do.QueueEvent():
            queue_event(game, QueuedEvent(effect.name, scene.hexes), scene.source)
        case do.Extra():
            extra = game.kingdom.turn.extra
            extra[effect.step] = extra.get(effect.step, 0) + 1
            game.note(f"One more {effect.step.label} activity this turn", scene.source)
        case do.Call():
            CALLS[effect.name].run(game, scene, effect.argument)
        case do.AskGM():
            ask_the_gm(game, effect.text, scene)
        case _:
            assert_never(effect)


def _scene_field(scene: Scene, name: str) -> str:
    return "" if name == "hex" and not scene.hexes else str(getattr(scene, name) or "")


def _filled_in(way: str, scene: Scene) -> str:
    """`{skill}` is itself a tag; the others become `leader:ruler`, `group:3` and so on."""
    for name in ("leader", "group", "event", "choice", "hex"):
        way = way.replace(f"{{{name}}}", f"{name}:{_scene_field(scene, name)}")
    return way.replace("{skill}", _scene_field(scene, "skill"))


def _refund(game: Game, effect: do.Refund, scene: Scene) -> None:
    for resource, paid in scene.paid.items():
        if (resource == "rp") == (effect.of == "rp") and paid > 1:
            move_track(game, resource, paid // 2, "half of the cost comes back")


def _roll_flat_check(game: Game, effect: do.Flat, scene: Scene) -> None:
    passed, failed = ("Something comes of it" if it else "Nothing comes of it" for it in (effect.passed, effect.failed))
    has_passed = game.flat_check(effect.dc, scene.source, passed=passed, failed=failed)
    apply_effects(game, effect.passed if has_passed else effect.failed, scene)


def _lock(game: Game, effect: do.AddLock, scene: Scene) -> None:
    last_turn = None if effect.turns is None else game.turn + effect.turns
    only = _scene_field(scene, effect.only) if effect.only else ""
    lock = Lock(scene.activity, last_turn, scene.source, only, next(iter(scene.armies), ""))
    game.kingdom.locks.append(lock)
    name = game.rules.activities[scene.activity].name
    target = {"choice": only.replace("-", " ").title(), "group": group_name(game, only)}.get(
        effect.only or "", f"this {effect.only}"
    )
    game.note(f"{name} is barred {lock_duration(lock)}", f"for {target} only" if only else scene.source)


def _delay(game: Game, effect: do.Later, scene: Scene) -> None:
    moments: dict[do.Moment, tuple[DueAt, int]] = {
        "next-turn-start": ("turn-start", 1),
        "event-phase": ("event-phase", 0),
        "turn-end": ("turn-end", 0),
        "next-turn-end": ("turn-end", 1),
    }
    moment, wait = moments[effect.when]
    for repeat in range(effect.times):
        game.kingdom.delayed.append(Delayed(moment, game.turn + wait + repeat, effect.effects, scene))
    when = moment_text(effect)
    game.note(capitalised(when), describe_effects(game, effects_for_players(game.campaign, effect.effects)))


def _choice_of(decision: Decision) -> do.Choose:
    assert isinstance(decision.effect, do.Choose)
    return decision.effect


def _consequence(realm: Realm, branch: do.Branch) -> str:
    text = describe_effects(realm, branch.effects)
    return "" if branch.label.casefold().endswith(text.casefold()) else text


def _branches(realm: Realm, decision: Decision) -> list[Option]:
    return [
        Option(str(index), branch.label, _consequence(realm, branch))
        for index, branch in enumerate(_choice_of(decision).options)
        if str(index) not in decision.taken and (not branch.needs or holds(realm, branch.needs, decision.scene))
    ]


@question("choose", _branches)
def _take_branch(game: Game, decision: Decision, key: str) -> None:
    choice, taken = _choice_of(decision), (*decision.taken, key)
    unrest = game.kingdom.unrest
    apply_effects(game, choice.options[int(key)].effects, decision.scene)
    if decision.scene.activity and decision.number:  # an unnumbered choice was automatic, and its activity does this
        endure_anarchy(game, unrest)
    if len(taken) < choice.picks:
        ask(game, replace(decision, taken=taken, prompt=f"{decision.scene.source}. Choose another."))


@question("for-the-gm", lambda realm, decision: [Option("done", "Done")], always_ask=True)
def _mark_done(game: Game, decision: Decision, key: str) -> None:
    game.note("Settled", decision.prompt, secret=True)


@condition("repeated", "it was attempted last turn too")
def _was_attempted_last_turn(realm: Realm, scene: Scene, _: str) -> bool:
    return any(attempt.activity == scene.activity for attempt in realm.kingdom.turn.previous)


@condition("empty", "the kingdom has no {}")
def _is_empty(realm: Realm, scene: Scene, track: str) -> bool:
    return not (realm.kingdom.fame if track == "fame" else held(realm, track))


@condition("choice", "{} was chosen")
def _was_chosen(realm: Realm, scene: Scene, choice: str) -> bool:
    return scene.choice == choice
