"""Who may know each field of the model and of the rulebook. A test checks that every field has one mark.

- `Public`: anyone. What it holds may have secret fields of its own.
- `Secret`: only the GM. Players get its default.
- `Screened`: players get the part that `rules.core.secrets` picks for them, and its default if nothing is picked.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Annotated, NamedTuple, TypeVar, cast, get_args

from msgspec import Meta, Struct
from msgspec.structs import FieldInfo, fields, replace


class Mark(Enum):
    PUBLIC = auto()
    SECRET = auto()
    SCREENED = auto()


Held = TypeVar("Held")
Public = Annotated[Held, Mark.PUBLIC]
Secret = Annotated[Held, Mark.SECRET]
Screened = Annotated[Held, Mark.SCREENED]


def marks_of(struct: type[Struct]) -> dict[str, Mark | None]:
    return {field.name: _mark(field) for field in _fields(struct)}


def structs_within(hint: object) -> set[type[Struct]]:
    """Every struct that a value of this type can hold, at any depth."""
    found: set[type[Struct]] = set()
    waiting = list(_structs_named(hint))
    while waiting:
        if (struct := waiting.pop()) not in found:
            found.add(struct)
            waiting += (inner for field in _fields(struct) for inner in _structs_named(field.type))
    return found


def without_secrets(value: Held, **shown: object) -> Held:
    """The value with each field that isn't `Public` reset to its default, at any depth. Copied only if needed.

    `shown` has the fields that the caller has already made fit for players.
    """
    if isinstance(value, Struct):
        return cast("Held", _struct_without_secrets(value, shown))
    if isinstance(value, dict):
        entries = {key: without_secrets(entry) for key, entry in value.items()}
        return value if entries == value else cast("Held", entries)
    if isinstance(value, list | tuple | frozenset):
        items = type(value)(map(without_secrets, value))
        return value if items == value else cast("Held", items)
    return value


class _Hiding(NamedTuple):
    defaults: dict[str, object]  # of the fields to hide
    to_search: list[str]  # public fields that may have secret fields inside them


def _struct_without_secrets(struct: Struct, changes: dict[str, object]) -> Struct:
    """`changes` starts with the caller's own replacements, and is edited in place."""
    defaults, to_search = _hiding(type(struct))
    for name, default in defaults.items():
        if name not in changes and getattr(struct, name) != default:
            changes[name] = default
    for name in to_search:
        if name not in changes and (part := getattr(struct, name)) and (safe := without_secrets(part)) is not part:
            changes[name] = safe
    return replace(struct, **changes) if changes else struct


@lru_cache(maxsize=256)
def _hiding(struct: type[Struct]) -> _Hiding:
    hiding = _Hiding({}, [])
    for field in _fields(struct):
        if _mark(field) is not Mark.PUBLIC:
            hiding.defaults[field.name] = field.default_factory() if callable(field.default_factory) else field.default
        elif any(set(marks_of(inner).values()) - {Mark.PUBLIC} for inner in structs_within(field.type)):
            hiding.to_search.append(field.name)
    return hiding


_fields = lru_cache(maxsize=256)(fields)


def _mark(field: FieldInfo) -> Mark | None:
    for note in getattr(field.type, "__metadata__", ()):
        if isinstance(note, Mark):
            return note
        if isinstance(note, Meta) and note.description:  # a setting: see `rules.book.ranges.about`
            return Mark.PUBLIC
    return None


def _structs_named(hint: object) -> Iterator[type[Struct]]:
    if isinstance(hint, type) and issubclass(hint, Struct):
        yield hint
    for argument in get_args(hint):
        yield from _structs_named(argument)
