"""The GM prepares events: invents them, writes their outcomes, and sets when they come.

What was typed is read into a whole `PreparedEvent` first, so that a rewind replays it with the same turns.
"""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from rules.base.limits import MAX_PREPARED_EVENTS, MAX_SET_TURN, MAX_TYPED_SHIFTS
from rules.base.name_matching import MAX_TEXT, clean_name, folded, match, match_term
from rules.base.refusal import NothingChanges, Refusal
from rules.base.structs import Value
from rules.base.terms import Degree, Skill
from rules.base.wording import counted, quoted
from rules.book.entry import look_up
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.dates import turn_text
from rules.derived.hex_lookup import find_hex
from rules.derived.running_events import event_title
from rules.derived.story_events import coming_event_turn, copies_under_way, next_turn_of, track_dc
from rules.events.resolution import RESOLVE
from rules.gm.hexes import means_nothing
from rules.gm.typed_dates import read_turn
from rules.gm.typed_effects import read_shifts
from rules.model.events import EventTrack, PreparedEvent, RunningEvent, Story, StoryOutcome

LARGEST_MODIFIER = 20
MOST_XP = 1000
HIGHEST_DC = 40
LONGEST_OUTCOME = 400
_TITLE = "The GM plans ahead"
_NARRATION = re.compile(r"[\"“„«](.*)[\"”“»]")


class EventEdit(Value, frozen=True):
    """What the GM typed about an event. Whatever is left out stays as it is."""

    name: str
    skill: str = ""
    event: str = ""
    turn: str = ""
    every: int | None = None
    dc: int | None = None
    drop: int | None = None
    place: str = ""
    modifier: int | None = None
    xp: int | None = None
    continuous: bool | None = None
    rename: str = ""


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


def read_edit(realm: Realm, edit: EventEdit) -> KeepEvent:
    old = _event_meant(realm, edit)
    new = _with_timing(realm, _with_content(realm, old, edit), edit)
    if edit.place:
        hex_id = "" if means_nothing(edit.place) else find_hex(realm, edit.place, unexplored=True)
        if hex_id and not new.story and not (event := realm.rules.events[new.event]).place:
            raise Refusal(f"The {event.name} event concerns the whole kingdom, so it has no place. Leave that out.")
        new = replace(new, hex=hex_id)
    return KeepEvent(new, old.name)


def read_form(prepared: PreparedEvent, text: str, typed: Mapping[Degree, str]) -> KeepEvent:
    """An outcome that can't be read is kept as it was typed, so that a slip never costs the GM their writing."""
    assert prepared.story
    outcomes = tuple(_kept_outcome(typed.get(degree, "")) for degree in sorted(Degree))
    written = outcomes if any(outcome.typed for outcome in outcomes) else ()
    return KeepEvent(replace(prepared, story=replace(prepared.story, text=_line(text, MAX_TEXT), outcomes=written)))


def read_outcome(typed: str) -> StoryOutcome:
    """`-1d4 unrest, +2 food "The pack is driven off."` The words in quotes are told to the table."""
    said = _NARRATION.search(typed)
    effects = read_shifts(_NARRATION.sub(",", typed), MAX_TYPED_SHIFTS)
    return StoryOutcome(typed, effects, said[1].strip() if said else "")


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


def _line(typed: str, limit: int) -> str:
    """As `clean_name`, but it never refuses: a form has already limited the length, and may be left blank."""
    with suppress(Refusal):
        return clean_name(typed, limit=2 * limit)[:limit]
    return ""


def _kept_outcome(typed: str) -> StoryOutcome:
    line = _line(typed, LONGEST_OUTCOME)
    try:
        return read_outcome(line)
    except Refusal:
        return StoryOutcome(line, is_unread=True)


def _event_meant(realm: Realm, edit: EventEdit) -> PreparedEvent:
    """A new name needs a skill or an event with it. Without one, a name is matched as loosely as any other."""
    name, own = clean_name(edit.name), editable_events(realm)
    if folded(name) in own:
        return own[folded(name)]
    if edit.skill or edit.event:
        return PreparedEvent(name)
    known = {folded(it.name): PreparedEvent(it.name, key) for key, it in realm.rules.events.items()} | own
    try:
        return known[match(name, {key: one.name for key, one in known.items()}, "event")]
    except Refusal as unknown:
        raise Refusal(f"{unknown} To invent an event, give its skill too.") from None


def _with_content(realm: Realm, old: PreparedEvent, edit: EventEdit) -> PreparedEvent:
    name = clean_name(edit.rename) if edit.rename else old.name
    given = {"modifier": edit.modifier, "xp": edit.xp, "continuous": edit.continuous}
    details = {field: value for field, value in given.items() if value is not None}
    if edit.event and (edit.skill or old.story):
        raise Refusal("An event is either invented, with a skill, or one of the rules' own. Give each its own name.")
    if not (edit.skill or old.story):
        if details:
            raise Refusal("Modifier, XP and continuous are for an event that you invent. Give it a skill too.")
        key = look_up(edit.event, realm.rules.events, "event").key if edit.event else old.event
        return replace(old, name=name, event=key, hex=old.hex if key == old.event else "")
    story = old.story or Story(name, match_term(edit.skill, Skill))
    story = replace(story, name=name, skill=match_term(edit.skill, Skill) if edit.skill else story.skill, **details)
    require_sound_story(story)
    return replace(old, name=name, event="", story=story)


def _with_timing(realm: Realm, old: PreparedEvent, edit: EventEdit) -> PreparedEvent:
    wants_track = bool(edit.dc) or (edit.dc is None and edit.drop is not None)
    if wants_track and edit.every:
        raise Refusal("An event either recurs or has a track of its own. Give every, or else dc and drop.")
    if not (0 <= (edit.dc or 0) <= HIGHEST_DC and 0 <= (edit.drop or 0) <= HIGHEST_DC):
        raise Refusal(f"A track's DC and its drop each run up to {HIGHEST_DC}. A DC of 0 takes the track away.")
    if not 0 <= (edit.every or 0) <= MAX_SET_TURN:
        raise Refusal(f"An event recurs every 1 to {MAX_SET_TURN:,} turns. With 0, it comes once.")
    if means_nothing(edit.turn):
        if wants_track or edit.every:
            raise Refusal("A turn of - means that it never comes by itself. Leave that out, or give a first turn.")
        return replace(old, turn=None, every=0, track=None)
    coming, turn = coming_event_turn(realm), read_turn(realm, edit.turn) if edit.turn else None
    if turn is not None and turn < coming:
        raise Refusal(f"It is too late for that turn's Event phase. Give {turn_text(realm, coming)} or a later one.")
    if wants_track:
        track = old.track or EventTrack()
        track = EventTrack(edit.dc or track.dc, track.drop if edit.drop is None else edit.drop)
        first = turn or (old.turn if old.track else next_turn_of(old)) or coming
        return replace(old, turn=first, every=0, track=track)
    if edit.every:
        return replace(old, turn=turn or next_turn_of(old) or coming, every=edit.every, track=None)
    if edit.dc == 0 and old.track:
        return replace(old, turn=turn, track=None)
    return replace(old, turn=turn or old.turn, every=0 if edit.every == 0 else old.every)
