"""The tags that a modifier's `to` can use to say which checks it applies to."""

from collections.abc import Iterator
from functools import cache
from typing import get_args

from rules.base.structs import parts_of
from rules.base.terms import Ability, Skill, Step
from rules.book import Rulebook, with_every_variant
from rules.book.events import EventTrait

WORD_FIELDS = ("to", "bonus_to", "vacancy_to")


def general_words(rules: Rulebook) -> list[str]:
    """Every valid tag except the events' own keys, each of which matches only that event's checks."""
    tags = (tag for event in rules.events.values() for tag in event.tags)
    return [*Ability, *Skill, *Step, *get_args(EventTrait), *rules.activities, *tags, *_built_in_words()]


def words_in(data: object) -> Iterator[str]:
    """The tags used anywhere in part of a rulebook, given either as structs or as plain data."""
    for key, part in parts_of(data):
        if key in WORD_FIELDS and isinstance(part, list | tuple):
            yield from " ".join(part).split()
        else:
            yield from words_in(part)


@cache
def _built_in_words() -> list[str]:
    built_in = with_every_variant()
    return sorted(set(words_in(built_in)) - built_in.events.keys())
