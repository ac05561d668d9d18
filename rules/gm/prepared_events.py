"""The GM prepares events: keeps and drops them, and is told when each comes."""

from msgspec.structs import replace

from rules.base.limits import MAX_PREPARED_EVENTS
from rules.base.name_matching import folded, match
from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import counted, quoted
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.dates import turn_text
from rules.derived.running_events import event_title
from rules.derived.story_events import coming_event_turn, copies_under_way, next_turn_of, track_dc
from rules.events.resolution import RESOLVE
from rules.model.events import PreparedEvent, RunningEvent, Story

LARGEST_MODIFIER = 20
MOST_XP = 1000
HIGHEST_DC = 40
_TITLE = "The GM plans ahead"


class KeepEvent(Action, frozen=True, stored_as="KeepEvent"):
    """Adds the event, or replaces the one that `was` so named. Any copy that is under way changes with it."""

    prepared: PreparedEvent
    was: str = ""

    def apply(self, game: Game) -> None:
        events, new = game.kingdom.events, self.prepared
        old = prepared_named(game, self.was or new.name)
        if prepared_named(game, new.name) not in (None, old):
            raise Refusal(f"Another of your events is called {quoted(new.name)}. Pick a name of its own.")
        if not (new.story or new.event in game.rules.events):
            raise Refusal(f"{new.name} needs an event that the rules no longer have. Pick another.")
        new = replace(new, came_in=old and old.came_in, misses=old.misses if old and new.track else 0)
        if new == old:
            raise NothingChanges(f"{new.name} is like that already.")
        if old:
            events.prepared[events.prepared.index(old)] = new
        elif len(events.prepared) < MAX_PREPARED_EVENTS:
            events.prepared.append(new)
        else:
            raise Refusal(f"{MAX_PREPARED_EVENTS} events are prepared, which is the most. Remove one first.")
        if new.story:
            for running in copies_under_way(game, replace(new, name=self.was or new.name)):
                _retell(game, running, new.story)
        game.report.title = _TITLE
        game.note(new.name, timing_text(game, new), secret=True)


class DropEvent(Action, frozen=True, stored_as="DropEvent"):
    name: str

    def apply(self, game: Game) -> None:
        prepared = game.kingdom.events.prepared
        if not prepared:
            raise NothingChanges("No event is prepared. To stop one that is under way, use `/gm event` with end.")
        dropped = prepared.pop(match(self.name, {at: one.name for at, one in enumerate(prepared)}, "prepared event"))
        rest = "the one under way goes on until it is ended" if copies_under_way(game, dropped) else ""
        game.report.title = _TITLE
        game.note(f"{dropped.name} is no longer prepared", rest, secret=True)


def prepared_named(realm: Realm, name: str) -> PreparedEvent | None:
    return next((one for one in realm.kingdom.events.prepared if folded(one.name) == folded(name)), None)


def editable_events(realm: Realm) -> dict[str, PreparedEvent]:
    """By folded name: those that are prepared, and those under way that were invented on the spot."""
    events = realm.kingdom.events
    on_the_spot = [PreparedEvent(it.story.name, story=it.story, hex=it.hex) for it in events.running if it.story]
    return {folded(one.name): one for one in (*on_the_spot, *events.prepared)}


def timing_text(realm: Realm, prepared: PreparedEvent) -> str:
    coming, due = coming_event_turn(realm), next_turn_of(prepared)
    if (track := prepared.track) and prepared.turn is not None:
        first = turn_text(realm, max(coming, prepared.turn))
        return (
            f"its own track, at DC {track_dc(track, prepared.misses)} in {first}. "
            f"The DC falls by {track.drop} with each failure, and returns to {track.dc} after a pass"
        )
    if due is None:
        came = "" if prepared.came_in is None else f"it came in {turn_text(realm, prepared.came_in)}, and "
        return f"{came}no turn is set. `/gm event` starts it by name"
    when = f"in {turn_text(realm, due)}" if due >= coming else f"as soon as it can, having been due in turn {due}"
    again = "turn" if prepared.every == 1 else counted(prepared.every, "turn")
    return f"{when}, then every {again}" if prepared.every else when


def require_sound_story(story: Story) -> None:
    if abs(story.modifier) > LARGEST_MODIFIER:
        raise Refusal(f"An event's modifier runs from −{LARGEST_MODIFIER} to +{LARGEST_MODIFIER}. Give one of those.")
    if not 0 <= (story.xp or 0) <= MOST_XP:
        raise Refusal(f"An event's XP runs from 0 to {MOST_XP}. For more, use `/gm reward`.")


def _retell(game: Game, running: RunningEvent, story: Story) -> None:
    """Its open decision keeps its number, so that the button which the table already has still works."""
    running.story = story
    title, waiting = event_title(game, running), game.campaign.decisions
    if running.last is None and running.id in game.kingdom.turn.events:
        game.kingdom.turn.events[running.id] = title
    for at, decision in enumerate(waiting):
        if (decision.kind, decision.scene.event) == (RESOLVE, running.id):
            waiting[at] = replace(decision, scene=replace(decision.scene, source=title))
