"""The two base classes of all that is saved. `rules.model` says what a saved field may and may not do."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

_EDITABLE: set[type] = {dict, list}  # and every kind of `State`


class State(Struct, omit_defaults=True):
    """Edited in place, on the private copy that each action works on."""

    def __init_subclass__(cls) -> None:
        _EDITABLE.add(cls)


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Shared between copies, so replaced rather than edited."""


def copied(value: Any) -> Any:  # noqa: ANN401
    """A deep copy of a `State`, dict or list. Frozen values inside it are shared, not copied."""
    kind = type(value)
    if kind is not dict and kind is not list:
        return kind(*[copied(part) if type(part) in _EDITABLE else part for part in astuple(value)])
    twin = value.copy()
    if value and not _EDITABLE.isdisjoint(map(type, value.values() if kind is dict else value)):
        for key, part in parts_of(value):
            twin[key] = copied(part) if type(part) in _EDITABLE else part
    return twin


def parts_of(value: object) -> Iterable[tuple[Any, object]]:
    if isinstance(value, Struct):
        return ((name, getattr(value, name)) for name in value.__struct_fields__)
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list | tuple) else ()
