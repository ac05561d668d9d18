"""A prepared event as the GM types it: in a command's options, and in the form for its outcomes.

It is read into a whole `PreparedEvent` before it is played, so that a rewind replays it with the same turns.
"""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from rules.base.limits import MAX_SET_TURN, MAX_TYPED_SHIFTS
from rules.base.name_matching import MAX_TEXT, clean_name, folded, match, match_term, means_nothing
from rules.base.refusal import Refusal
from rules.base.structs import Value
from rules.base.terms import Degree, Skill
from rules.book.entry import look_up
from rules.core.realm import Realm
from rules.derived.dates import turn_text
from rules.derived.hex_lookup import find_hex
from rules.derived.story_events import coming_event_turn, next_turn_of
from rules.gm.prepared_events import HIGHEST_DC, KeepEvent, editable_events, require_sound_story
from rules.gm.typed_dates import read_turn
from rules.gm.typed_effects import read_effects
from rules.model.events import EventTrack, PreparedEvent, Story, StoryOutcome

LONGEST_OUTCOME = 400
_EACH_QUOTE = re.compile(r"[\"“„«](.*?)[\"”“»]")
_OUTERMOST_QUOTE = re.compile(r"[\"“„«](.*)[\"”“»]")
_SIGNED_FIGURE = re.compile(r"(?<!\w)[+−–-]\s?d?\d")
_NO_EFFECT = ("nothing", "nothinghappens", "noeffect", "na")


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


def read_edit(realm: Realm, edit: EventEdit) -> KeepEvent:
    old = _event_meant(realm, edit)
    new = _with_timing(realm, _with_content(realm, old, edit), edit)
    if edit.place:
        hex_id = "" if means_nothing(edit.place) else find_hex(realm, edit.place, unexplored=True)
        if hex_id and not new.story and not (event := realm.rules.events[new.event]).place:
            raise Refusal(f"The {event.name} event concerns the whole kingdom, so it has no place. Leave that out.")
        new = replace(new, hex=hex_id)
    return KeepEvent(new, old.name)


def read_form(realm: Realm, prepared: PreparedEvent, text: str, typed: Mapping[Degree, str]) -> KeepEvent:
    """An outcome that can't be read is kept as it was typed, so that a slip never costs the GM their writing."""
    assert prepared.story
    outcomes = tuple(_kept_outcome(realm, typed.get(degree, "")) for degree in sorted(Degree))
    written = outcomes if any(outcome.typed for outcome in outcomes) else ()
    return KeepEvent(replace(prepared, story=replace(prepared.story, text=_line(text, MAX_TEXT), outcomes=written)))


def read_outcome(realm: Realm, typed: str) -> StoryOutcome:
    """`-1d4 unrest, +2 food "The pack is driven off."` The words in quotes are told to the table."""
    if folded(typed) in _NO_EFFECT:
        return StoryOutcome(typed)
    try:
        return _split_at(_EACH_QUOTE, realm, typed)
    except Refusal:
        quote = _OUTERMOST_QUOTE.search(typed)
        if not quote or _SIGNED_FIGURE.search(quote[1]):  # a mistyped effect between two quotes is no story
            raise
        return _split_at(_OUTERMOST_QUOTE, realm, typed)  # the story has speech in quotes of its own


def _split_at(quotes: re.Pattern[str], realm: Realm, typed: str) -> StoryOutcome:
    effects = read_effects(realm, quotes.sub(",", typed), MAX_TYPED_SHIFTS)
    return StoryOutcome(typed, effects, " ".join(filter(None, map(str.strip, quotes.findall(typed)))))


def _line(typed: str, limit: int) -> str:
    """As `clean_name`, but it never refuses: a form has already limited the length, and may be left blank."""
    with suppress(Refusal):
        return clean_name(typed, limit=2 * limit)[:limit]
    return ""


def _kept_outcome(realm: Realm, typed: str) -> StoryOutcome:
    line = _line(_with_lines_joined(typed), LONGEST_OUTCOME)
    try:
        return read_outcome(realm, line)
    except Refusal:
        return StoryOutcome(line, is_unread=True)


def _with_lines_joined(typed: str) -> str:
    """A new line outside the quotes starts a new effect, as a comma does."""
    pieces = re.split(r"([\"“„«].*?[\"”“»])", typed.strip(), flags=re.DOTALL)
    pieces[::2] = [re.sub(r"(?<=\w)[ \r]*\n(?=\s*\S)", ", ", piece) for piece in pieces[::2]]
    return "".join(pieces)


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
