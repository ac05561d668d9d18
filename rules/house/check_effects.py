"""Whether each effect and condition can be used by the entry that has it."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, cast

from rules.base.structs import parts_of
from rules.book import Rulebook, with_every_variant
from rules.book.activities import Activity
from rules.book.entry import Entry
from rules.book.events import Circumstance, Event
from rules.book.structures import Structure
from rules.events.places import PLACES
from rules.house.check_bounds import bound_mistakes, count_mistakes
from rules.house.effect_vocabulary import MAX_ARGUMENT, OPEN_CALLS, OPEN_CONDITIONS, Need, Usage, choices_for, form_of
from rules.house.key_paths import Mistakes, below, structs_in, unknown
from rules.model import effects as do

_EFFECT_LISTS = {"always", "on_arrival", "afterwards", "effects"}
# What an activity's `procedures` give its effects to work on.
_OFFERS: dict[tuple[str, ...], set[Need]] = {
    ("own-hex",): {"a place"},
    ("own-settlement",): {"a place", "a settlement"},
}


class NamedEffectUse(NamedTuple):
    """A named effect or condition, as an entry uses it."""

    is_call: bool
    name: str
    form: str  # its argument, as `form_of` gives it
    waits: bool = False  # it runs after a choice or a delay, when the game may have changed


def effect_mistakes(rules: Rulebook, entry: Entry, path: str) -> Mistakes:
    for where, field, effects in _effect_lists(entry, path):
        too_many = list(count_mistakes(effects, where))
        yield from too_many or _list_mistakes(rules, entry, field, list(_parts(effects, where)))
    for at, part in structs_in(entry, path):
        for use, argument in _uses(part, False) if isinstance(part, Circumstance) else ():
            yield from unknown(at, [use.name], OPEN_CONDITIONS, "a condition")
            if usage := _open_usage(use):
                yield from _open_use_mistakes(rules, entry, use, usage, argument, at)


def _list_mistakes(rules: Rulebook, entry: Entry, field: str, parts: list[tuple[str, object, bool]]) -> Mistakes:
    special, precedents = Counter(_special_uses(parts)), _precedents().get((_kind(entry), field), [])
    has_precedent = any(special <= precedent for precedent in precedents)
    for at, part, waits in parts:
        yield from bound_mistakes(rules, entry, part, at)
        for use, argument in _uses(part, waits):
            known = sorted({old.name for precedent in precedents for old in precedent if old.is_call == use.is_call})
            if usage := _open_usage(use):
                yield from _open_use_mistakes(rules, entry, use, usage, argument, at)
            elif use.name not in known:
                opened, what = (OPEN_CALLS, "a named effect") if use.is_call else (OPEN_CONDITIONS, "a condition")
                yield from unknown(at, [use.name], [*opened, *known], f"{what} that can be used here")
            elif not has_precedent:
                yield f"{at}: {use.name} can be used only as often, and in the way, that a built-in entry uses it."


def _effect_lists(value: object, path: str) -> Iterator[tuple[str, str, do.Effects]]:
    """Each outermost list of effects, with its path and its field's name. All four degrees count as `outcomes`."""
    for key, part in parts_of(value):
        if key == "outcomes":
            for degree, effects in parts_of(part):
                yield f"{path}.outcomes.{degree}", key, cast("do.Effects", effects)
        elif key in _EFFECT_LISTS:
            yield below(path, key), key, cast("do.Effects", part)
        else:
            yield from _effect_lists(part, below(path, key))


def _parts(value: object, path: str, waits: bool = False) -> Iterator[tuple[str, object, bool]]:
    if isinstance(value, do.Tagged | do.Branch):
        yield path, value, waits
    for key, part in parts_of(value):
        yield from _parts(part, below(path, key), waits or isinstance(value, do.Later | do.Choose))


def _uses(part: object, waits: bool) -> Iterator[tuple[NamedEffectUse, str]]:
    match part:
        case do.Call():
            yield NamedEffectUse(True, part.name, form_of(part.argument), waits), part.argument
        case do.If(test=test) | Circumstance(test=test) | do.Branch(needs=test):
            name, _, argument = test.partition(":")
            if test or not isinstance(part, do.Branch):
                yield NamedEffectUse(False, name, form_of(argument), waits), argument
        case do.Shift(track="chosen"):
            yield NamedEffectUse(True, "chosen", "", waits), ""


def _open_usage(use: NamedEffectUse) -> Usage | None:
    return (OPEN_CALLS if use.is_call else OPEN_CONDITIONS).get(use.name)


def _special_uses(parts: list[tuple[str, object, bool]]) -> list[NamedEffectUse]:
    """The uses that are outside the vocabulary which is open to every entry."""
    return [use for _, part, waits in parts for use, _ in _uses(part, waits) if not _open_usage(use)]


def _kind(entry: Entry) -> object:
    """What decides the `Scene` that an entry's effects get. Entries of one kind can use the same special effects."""
    if isinstance(entry, Event):
        return entry.subject, entry.approach, entry.secret, frozenset(_offered(entry))
    return entry.procedures if isinstance(entry, Activity) else None


@cache
def _precedents() -> dict[tuple[object, str], list[Counter[NamedEffectUse]]]:
    """The special effects and conditions in each built-in list of effects, by its entry's kind and its field."""
    built_in = with_every_variant()
    found: dict[tuple[object, str], list[Counter[NamedEffectUse]]] = {}
    for entry in (*built_in.activities.values(), *built_in.events.values()):
        for _, field, effects in _effect_lists(entry, ""):
            found.setdefault((_kind(entry), field), []).append(Counter(_special_uses(list(_parts(effects, "")))))
    return found


def _offered(entry: Entry) -> set[Need]:
    """What the entry's scene gives its effects to work on."""
    if isinstance(entry, Event):
        place = None if entry.secret == "place" else PLACES.get(entry.place)  # or its effects would reveal the place
        has: dict[Need, object] = {"an event": True, "a place": place, "a settlement": place and place.is_settlement}
        return {need for need, met in has.items() if met}
    if isinstance(entry, Activity):
        return _OFFERS.get(entry.procedures, set())
    return {"a place"} if isinstance(entry, Structure) else set()


def _open_use_mistakes(
    rules: Rulebook, entry: Entry, use: NamedEffectUse, usage: Usage, argument: str, path: str
) -> Mistakes:
    if usage.needs and usage.needs not in _offered(entry):
        yield f"{path}: {use.name} needs {usage.needs}, and this entry has none that the players know."
    elif usage.needs == "a settlement" and use.waits:
        yield f"{path}: {use.name} can't wait for a choice or a later moment."
    if (choices := choices_for(usage.argument, rules)) is not None:
        yield from unknown(path, [argument], choices, f"a known {usage.argument}")
    elif usage.argument == "number" and use.form != "<number>":
        yield f'{path}: {use.name} takes a number from 1 to {MAX_ARGUMENT} in quotes, such as "2".'
    elif bool(usage.argument) != bool(argument.strip()):
        yield f"{path}: {use.name} takes {'its text as the' if usage.argument else 'no'} argument."
