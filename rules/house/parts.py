"""Every typed part of a rulebook or of one of its entries, with its key."""

from collections.abc import Iterator

from msgspec import Struct

from rules.house.mistakes import below
from rules.model import parts_of


def structs_in(value: object, path: str = "") -> Iterator[tuple[str, Struct]]:
    if isinstance(value, Struct):
        yield path, value
    for key, part in parts_of(value):
        if part and not isinstance(part, str | int):
            yield from structs_in(part, below(path, key))
