"""Paths that name a part of the house rules, such as `structures.harbor`. Each mistake's text starts with one."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from rules.base.name_matching import did_you_mean
from rules.base.structs import parts_of
from rules.base.wording import quoted, shortened

Mistakes = Iterator[str]


def below(path: str, key: object) -> str:
    """The path of a field or a list item: `structures.harbor`, `outcomes.success[1]`. Items are counted from 1."""
    return f"{path}[{key + 1}]" if isinstance(key, int) else f"{path}.{shortened(str(key), 40)}".lstrip(".")


def unknown(path: str, given: Iterable[str], known: Collection[str], what: str) -> Mistakes:
    for key in given:
        if key not in known:
            yield f"{path}: {quoted(key)} is not {what}.{did_you_mean(key, known)}"


def structs_in(value: object, path: str = "") -> Iterator[tuple[str, Struct]]:
    if isinstance(value, Struct):
        yield path, value
    for key, part in parts_of(value):
        if part and not isinstance(part, str | int):
            yield from structs_in(part, below(path, key))
