"""How an event begins: where it happens, and what it is about."""

from collections.abc import Iterator
from typing import Any

from rules.base.limits import MAX_EVENTS_IN_A_TURN, MAX_SPREADING_EVENTS
from rules.base.wording import listed
from rules.book.events import Event
from rules.book.secret_house_rules import own_events
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import event_for_players
from rules.derived.running_events import entry_of, event_title, running_of_kind
from rules.derived.settlement_figures import count_working, structure_of
from rules.engine.apply_effects import apply_effects
from rules.events.places import PLACES
from rules.events.subjects import SUBJECTS, Candidate, at_random
from rules.events.under_way import scene_of
from rules.model.event_subjects import Person
from rules.model.events import RunningEvent
from rules.model.leaders import Leader

ID_PREFIX = "e"  # so that an id is never taken for a group's key in a lock


def has_structures(realm: Realm, event: Event, hex_id: str) -> bool:
    """Whether the settlement has a structure that the event needs. With "" for the hex, any settlement will do."""
    here = (place for place in realm.own_settlements() if place.hex == hex_id or not hex_id)
    return not event.needs or any(count_working(realm, place, *event.needs) for place in here)


def suits(realm: Realm, event: Event, hex_id: str) -> bool:
    has_subject = not event.subject or any(SUBJECTS[event.subject].options(realm, hex_id))
    return has_subject and has_structures(realm, event, hex_id)


def subject_options(realm: Realm, event: Event, hex_id: str) -> list[Candidate]:
    """Every subject that the GM could give the event, including those that the dice never pick."""
    kind = SUBJECTS[event.subject] if event.subject else None
    return [*kind.options(realm, hex_id), *kind.gm_only(realm, hex_id)] if kind else []


def is_free(realm: Realm, event: Event, hex_id: str) -> bool:
    """A continuous event never runs twice in one place."""
    copies = running_of_kind(realm, event.key) if event.continuous else ()
    return not any(hex_id in (scene_of(realm, running).hexes or ("",)) for running in copies)


def open_places(realm: Realm, event: Event) -> Iterator[str]:
    candidates = PLACES[event.place].candidates(realm) if event.place else [""]
    return (at for at in candidates if is_free(realm, event, at) and suits(realm, event, at))


def allowed_places(realm: Realm, event: Event) -> list[str]:
    """The hexes where the GM may put the event, its usual places first."""
    if not event.place:
        return []
    place = PLACES[event.place]
    return list(dict.fromkeys([*place.candidates(realm), *(realm.kingdom.claimed if place.any_claimed_hex else ())]))


def can_happen(realm: Realm, event: Event) -> bool:
    return next(open_places(realm, event), None) is not None


def needs_text(realm: Realm, event: Event) -> str:
    structures = listed((structure_of(realm, key).with_article for key in event.needs), "or")
    where = PLACES[event.place].need or PLACES[event.place].text if event.place else ""
    parts = [where, SUBJECTS[event.subject].text if event.subject else ""]
    return listed(filter(None, [*parts, structures]))


def why_not(realm: Realm, event: Event) -> str:
    if event.continuous and running_of_kind(realm, event.key):
        return "it is already under way, with nowhere else to go"
    return f"it needs {needs_text(realm, event)}"


def pick_place(game: Game, event: Event) -> str:
    """Call this only for an event that `can_happen`. An event with no place gets ""."""
    places = open_places(game, event)
    return at_random(game, list(places)) if event.place and PLACES[event.place].pick == "random" else next(places)


def set_subject(game: Game, running: RunningEvent, chosen: Candidate | None = None) -> None:
    """Sets the event's subject to `chosen`, or else to one that the dice pick, if the event has any."""
    name = entry_of(game, running).subject
    running.subject, running.about, running.character = None, "", None
    if chosen is None and name and (options := list(SUBJECTS[name].options(game, running.hex))):
        chosen = SUBJECTS[name].pick(game, options)
    if chosen:
        running.subject, running.about = chosen
        if isinstance(chosen.subject, Person) and chosen.subject.role:
            leader = game.kingdom.leaders[chosen.subject.role]
            running.character = Leader(leader.name, leader.player, companion=leader.companion)


def tell_the_gm(game: Game, running: RunningEvent) -> None:
    if (truth := event_title(game, running, for_gm=True)) != event_title(game, running):
        game.note(truth, "only the GM knows", secret=True)


def has_room_for_another(game: Game, otherwise: str) -> bool:
    """Limits the events that other events bring: Squatters would keep doubling. At a limit, it notes `otherwise`."""
    if len(game.kingdom.events.running) >= MAX_SPREADING_EVENTS:
        game.note(otherwise, f"{MAX_SPREADING_EVENTS} events are under way, which is the most")
    elif len(game.kingdom.turn.events) >= MAX_EVENTS_IN_A_TURN:
        game.note(otherwise, f"this turn has had {MAX_EVENTS_IN_A_TURN} events, which is the most")
    else:
        return True
    return False


def begin_event(game: Game, event: Event, hex_id: str, subject: Candidate | None = None, **fields: Any) -> RunningEvent:  # noqa: ANN401
    events = game.kingdom.events
    events.started += 1
    if event.key in own_events(game.campaign.house_rules) and event.key not in events.revealed:
        events.revealed.append(event.key)
    running = RunningEvent(f"{ID_PREFIX}{events.started}", event.key, game.turn, hex_id, secret=event.secret, **fields)
    set_subject(game, running, subject)
    events.running.append(running)
    scene = scene_of(game, event_for_players(running))
    game.note(scene.source, event.summary, hexes=scene.hexes)
    game.kingdom.turn.events[running.id] = scene.source
    tell_the_gm(game, running)
    apply_effects(game, event.on_arrival, scene)
    return running
