"""Choices that come before an event's check, or in place of it."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.base.wording import counted
from rules.core.actor import Actor
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.known_groups import known_groups
from rules.derived.running_events import entry_of, event_title
from rules.engine.gains_and_losses import move_track
from rules.events.named_effects import make_harder
from rules.events.under_way import earn_event_xp, forget_event, scene_of
from rules.model.event_subjects import Demand
from rules.model.events import RunningEvent
from rules.model.orders import Order
from rules.orders.guidance import prospect
from rules.orders.legality import free_plan
from rules.orders.order import Plan
from rules.orders.perform import carry_out

LARGEST_GIFT = 4
ENVOY = "send-diplomatic-envoy"
_PLEDGED_ACTIVITY = {"build": "build-structure", "demolish": "demolish"}


@dataclass(frozen=True)
class Approach:
    text: str  # for the rule look-up
    options: Callable[[Realm, RunningEvent], list[Option]]
    take: Callable[[Game, RunningEvent, str], None]
    is_rolled: Callable[[Realm, RunningEvent], bool] = lambda realm, running: True
    then_rolls: bool = False  # the check follows the choice


def _has_relations(realm: Realm, running: RunningEvent) -> bool:
    group = known_groups(realm).get(scene_of(realm, running).group)
    return group is not None and group.relations


def _envoy_plan(realm: Realm, actor: Actor, running: RunningEvent) -> Plan:
    return free_plan(realm, actor, Order(ENVOY, group=scene_of(realm, running).group))


def _envoy_options(realm: Realm, running: RunningEvent) -> list[Option]:
    if _has_relations(realm, running):
        return []
    try:
        plan = _envoy_plan(realm, Actor("", gm=True), running)
    except Refusal as barred:
        return [Option("pass", "Let it pass", str(barred))]
    return [Option("pass", "Let it pass"), Option("envoy", "Send an envoy", prospect(realm, plan))]


def _answer_overture(game: Game, running: RunningEvent, key: str) -> None:
    if key == "envoy":
        carry_out(game, _envoy_plan(game, game.actor, running))
    earn_event_xp(game, running)
    forget_event(game, running)


def _gift_options(realm: Realm, running: RunningEvent) -> list[Option]:
    gifts = () if running.gift else range(1, LARGEST_GIFT + 1)
    return [
        Option(str(dice), f"Gift: {counted(dice, 'Resource Die', 'Resource Dice')}", f"{dice} fewer next turn")
        for dice in gifts
    ]


def _bring_gift(game: Game, running: RunningEvent, dice: str) -> None:
    running.gift = int(dice)
    move_track(game, "dice", -running.gift, "the gift")


def _refusal_options(realm: Realm, running: RunningEvent) -> list[Option]:
    return [Option("refuse", "Turn them away", "no XP, and the next is harder")] if running.last is None else []


def _turn_away(game: Game, running: RunningEvent, _: str) -> None:
    make_harder(game, scene_of(game, running, "this one was turned away"), "1")
    forget_event(game, running)


def _pledge_options(realm: Realm, running: RunningEvent) -> list[Option]:
    hint = "no check while each turn's Civic activity there goes to the job"
    return [] if running.pledge else [Option("pledge", "Pledge to do it", hint)]


def _pledge(game: Game, running: RunningEvent, _: str) -> None:
    running.pledge, running.faced_in = "kept", game.turn
    game.note(f"Pledged: {running.about}", "no check, as long as each turn's Civic activity there goes to the job")
    earn_event_xp(game, running)


def review_pledges(game: Game) -> None:
    for running in game.kingdom.events.running:
        if running.pledge == "kept" and running.faced_in != game.turn and isinstance(demand := running.subject, Demand):
            civic = (past for past in game.kingdom.turn.attempts if past.step is Step.CIVIC and past.hex == running.hex)
            if {(past.activity, past.choice) for past in civic} == {(_PLEDGED_ACTIVITY[demand.job], demand.structure)}:
                game.note(f"{entry_of(game, running).named_with('waits')}", "the pledge is being kept")
            else:
                running.pledge = "broken"
                game.note("The pledge is broken", f"{event_title(game, running)} didn't get this turn's Civic activity")


APPROACHES = {
    "envoy": Approach(
        "With no diplomatic relations there is no check. The kingdom may Send Diplomatic Envoy at once instead.",
        _envoy_options,
        _answer_overture,
        _has_relations,
    ),
    "gift": Approach(
        f"First choose a gift of up to {LARGEST_GIFT} of next turn's Resource Dice.",
        _gift_options,
        _bring_gift,
        then_rolls=True,
    ),
    "refuse": Approach(
        "The players may turn them away: no check and no XP, and the next one is 1 level harder.",
        _refusal_options,
        _turn_away,
    ),
    "pledge": Approach(
        "The players may pledge the settlement's Civic activities to the job. There is no check while they keep to it.",
        _pledge_options,
        _pledge,
    ),
}
