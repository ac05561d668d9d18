"""The two base classes of all that is saved. `rules.model` says what a saved field may and may not do."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct


class State(Struct, omit_defaults=True):
    """Edited in place, on the private copy that each action works on."""


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Shared between copies, so replaced rather than edited."""


def parts_of(value: object) -> Iterable[tuple[Any, object]]:
    if isinstance(value, Struct):
        return ((name, getattr(value, name)) for name in value.__struct_fields__)
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list | tuple) else ()
