"""Whether an entry's effects can happen where they stand."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.base.structs import parts_of
from rules.book import Rulebook, rulebook
from rules.book.activities import Activity
from rules.book.entry import Entry
from rules.book.events import Circumstance, Event
from rules.book.structures import Structure
from rules.events.places import PLACES
from rules.house.check_bounds import bound_mistakes, weight_mistakes
from rules.house.effect_vocabulary import MAX_ARGUMENT, OPEN_CALLS, OPEN_CONDITIONS, Need, Usage, choices_for, form_of
from rules.house.key_paths import Faults, below, structs_in, unknown
from rules.model import effects as do
from rules.model.campaign import HouseRules

_EFFECT_LISTS = {"always", "on_arrival", "afterwards", "effects"}
_AIMS: dict[tuple[str, ...], set[Need]] = {("own-hex",): {"a place"}, ("own-settlement",): {"a place", "a settlement"}}


class NamedEffectUse(NamedTuple):
    """A named effect or condition, as an entry uses it."""

    is_call: bool
    name: str
    form: str  # of its argument
    waits: bool = False  # for a choice or a later moment, by when the game may have moved on


def effect_mistakes(rules: Rulebook, entry: Entry, path: str) -> Faults:
    for where, role, effects in _effect_lists(entry, path):
        too_many = list(weight_mistakes(effects, where))
        yield from too_many or _list_mistakes(rules, entry, role, list(_parts(effects, where)))
    for at, part in structs_in(entry, path):
        for use, argument in _uses(part, False) if isinstance(part, Circumstance) else ():
            yield from unknown(at, [use.name], OPEN_CONDITIONS, "a condition")
            if usage := _open_usage(use):
                yield from _open_use(rules, entry, use, usage, argument, at)


def _list_mistakes(rules: Rulebook, entry: Entry, role: str, parts: list[tuple[str, object, bool]]) -> Faults:
    special, precedents = Counter(_special_uses(parts)), _precedents().get((_kind(entry), role), [])
    is_prepared = any(special <= precedent for precedent in precedents)
    for at, part, waits in parts:
        yield from bound_mistakes(rules, entry, part, at)
        for use, argument in _uses(part, waits):
            known = sorted({old.name for precedent in precedents for old in precedent if old.is_call == use.is_call})
            if usage := _open_usage(use):
                yield from _open_use(rules, entry, use, usage, argument, at)
            elif use.name not in known:
                opened, what = (OPEN_CALLS, "a named effect") if use.is_call else (OPEN_CONDITIONS, "a condition")
                yield from unknown(at, [use.name], [*opened, *known], f"{what} that can be used here")
            elif not is_prepared:
                yield f"{at}: {use.name} can be used only as often, and in the way, that a built-in entry uses it."


def _effect_lists(value: object, path: str) -> Iterator[tuple[str, str, do.Effects]]:
    """The outermost lists, each with its role: the outcomes of all four degrees have the same one."""
    for key, part in parts_of(value):
        if key == "outcomes":
            yield from ((f"{path}.outcomes.{degree}", key, _as_effects(some)) for degree, some in parts_of(part))
        elif key in _EFFECT_LISTS:
            yield below(path, key), key, _as_effects(part)
        else:
            yield from _effect_lists(part, below(path, key))


def _as_effects(part: object) -> do.Effects:
    assert isinstance(part, tuple)
    return part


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
    return [use for _, part, waits in parts for use, _ in _uses(part, waits) if not _open_usage(use)]


def _kind(entry: Entry) -> object:
    """Entries of one kind prepare the same scene for their effects."""
    if isinstance(entry, Event):
        return entry.subject, entry.approach, entry.secret, frozenset(_offered(entry))
    return entry.procedures if isinstance(entry, Activity) else None


@cache
def _precedents() -> dict[tuple[object, str], list[Counter[NamedEffectUse]]]:
    built_in = rulebook(HouseRules())
    found: dict[tuple[object, str], list[Counter[NamedEffectUse]]] = {}
    for entry in (*built_in.activities.values(), *built_in.events.values()):
        for _, role, effects in _effect_lists(entry, ""):
            found.setdefault((_kind(entry), role), []).append(Counter(_special_uses(list(_parts(effects, "")))))
    return found


def _offered(entry: Entry) -> set[Need]:
    if isinstance(entry, Event):
        place = None if entry.secret == "place" else PLACES.get(entry.place)  # its effects mustn't give a secret away
        has: dict[Need, object] = {"an event": True, "a place": place, "a settlement": place and place.is_settlement}
        return {need for need, met in has.items() if met}
    if isinstance(entry, Activity):
        return _AIMS.get(entry.procedures, set())
    return {"a place"} if isinstance(entry, Structure) else set()


def _open_use(rules: Rulebook, entry: Entry, use: NamedEffectUse, usage: Usage, argument: str, path: str) -> Faults:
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
