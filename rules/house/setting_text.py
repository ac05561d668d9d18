"""A setting and its value in plain words."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from rules.base.wording import capitalised
from rules.book.tables import Pace
from rules.house.settings import Setting

PACE_MEANINGS: dict[Pace, str] = {
    "published": "The published XP",
    "brisk": "More XP for land, RP, building and milestones",
    "party": "A level each turn, until it has the party's",
}


def meaning_of(setting: Setting) -> str:
    """A setting of one row of a table starts with that row: `City · Its Consumption`."""
    _, *rows, _ = setting.key.split(".")
    return " · ".join([*map(capitalised, rows), setting.about])


def value_text(value: object) -> str:
    match value:
        case bool():
            return "On" if value else "Off"
        case dict() if list(value) in ([0], [1]):  # one figure that always holds
            return value_text(*value.values())
        case dict() if all(isinstance(step, int) for step in value):
            return ", ".join(_steps(value)) or "None"
        case dict():
            return ", ".join(f"{name} {figure}" for name, figure in value.items())
        case tuple():
            return ", ".join(map(value_text, value)) or "None"
        case "dc":
            return "DC"
    return capitalised(str(value)) or "None"


def _steps(figures: Mapping[int, object]) -> Iterator[str]:
    """Each figure with the range in which it holds: `10 at 1–4`, `1 from 17`."""
    starts = sorted(figures)
    for start, following in zip_longest(starts, starts[1:]):
        if following is None:
            yield f"{figures[start]} from {start}"
        elif following == start + 1:
            yield f"{figures[start]} at {start}"
        else:
            yield f"{figures[start]} at {start}{' to ' if start < 0 else '–'}{following - 1}"
