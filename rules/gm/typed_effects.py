"""Gains and losses as a GM types them: for a hex's feature, a reward, or an invented event's outcome."""

import re
from collections.abc import Callable
from typing import TypeVar, get_args

from rules.base.name_matching import Name, clean_name, match, split_list
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.gm.hexes import means_nothing
from rules.model.effects import Gain, Lose, Track

Read = TypeVar("Read")
_TRACKS: dict[Track, str] = {
    track: track.upper() if track in ("rp", "xp") else track.replace("-", " ").capitalize()
    for track in get_args(Track)
    if track not in ("aid-rp", "chosen", "dice", "consumption")
} | {"fame": Name("Fame", "Infamy")}
_LARGEST = 999
_SHIFT = re.compile(
    r"(?P<sign>[+−–-]|gain |lose )?\s*(?P<amount>(?:[1-9]\d?)?d[1-9]\d?(?:\+[1-9]\d?)?|[1-9]\d{0,3})\s*(?P<track>\D+)",
    re.A,
)
# Where a comma was left out: `+30 xp +10 rp`, `2 food and 1 ore`.
_NEXT_SHIFT = re.compile(r"(?<=[a-z,])\s(?:and\s|(?=[+−–-]\s?d?\d|(?:gain|lose)\s))", re.I)
_THOUSANDS = re.compile(r"(?<=\b\d),(?=\d{3}\b)")


def read_shift(typed: str) -> Gain | Lose:
    """`+2 luxuries`, `-1d4 unrest`, `lose 1 any ruin`."""
    parts = _SHIFT.fullmatch(typed.casefold())
    if not parts:
        raise Refusal(f"{quoted(typed)} isn't a gain or a loss. Write one as +2 luxuries or -1d4 unrest.")
    track = match(parts["track"].strip(), _TRACKS, "stock or track")
    amount = int(parts["amount"]) if parts["amount"].isdigit() else parts["amount"]
    if isinstance(amount, int) and amount > _LARGEST and track != "xp":  # a level takes 1,000 XP
        raise Refusal(f"{quoted(typed)} isn't a gain or a loss that one step can give. Keep it to {_LARGEST} or less.")
    return Gain(track, amount) if parts["sign"] in (None, "+", "gain ") else Lose(track, amount)


def read_shifts(typed: str, most: int) -> tuple[Gain | Lose, ...]:
    return read_list(_NEXT_SHIFT.sub(",", _THOUSANDS.sub("", typed)), read_shift, most)


def read_list(typed: str, read: Callable[[str], Read], most: int) -> tuple[Read, ...]:
    parts = [] if means_nothing(typed) else split_list(typed)
    if len(parts) > most:
        raise Refusal(f"That is {len(parts)} effects in one option. Give {most} at most, with commas between.")
    return tuple(read(clean_name(part, "effect", 80)) for part in parts)
