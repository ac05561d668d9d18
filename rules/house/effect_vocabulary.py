"""The named effects and conditions that any entry in house rules may use, and what each takes as its argument.

The rest are special: each was written for one built-in entry, and relies on the `Scene` which that entry sets up.
"""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple, get_args

from rules.base.dice import AMOUNT, parse_amount
from rules.base.terms import Commodity
from rules.book import Rulebook
from rules.book.events import DegreeName

Argument = Literal["", "number", "text", "structure", "activity", "event", "tag", "stock", "degree"]
Need = Literal["", "an event", "a place", "a settlement"]
MAX_ARGUMENT = 99
MAX_AMOUNT = 100
MAX_SUM = 10_000  # of RP or XP


class Usage(NamedTuple):
    argument: Argument = ""
    needs: Need = ""


OPEN_CALLS = {
    "tell": Usage("text"),
    "feast": Usage(),
    "feed-every-settlement": Usage(),
    "plunder-dice": Usage("number"),
    "good-omen": Usage(),
    "ill-omen": Usage(),
    "creative-solution": Usage(),
    "supernatural-solution": Usage(),
    "aid": Usage("number"),
    "tend-plague": Usage("number"),
    "end-every": Usage("event"),
    "end-one": Usage("tag"),
    "wreck-site": Usage(),
    "end-event": Usage(),
    "buy-off": Usage("number", "an event"),
    "ease-dc": Usage("number", "an event"),
    "second-stage": Usage("", "an event"),
    "reveal-place": Usage("", "an event"),
    "harder-next-time": Usage("number", "an event"),
    "recur": Usage("", "an event"),
    "wreck-structure": Usage("", "a place"),
    "wreck-lots": Usage("number", "a place"),
    "wreck-wall": Usage("", "a place"),
    "wreck-nearest-site": Usage("", "a place"),
    "give-structure": Usage("structure", "a settlement"),
}
OPEN_CONDITIONS = {
    "repeated": Usage(),
    "empty": Usage("stock"),
    "kingdom-has": Usage("structure"),
    "settlement-has": Usage("structure"),
    "settlement-lacks": Usage("structure"),
    "success-at": Usage("activity"),
    "no-success-at": Usage("activity"),
    "no-attempt-at": Usage("activity"),
    "treasury-holds": Usage("number"),
    "stores-hold": Usage("number"),
    "event-running": Usage("tag"),
    "still-running": Usage("", "an event"),
    "first-check": Usage("", "an event"),
    "last-check-was": Usage("degree", "an event"),
    "has-run": Usage("number", "an event"),
}


def choices_for(argument: Argument, rules: Rulebook) -> Collection[str] | None:
    """The valid arguments of that kind, or None if it is free text or a number."""
    choices: dict[Argument, Collection[str]] = {
        "structure": rules.structures,
        "activity": rules.activities,
        "event": rules.events,
        "tag": sorted({tag for event in rules.events.values() for tag in event.tags}),
        "stock": ("rp", "fame", *Commodity),
        "degree": [degree.replace("_", "-") for degree in get_args(DegreeName)],
    }
    return choices.get(argument)


def form_of(argument: str) -> str:
    """`<number>` or `<dice>` for an argument that is one, within the limits. Any other is returned unchanged."""
    if re.fullmatch("[1-9][0-9]?", argument):
        return "<number>"
    return "<dice>" if re.fullmatch(AMOUNT, argument, re.ASCII) and highest(argument) <= MAX_AMOUNT else argument


def highest(amount: int | str) -> int:
    """The most that an amount can come to, with a d12 for a Resource Die and 4 for the players' number."""
    if isinstance(amount, int):
        return amount
    count, unit, plus = parse_amount(amount)
    return count * ({"rd": 12, "n": 4}.get(unit) or int(unit[1:])) + plus
