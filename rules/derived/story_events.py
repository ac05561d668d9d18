"""When the GM's prepared events come. Only the GM's realm has any."""

from typing import Literal

from rules.base.name_matching import folded
from rules.book.events import Event
from rules.core.realm import Realm
from rules.derived.running_events import story_entry
from rules.model.events import EventTrack, PreparedEvent, RunningEvent
from rules.model.turn import Phase


def story_event(realm: Realm) -> Literal["", "coming", "here"]:
    """Whether one is set for the coming Event phase, which is a secret, or has just come and awaits its check.

    A track's event is never "coming", since its flat check is still to be rolled.
    """
    prepared = realm.kingdom.events.prepared
    arrived = (running for one in prepared if one.came_in == realm.turn for running in copies_under_way(realm, one))
    if any(running.began == realm.turn and running.last is None for running in arrived):
        return "here"
    return "coming" if any(is_due(one, coming_event_turn(realm)) for one in prepared) else ""


def coming_event_turn(realm: Realm) -> int:
    """The turn of the first Event phase that hasn't begun."""
    return realm.turn if realm.kingdom.turn.phase is Phase.ACTIVITIES else realm.turn + 1


def next_turn_of(prepared: PreparedEvent) -> int | None:
    """The first of its set turns since it last came. That is in the past if it couldn't happen then."""
    first, came_in = prepared.turn, prepared.came_in
    if first is None or prepared.track:
        return None
    if came_in is None or came_in < first:
        return first
    return came_in + prepared.every - (came_in - first) % prepared.every if prepared.every else None


def is_due(prepared: PreparedEvent, turn: int) -> bool:
    due = next_turn_of(prepared)
    return due is not None and due <= turn


def track_dc(track: EventTrack, misses: int) -> int:
    return max(1, track.dc - track.drop * misses)


def prepared_entry(realm: Realm, prepared: PreparedEvent) -> Event:
    return story_entry(prepared.story) if prepared.story else realm.rules.events[prepared.event]


def copies_under_way(realm: Realm, prepared: PreparedEvent) -> list[RunningEvent]:
    running = realm.kingdom.events.running
    if prepared.story:
        return [one for one in running if one.story and folded(one.story.name) == folded(prepared.name)]
    return [one for one in running if not one.story and one.event == prepared.event]
