"""The Event phase: whether a random event comes, which one, and what else is due."""

from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.book.events import Event
from rules.core.action import Action
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import name_for_players, secret_events
from rules.derived.running_events import running_of_kind
from rules.engine.held_modifiers import add_modifier
from rules.events.approaches import review_pledges
from rules.events.arrival import (
    begin_event,
    can_happen,
    has_room_for_another,
    open_places,
    pick_place,
    subject_options,
    why_not,
)
from rules.events.auto_end import end_settled_events
from rules.events.leaders_and_groups import revive_scandals
from rules.events.prepared_events import begin_events_set_for_the_turn, roll_event_tracks
from rules.events.resolution import FORESEEN, RESOLVE, ask_to_resolve
from rules.model.decisions import Decision
from rules.model.events import QueuedEvent, RunningEvent
from rules.model.modifiers import ModifierType
from rules.model.scenes import Foreseen, Scene

FORESIGHT_BONUS = 2


def event_dc(realm: Realm) -> int:
    rules = realm.rules.event_rules
    return max(1, rules.dc - rules.dc_drop * realm.kingdom.events.misses)


def event_chance(realm: Realm) -> float:
    """The chance that the next Event phase has a random event."""
    return 1.0 if realm.kingdom.events.certain else max(0, 21 - event_dc(realm)) / 20


def event_table(realm: Realm) -> list[Event]:
    """The events that can be drawn, in the order of the die's faces."""
    return [event for _, event in sorted(realm.rules.events.items()) if event.weight]


def open_event_phase(game: Game) -> None:
    events = game.kingdom.events
    end_settled_events(game)
    review_pledges(game)
    revive_scandals(game)
    queued, events.queued = events.queued, []
    for waiting in queued:
        if not has_room_for_another(game, "No more of the queued events come"):
            break
        _begin_queued(game, waiting)
    begin_events_set_for_the_turn(game)
    _check_for_a_random_event(game)
    roll_event_tracks(game)
    events.omen, events.certain = "", False
    asked = {decision.scene.event for decision in game.campaign.decisions if decision.kind == RESOLVE}
    for running in events.running:
        if running.faced_in != game.turn and running.pledge != "kept" and running.id not in asked:
            ask_to_resolve(game, running)


def _begin_queued(game: Game, queued: QueuedEvent) -> None:
    event = game.rules.events.get(queued.event)
    if event is None:
        return
    places = list(open_places(game, event))
    near = [at for at in places if at and queued.hexes and game.grid.distance(queued.hexes[0], at) <= event.reach]
    if queued.subject and not event.place:
        if all(option.subject != queued.subject for option in subject_options(game, event, "")):
            _note_about(game, event, f"No {event.name} after all", "whoever it was about is gone")
            return
        places = [""]
    if not places or (event.reach and queued.hexes and not near):
        why = "there is nothing there to strike" if places else why_not(game, event)
        _note_about(game, event, f"No {event.name} after all", why)
        return
    hex_id = game.grid.nearest_first(near, queued.hexes[0])[0] if near else event.place and pick_place(game, event)
    options = subject_options(game, event, hex_id) if queued.subject else []
    subject = next((option for option in options if option.subject == queued.subject), None)
    begin_event(game, event, hex_id, subject, owes_xp=queued.earns_xp)


def _note_about(game: Game, event: Event, what: str, why: str) -> None:
    """Notes why an event doesn't come. If the event is a secret house rule, only the GM sees the note."""
    game.note(what, why, secret=event.key in secret_events(game.campaign))


def draw_playable(game: Game, but: str = "") -> Event:
    """Draws until an event can happen, for a GM who wants one. An event that the GM planned comes before the dice."""
    if planned := _next_planned(game, but):
        _fulfil_plan(game, planned)
        return planned
    table = [event for event in event_table(game) if event.key != but]
    while table:
        event = _draw(game, table)
        if can_happen(game, event):
            return event
        _note_about(game, event, "It is drawn again", why_not(game, event))
        table.remove(event)
    raise Refusal("No event on the table can happen now. To invent one, give `/gm event` a name and a skill.")


