"""A table's house rules as its players know them: without comments, secret fields or the events still to happen."""

import tomllib
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import Any

import tomli_w
from msgspec import Struct

from rules.base.structs import parts_of
from rules.book import rulebook
from rules.book.check_tags import WORD_FIELDS, general_words, words_in
from rules.model.campaign import HouseRules
from rules.model.secrecy_marks import Mark, marks_of

# A placeholder event replaces each reference to a secret one, so that the players' copy of the rules is valid.
STAND_IN_KEY, STAND_IN_NAME = "a-secret-event", "A secret event"
_STAND_IN = {"name": STAND_IN_NAME, "summary": "One of the GM's own. It is described once it happens.", "skill": "arts"}


@lru_cache(maxsize=64)
def own_events(house_rules: HouseRules) -> frozenset[str]:
    return frozenset(rulebook(house_rules).events.keys() - rulebook(HouseRules()).events.keys() - {STAND_IN_KEY})


@lru_cache(maxsize=64)
def revealing_tags(house_rules: HouseRules, secret_events: frozenset[str]) -> frozenset[str]:
    """The secret events' keys to hide in a modifier's tags. A key that is also an ordinary tag reveals nothing."""
    return secret_events and secret_events.difference(general_words(rulebook(house_rules)))


@lru_cache(maxsize=64)
def house_rules_for_players(house_rules: HouseRules, secret_events: frozenset[str]) -> HouseRules:
    rules = rulebook(house_rules)
    public = _without_secret_fields(tomllib.loads(house_rules.overrides), rules)
    data = with_stand_in(public, secret_events, revealing_tags(house_rules, secret_events))
    if events := {key: event for key, event in data.pop("events", {}).items() if key not in secret_events}:
        data["events"] = events
    # A public modifier may use a tag that only a secret event has. The placeholder takes the tag, so it stays valid.
    secret_words = {word for key in secret_events for word in rules.events[key].tags}
    public_words = {word for event in rules.events.values() if event.key not in secret_events for word in event.tags}
    named = {*words_in(data), *_event_words(data)}
    tags = sorted((secret_words - public_words) & named)
    if tags or STAND_IN_KEY in named:
        data.setdefault("events", {}).setdefault(STAND_IN_KEY, _STAND_IN | {"tags": tags})
    return HouseRules(tomli_w.dumps(data, multiline_strings=True))


def with_stand_in(data: Any, secret_events: Set[str], revealing: Set[str]) -> Any:  # noqa: ANN401
    """Plain data, in which each effect or bonus that names a secret event names the stand-in instead."""
    match data:
        case {"do": "event", "name": key} if key in secret_events:
            return data | {"name": STAND_IN_KEY}
        case {"do": "call", "name": "end-every", "argument": key} if key in secret_events:
            return data | {"argument": STAND_IN_KEY}
        case dict():
            return {
                key: [_way_with_stand_in(way, revealing) for way in part]
                if key in WORD_FIELDS and isinstance(part, list | tuple)
                else with_stand_in(part, secret_events, revealing)
                for key, part in data.items()
            }
        case list() | tuple():
            return [with_stand_in(part, secret_events, revealing) for part in data]
    return data


def _way_with_stand_in(way: str, revealing: Set[str]) -> str:
    return " ".join(STAND_IN_KEY if word in revealing else word for word in way.split())


def _event_words(data: object) -> Iterator[str]:
    """The keys and tags of events that effects and conditions name, in plain data."""
    match data:
        case {"do": "event", "name": word} | {"do": "call", "name": "end-every" | "end-one", "argument": word}:
            yield word
    for key, part in parts_of(data):
        if key in ("test", "needs") and isinstance(part, str):
            yield part.removeprefix("event-running:")
        else:
            yield from _event_words(part)


def _without_secret_fields(data: Any, read: object) -> Any:  # noqa: ANN401
    """`read` is the same data parsed into the rulebook's structs, whose fields carry the secrecy marks."""
    parts = {str(key): part for key, part in parts_of(read)}
    if isinstance(data, list):
        return [_without_secret_fields(part, parts.get(str(index))) for index, part in enumerate(data)]
    if not isinstance(data, dict):
        return data
    marks = marks_of(type(read)) if isinstance(read, Struct) else {}
    public = (key for key in data if marks.get(key) is not Mark.SECRET)
    return {key: _without_secret_fields(data[key], parts.get(key)) for key in public}
