"""Named effects and conditions on the course of an event: stages, secrets, spreading, repeats and endings."""

from collections.abc import Callable
from functools import wraps

from rules.base.terms import Degree
from rules.base.wording import signed
from rules.core.decisions import Option, ask, question
from rules.core.effect_registry import CallFunction
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import name_for_players
from rules.derived.blocks_and_lots import grid_of, place_in_grid
from rules.derived.running_events import entry_of, event_title, running_event, running_of_kind
from rules.engine.apply_effects import call, condition, queue_event
from rules.engine.payments import spend_rp
from rules.events.arrival import (
    begin_event,
    can_happen,
    has_room_for_another,
    open_places,
    pick_place,
    set_subject,
    tell_the_gm,
)
from rules.events.subjects import SUBJECTS, Candidate
from rules.events.under_way import earn_event_xp, end_event, event_option
from rules.model.decisions import Decision
from rules.model.event_subjects import LocalLot
from rules.model.events import QueuedEvent, RunningEvent
from rules.model.scenes import OfEntry, OfEvent, Scene

EventCall = Callable[[Game, RunningEvent, str], None]


def event_call(name: str, text: str) -> Callable[[EventCall], CallFunction]:
    """Like `@call`, but the function gets the scene's running event, with its secrets, and is skipped if that ended."""

    def register(function: EventCall) -> CallFunction:
        @wraps(function)
        def run(game: Game, scene: Scene, argument: str) -> None:
            if running := running_event(game, scene.event):
                function(game, running, argument)

        return call(name, text)(run)

    return register


@call("tell", "{}")
def _tell(game: Game, scene: Scene, text: str) -> None:
    """Shows the text of a rule that the bot doesn't track."""
    game.note(text, scene.source)


def pay_dice(game: Game, dice: str, why: str) -> bool:
    """Rolls a price in Resource Dice and pays it. Returns False, with nothing paid, if the kingdom can't afford it."""
    price = game.roll(f"{dice}rd")
    if price.total > game.kingdom.rp:
        game.note("The price is too high", f"{why}{price.in_brackets}, and the treasury holds {game.kingdom.rp} RP")
        return False
    spend_rp(game, price.total, price.after(why))
    return True


@event_call("end-event", "the event ends")
def _end(game: Game, running: RunningEvent, _: str) -> None:
    end_event(game, running)


@event_call("buy-off", "pay {} [Resource Die|Resource Dice] of RP, and the event ends")
def _buy_off(game: Game, running: RunningEvent, dice: str) -> None:
    if pay_dice(game, dice, "the price of peace"):
        end_event(game, running, "it was bought off")


@call("end-every", "every {} event ends, a queued one too")
def _end_every(game: Game, scene: Scene, key: str) -> None:
    events = game.kingdom.events
    for running in running_of_kind(game, key):
        end_event(game, running, scene.source)
    if any(queued.event == key for queued in events.queued):
        events.queued = [queued for queued in events.queued if queued.event != key]
        game.note(f"The kingdom is spared {name_for_players(game.campaign, game.rules.events[key])}", scene.source)


def _tagged(realm: Realm, tag: str) -> list[RunningEvent]:
    return [running for running in realm.kingdom.events.running if tag in entry_of(realm, running).tags]


@call("end-one", "one {} event ends")
def _end_one(game: Game, scene: Scene, tag: str) -> None:
    ask(game, Decision("event-to-end", f"{scene.source}. Which event ends?", Scene(scene.source, about=OfEntry(tag))))


def _endable(realm: Realm, decision: Decision) -> list[Option]:
    return [event_option(realm, one) for one in _tagged(realm, decision.scene.the(OfEntry).key)]


@question("event-to-end", _endable)
def _end_chosen(game: Game, decision: Decision, key: str) -> None:
    end_event(game, next(one for one in game.kingdom.events.running if one.id == key), decision.scene.source)


@event_call("reveal-place", "its place becomes known")
def _reveal(game: Game, running: RunningEvent, _: str) -> None:
    if running.secret:
        running.secret, game.revealed_secret = "", True
        game.note("Found", event_title(game, running), hexes=[running.hex])


