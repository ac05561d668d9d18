"""A part of the house rules is named by its key, such as `structures.harbor`. A mistake starts with one."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from rules.base.name_matching import did_you_mean
from rules.base.structs import parts_of
from rules.base.wording import quoted, shortened

Faults = Iterator[str]


def below(path: str, key: object) -> str:
    """`structures.harbor`, `outcomes.success[1]`. The entries of a list are counted from 1."""
    return f"{path}[{key + 1}]" if isinstance(key, int) else f"{path}.{shortened(str(key), 40)}".lstrip(".")


def unknown(path: str, given: Iterable[str], known: Collection[str], what: str) -> Faults:
    for key in given:
        if key not in known:
            yield f"{path}: {quoted(key)} is not {what}.{did_you_mean(key, known)}"


def structs_in(value: object, path: str = "") -> Iterator[tuple[str, Struct]]:
    if isinstance(value, Struct):
        yield path, value
    for key, part in parts_of(value):
        if part and not isinstance(part, str | int):
            yield from structs_in(part, below(path, key))
