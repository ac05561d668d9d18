"""Checks events, and the GM's story: prepared events, deadlines and the calendar."""

import re

from rules.base.limits import MAX_DEADLINES, MAX_MONTHS, MAX_PREPARED_EVENTS, MAX_TYPED_SHIFTS, MAX_YEAR
from rules.base.name_matching import folded, is_printable
from rules.base.terms import Degree
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.files.references.common import (
    MAX_FIGURE,
    MAX_TOTAL,
    bad_names,
    check,
    not_hexes,
    out_of_range,
    repeated,
    too_many,
    unknown,
)
from rules.house.key_paths import Mistakes
from rules.model import effects as do
from rules.model.calendar import MAX_DEADLINE_TEXT, Calendar, Deadline
from rules.model.events import (
    Aftermath,
    Events,
    EventTrack,
    PreparedEvent,
    QueuedEvent,
    RunningEvent,
    Story,
    StoryOutcome,
)


@check.register
def _events(events: Events, realm: Realm) -> Mistakes:
    yield from unknown(events.plans, realm.rules.events, "an event in its rules")
    yield from repeated((running.id for running in events.running), "event id")
    yield from too_many(MAX_PREPARED_EVENTS, prepared=events.prepared)
    yield from too_many(MAX_DEADLINES, deadlines=events.deadlines)
    yield from repeated((folded(one.name) for one in events.prepared), "prepared event")


@check.register
def _story(story: Story, realm: Realm) -> Mistakes:
    yield from bad_names(story.name)
    if len(story.outcomes) not in (0, len(Degree)):
        yield "it needs an outcome for each of the four degrees, or none."


@check.register
def _story_outcome(outcome: StoryOutcome, realm: Realm) -> Mistakes:
    yield from too_many(MAX_TYPED_SHIFTS, effects=outcome.effects)
    if any(effect.track == "chosen" for effect in outcome.effects if not isinstance(effect, do.AddModifier)):
        yield "an outcome can only gain or lose a named stock or track."


@check.register
def _prepared(prepared: PreparedEvent, realm: Realm) -> Mistakes:
    yield from bad_names(prepared.name)
    if not prepared.story:
        yield from unknown([prepared.event], realm.rules.events, "an event in its rules")
    elif prepared.story.name != prepared.name or prepared.event:
        yield "an invented event has its story's name, and no key in the rules."
    yield from not_hexes(realm, *filter(None, [prepared.hex]))
    yield from out_of_range(0, MAX_TOTAL, turn=prepared.turn, every=prepared.every, misses=prepared.misses)


@check.register
def _event_track(track: EventTrack, realm: Realm) -> Mistakes:
    yield from out_of_range(0, MAX_FIGURE, dc=track.dc, drop=track.drop)


@check.register
def _deadline(deadline: Deadline, realm: Realm) -> Mistakes:
    if not (is_printable(deadline.what) and 0 < len(deadline.what) <= MAX_DEADLINE_TEXT):
        yield f"a deadline's text is one line of 1 to {MAX_DEADLINE_TEXT} characters."


@check.register
def _calendar(calendar: Calendar, realm: Realm) -> Mistakes:
    yield from out_of_range(2, MAX_MONTHS, months=len(calendar.months))
    yield from out_of_range(0, len(calendar.months) - 1, month=calendar.month)
    yield from out_of_range(-MAX_YEAR, MAX_YEAR, year=calendar.year)
    yield from bad_names(*calendar.months, *filter(None, [calendar.era]))


@check.register
def _running(running: RunningEvent, realm: Realm) -> Mistakes:
    if not running.story:
        yield from unknown([running.event], realm.rules.events, "an event in its rules")
    if not re.fullmatch(r"\w{1,12}", running.id):
        yield f"{quoted(running.id)} can't be an event's id."
    yield from out_of_range(0, MAX_FIGURE, care=running.care, gift=running.gift, mouths=running.mouths)


@check.register
def _queued(queued: QueuedEvent, realm: Realm) -> Mistakes:
    yield from unknown([queued.event], realm.rules.events, "an event in its rules")


@check.register
def _aftermath(aftermath: Aftermath, realm: Realm) -> Mistakes:
    yield from out_of_range(-MAX_FIGURE, MAX_FIGURE, amount=aftermath.amount)
