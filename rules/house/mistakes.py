"""How a mistake in house rules is told: its key, then what is wrong."""

from collections.abc import Collection, Iterable, Iterator

from rules.naming import did_you_mean
from rules.wording import quoted, shortened

Faults = Iterator[str]


def below(path: str, key: object) -> str:
    """`structures.harbor`, `outcomes.success[1]`. The entries of a list are counted from 1."""
    return f"{path}[{key + 1}]" if isinstance(key, int) else f"{path}.{shortened(str(key), 40)}".lstrip(".")


def unknown(path: str, given: Iterable[str], known: Collection[str], what: str) -> Faults:
    for key in given:
        if key not in known:
            yield f"{path}: {quoted(key)} is not {what}.{did_you_mean(key, known)}"