@event_call("slip-away", "if its place was known, it moves to a secret one, and its DC is as at first")
def _slip_away(game: Game, running: RunningEvent, _: str) -> None:
    event = entry_of(game, running)
    if not running.secret:
        running.hex = pick_place(game, event) if can_happen(game, event) else running.hex
        running.secret, running.dc_plus = "place", 0
        game.note(f"{event.named_with('goes', 'go')} back into hiding", "its DC is as it was at first")
        tell_the_gm(game, running)


def renew_subject(game: Game, running: RunningEvent) -> None:
    set_subject(game, running)
    running.secret = entry_of(game, running).secret
    tell_the_gm(game, running)


@event_call("second-stage", "its second stage begins next turn")
def _advance(game: Game, running: RunningEvent, _: str) -> None:
    running.second_stage = True


@event_call("ease-dc", "its later checks have a DC {} lower")
def _ease(game: Game, running: RunningEvent, by: str) -> None:
    if running.dc_plus != -int(by):
        running.dc_plus = -int(by)
        game.note(f"DC {signed(running.dc_plus)} on its later checks", entry_of(game, running).name)


@call("harder-next-time", "the next one is {} [level|levels] harder")
def make_harder(game: Game, scene: Scene, by: str) -> None:
    key, harder = scene.the(OfEvent).kind, game.kingdom.events.harder
    harder[key] = harder.get(key, 0) + int(by)
    game.note(f"The next {game.rules.events[key].name} event has DC {signed(harder[key])}", scene.source)


@call("recur", "it comes again in the next Event phase, for no XP")
def _recur(game: Game, scene: Scene, _: str) -> None:
    queue_event(game, QueuedEvent(scene.the(OfEvent).kind, earns_xp=False), scene.source)


@event_call("spread", "another starts in the nearest settlement that is free of it")
def _spread(game: Game, running: RunningEvent, _: str) -> None:
    event = entry_of(game, running)
    for hex_id in game.grid.nearest_first(open_places(game, event), running.hex)[:1]:
        if has_room_for_another(game, "It spreads no further"):
            earn_event_xp(game, begin_event(game, event, hex_id, faced_in=game.turn))


@event_call("squat-nearby", "more Squatters take the nearest empty lot")
def _squat_nearby(game: Game, running: RunningEvent, _: str) -> None:
    event, camp = entry_of(game, running), running.subject
    assert isinstance(camp, LocalLot)
    row, column = place_in_grid(camp.lot)

    def how_far(near: Candidate) -> tuple[bool, int]:
        assert isinstance(near.subject, LocalLot)
        down, across = place_in_grid(near.subject.lot)
        return grid_of(near.subject.lot) != grid_of(camp.lot), abs(down - row) + abs(across - column)

    for hex_id in game.grid.nearest_first([place.hex for place in game.own_settlements()], running.hex):
        if lots := list(SUBJECTS[event.subject].options(game, hex_id)):
            if has_room_for_another(game, "It spreads no further"):
                begin_event(game, event, hex_id, min(lots, key=how_far))
            return
    game.note("No more Squatters", "no lot is empty")


@condition("still-running", "the event is still under way")
def _is_running(realm: Realm, scene: Scene, _: str) -> bool:
    return running_event(realm, scene.event) is not None


@condition("event-running", "a {} event is under way")
def _is_one_running(realm: Realm, scene: Scene, tag: str) -> bool:
    return bool(_tagged(realm, tag))


@condition("first-check", "this is its first check")
def _is_first_check(realm: Realm, scene: Scene, _: str) -> bool:
    running = running_event(realm, scene.event)
    return running is not None and running.last is None


@condition("last-check-was", "its last check was a {} too")
def _last_check_was(realm: Realm, scene: Scene, degree: str) -> bool:
    running = running_event(realm, scene.event)
    return running is not None and running.last is Degree[degree.upper().replace("-", "_")]


@condition("has-run", "it has run for {} [turn|turns] or more")
def _has_run(realm: Realm, scene: Scene, turns: str) -> bool:
    running = running_event(realm, scene.event)
    return running is not None and realm.turn - running.began + 1 >= int(turns)