class DrawAnother(Action, frozen=True, stored_as="DrawAnother"):
    """The GM draws a replacement for a random event that couldn't happen."""

    def apply(self, game: Game) -> None:
        if not game.kingdom.events.misses:
            raise Refusal(f"It is too late to draw turn {game.turn}'s event. `/gm event` starts one at any time.")
        game.report.title = "An event after all"
        ask_to_resolve(game, _begin_random(game, draw_playable(game)))


def _next_planned(game: Game, but: str = "") -> Event | None:
    """The first of the GM's planned events that can happen now. Those that can't stay in the queue."""
    for event in (game.rules.events[key] for key in game.kingdom.events.plans if key != but):
        if can_happen(game, event):
            return event
        game.note(f"The planned {event.name} can't happen yet", why_not(game, event), secret=True)
    return None


def _fulfil_plan(game: Game, event: Event) -> None:
    plans = game.kingdom.events.plans
    if event.key in plans:
        plans.remove(event.key)


def _draw(game: Game, table: list[Event]) -> Event:
    faces = [event for event in table for _ in range(event.weight)]
    face = game.dice.die(len(faces))
    game.note(f"The draw is {name_for_players(game.campaign, faces[face - 1])}", f"d{len(faces)} = {face}")
    return faces[face - 1]


def _check_for_a_random_event(game: Game) -> None:
    events = game.kingdom.events
    if events.certain:
        game.note("A random event comes", "as Prognostication foretold")
    elif not game.flat_check(event_dc(game), "a random event", passed="An event is coming", failed="No random event"):
        _no_event(game)
        return
    drawn = _draw_for_the_turn(game)
    playable = [event for event in drawn if can_happen(game, event)]
    if not playable:
        for event in drawn:
            _note_about(game, event, f"{event.name} can't happen", why_not(game, event))
        _no_event(game)
        game.offer_follow_up("GM: draw another event", DrawAnother())
    elif events.omen:
        scene = Scene("Prognostication", about=Foreseen(tuple(event.key for event in playable)))
        who = Who.PLAYERS if events.omen == "good" else Who.GM
        ask(game, Decision(FORESEEN, "Two futures were foreseen. Which event comes?", scene, who))
    else:
        _fulfil_plan(game, playable[0])
        _begin_random(game, playable[0])


def _draw_for_the_turn(game: Game) -> list[Event]:
    """Draws one event, or two under an omen. One that is under way, with nowhere else to go, is drawn again."""
    events, table = game.kingdom.events, event_table(game)
    drawn = [planned] if (planned := _next_planned(game)) else []
    while len(drawn) < (2 if events.omen else 1) and table:
        event = _draw(game, table)
        if event in drawn or (running_of_kind(game, event.key) and not can_happen(game, event)):
            game.note("Another is drawn", "that one is already here")
            table.remove(event)
        else:
            drawn.append(event)
    return drawn


def _danger_rank(event: Event) -> tuple[bool, bool, int]:
    dangerous = "dangerous" in event.traits
    return dangerous, dangerous and event.continuous, event.modifier


def _no_event(game: Game) -> None:
    game.kingdom.events.misses += 1
    game.note(f"Next turn, a d20 of {event_dc(game)} or more brings an event")


def _begin_random(game: Game, event: Event) -> RunningEvent:
    game.kingdom.events.misses = 0
    return begin_event(game, event, pick_place(game, event))


def _foreseen(realm: Realm, decision: Decision) -> list[Option]:
    drawn = [realm.rules.events[key] for key in decision.scene.the(Foreseen).kinds if key in realm.rules.events]
    playable = sorted((event for event in drawn if can_happen(realm, event)), key=_danger_rank)
    return [Option(event.key, event.name, " · ".join([*event.traits, event.skill.label])) for event in playable]


@question(FORESEEN, _foreseen)
def _take_foreseen(game: Game, decision: Decision, key: str) -> None:
    _fulfil_plan(game, game.rules.events[key])
    running = _begin_random(game, game.rules.events[key])
    if decision.who is Who.PLAYERS:
        to = (f"event:{running.id} event",)
        add_modifier(game, ModifierType.CIRCUMSTANCE, FORESIGHT_BONUS, to, "this-turn", decision.scene.source)
    ask_to_resolve(game, running)
