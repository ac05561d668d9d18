"""What the checks of every saved type share. Each function yields the mistakes that its name says."""

from collections.abc import Container, Iterable, Sized
from functools import singledispatch

from rules.base.name_matching import MAX_NAME, is_printable
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.house.key_paths import Mistakes

MAX_ENTRIES = 1000
MAX_TOTAL = 10**12  # for a figure that only takes part in arithmetic, such as RP
MAX_FIGURE = 999  # for a figure that code may loop over, such as a number of dice


@singledispatch
def check(part: object, realm: Realm) -> Mistakes:
    """The mistakes in one saved struct, without those of the structs inside it. An unregistered type has none."""
    yield from ()


def unknown(keys: Iterable[str | None], known: Container[str], what: str) -> Mistakes:
    return (f"{quoted(key)} is not {what}." for key in keys if key is not None and key not in known)


def not_hexes(realm: Realm, *hexes: str) -> Mistakes:
    grid = realm.grid
    return (
        f"{quoted(text)} is not a hex's number, such as {grid.example}." for text in hexes if not grid.is_name(text)
    )


def out_of_range(lowest: int, highest: int, **figures: int | None) -> Mistakes:
    for name, figure in figures.items():
        if figure is not None and not lowest <= figure <= highest:
            yield f"{name} is {figure}, but runs from {lowest} to {highest:,}."


def too_many(most: int, **collections: Sized) -> Mistakes:
    return (f"it has more than {most} {name}." for name, held in collections.items() if len(held) > most)


def repeated(values: Iterable[object], what: str) -> Mistakes:
    if len(given := list(values)) != len(set(given)):
        yield f"it has the same {what} twice."


def bad_names(*names: str) -> Mistakes:
    for name in names:
        if not (name.strip() and is_printable(name) and len(name) <= MAX_NAME):
            yield f"{quoted(name)} can't be a name: 1 to {MAX_NAME} characters, with only plain spaces between."
