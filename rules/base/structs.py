"""The two base classes of all that is saved. `rules.model` says what a saved field may and may not do."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

Copier = Callable[[Any], Any]


class State(Struct, omit_defaults=True):
    """Edited in place, on the private copy that each action works on."""


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Shared between copies, so replaced rather than edited."""


def copied(state: State) -> Any:  # noqa: ANN401
    """A deep copy. Frozen values inside it are shared, not copied."""
    twin = replace(state)
    for name, copier in _editable_fields(type(state)):
        setattr(twin, name, copier(getattr(state, name)))
    return twin


@lru_cache(maxsize=256)
def _editable_fields(kind: type[State]) -> list[tuple[str, Copier]]:
    return [(field.name, copier) for field in fields(kind) if (copier := _copier_for(field.type))]


def _copier_for(hint: object) -> Copier | None:
    """None if a value of this type can't be edited. Going by the type saves looking at each of a map's hexes."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is list:
        item = _copier_for(arguments[0])
        return (lambda items: list(map(item, items))) if item else list
    if origin is dict:
        entry = _copier_for(arguments[1])
        return (lambda entries: {key: entry(value) for key, value in entries.items()}) if entry else dict
    if origin is Annotated:
        return _copier_for(arguments[0])
    if origin in (Union, UnionType) and any(map(_copier_for, arguments)):
        (kind,) = set(arguments) - {NoneType}  # an editable type may be optional, but has no other alternative
        present = _copier_for(kind)
        return lambda value: present(value) if present and value is not None else None
    return copied if isinstance(hint, type) and issubclass(hint, State) else None


def parts_of(value: object) -> Iterable[tuple[Any, object]]:
    if isinstance(value, Struct):
        return ((name, getattr(value, name)) for name in value.__struct_fields__)
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list | tuple) else ()
