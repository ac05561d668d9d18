"""Gains, losses and modifiers as a GM types them: for a hex's feature, a reward, or an invented event's outcome."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar, get_args

from rules.base.name_matching import Name, Names, clean_name, match, means_nothing, split_list
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.gm.modifiers import EVERY_CHECK, UPKEEP_TARGETS, modifier_targets
from rules.model.effects import AddModifier, Gain, Lasts, Lose, Track
from rules.model.modifiers import Modifier, ModifierType

Read = TypeVar("Read")
TypedEffect = Gain | Lose | AddModifier
_TRACKS: dict[Track, str] = {
    track: track.replace("-", " ").capitalize()
    for track in get_args(Track)
    if track not in ("aid-rp", "chosen", "dice", "consumption")
} | {
    "rp": Name("RP", "RPs", "Resource Points"),
    "xp": Name("XP", "Kingdom XP", "Experience", "Exp"),
    "fame": Name("Fame", "Infamy", "Fame points"),
    "luxuries": Name("Luxuries", "Luxury"),
    "any-commodity": Name("Any commodity", "Commodity", "Commodities"),
    "any-ruin": Name("Any ruin", "Ruin"),
}
_TRACK_NAMES = Names(_TRACKS.items(), "stock or track")
_LARGEST = 999
_AMOUNT = r"(?:[1-9]\d?)?(?:d[1-9]\d?|rd(?= ))(?:\+[1-9]\d?)?|[1-9]\d{0,3}"
_SHIFT = re.compile(rf"(?P<sign>[+−–-]|gain |lose )?\s*(?P<amount>{_AMOUNT})\s*(?P<track>\D+)", re.A)
_BONUS = re.compile(
    r"(?P<sign>[+−–-])?\s*(?P<value>[1-9]\d?)\s+(?:(?P<type>status|circumstance|item|untyped)\b\s*)?"
    r"(?:(?:bonus|penalty)\b\s*)?(?:(?:to|on)\s+)?(?P<target>.*?)(?:\s*\bchecks?)?",
    re.A,
)
_DURATION = re.compile(
    r"\s+(?:(?:for |in )?(?:(?P<this>this turn)|(?:the )?(?P<next>next turn))|through next turn"
    r"|for (?:the next )?(?P<turns>[1-9]\d?) (?:more )?(?:turn|month)s?"
    r"|(?P<always>always|forever|for good|permanently|until lifted))\.?$",
    re.A | re.I,
)
# Where a comma was left out: `+30 xp +10 rp`, `2 food and 1 ore`.
_NEXT_SHIFT = re.compile(
    r"(?<=[a-z,])\s(?:and\s(?=[+−–-]|d?\d|(?:gain|lose)\s)|(?=[+−–-]\s?d?\d|(?:gain|lose)\s))", re.I
)
_NAME_FIRST = re.compile(rf"(?P<name>[a-z ]{{2,30}}?):?\s+(?P<amount>[+−–-]?(?:{_AMOUNT}))", re.A | re.I)
# The rules' usual way to give RP: `2 RD of RP`, `1 Resource Die RP`.
_DICE_OF_RP = re.compile(r"(?<=\d) ?(?:rds?|resource (?:die|dice)) (?:of |in )?(?=rps?\b|resource points)", re.I)
_THOUSANDS = re.compile(r"(?<=\b\d),(?=\d{3}\b)")


def read_shift(typed: str) -> Gain | Lose:
    """`+2 luxuries`, `-1d4 unrest`, `lose 1 any ruin`, `+2rd rp`."""
    parts = _SHIFT.fullmatch(typed.casefold())
    if not parts:
        raise Refusal(f"{quoted(typed)} isn't a gain or a loss. Write one as +2 luxuries or -1d4 unrest.")
    track = _TRACK_NAMES.find(parts["track"])
    amount = int(parts["amount"]) if parts["amount"].isdigit() else parts["amount"]
    if isinstance(amount, int) and amount > _LARGEST and track != "xp":  # a level takes 1,000 XP
        raise Refusal(f"{quoted(typed)} isn't a gain or a loss that one step can give. Keep it to {_LARGEST} or less.")
    return Gain(track, amount) if parts["sign"] in (None, "+", "gain ") else Lose(track, amount)


def read_bonus(realm: Realm, typed: str) -> Modifier:
    """`+1 trade`, `-2 status to quell unrest`, `+1 resource dice`, `-1 consumption`. It is circumstance unless said."""
    parts = _BONUS.fullmatch(typed.casefold())
    if not parts:
        raise Refusal(f"{quoted(typed)} isn't a modifier. Write one as +1 trade, -2 status to culture or +1 dice.")
    value = int(parts["value"]) * (1 if parts["sign"] in (None, "+") else -1)
    target = match(parts["target"] or EVERY_CHECK, modifier_targets(realm), "ability, skill or activity")
    if target in UPKEEP_TARGETS:
        return Modifier(ModifierType(target), value)
    to = () if target == EVERY_CHECK else (target,)
    return Modifier(ModifierType(parts["type"] or ModifierType.CIRCUMSTANCE), value, to=to)


def read_effect(realm: Realm, typed: str) -> TypedEffect:
    """A gain or a loss, or else a modifier with how long it lasts: `-1 trade for 3 turns`."""
    duration = _DURATION.search(typed)
    what = typed[: duration.start()] if duration else typed
    shift = _SHIFT.fullmatch(what.casefold())
    if shift and _TRACK_NAMES.meant(shift["track"]):
        if duration:
            raise Refusal(f"{quoted(what)} happens once, and at once. Leave out {quoted(duration[0].strip())}.")
        return read_shift(what)
    try:
        bonus = read_bonus(realm, what)
    except Refusal:
        raise Refusal(
            f"{quoted(typed)} isn't a gain, a loss or a modifier. Write one as +30 xp, -1d4 unrest or +1 trade for 3 "
            "turns. It can be of XP, RP, Fame, Unrest, a Commodity or a Ruin, or on a skill, ability or activity."
        ) from None
    lasts, turns = _lasting(duration), int(duration["turns"] or 1) if duration else 1
    if bonus.type in UPKEEP_TARGETS and lasts != "always":  # this turn's Upkeep is over
        lasts = "next-turn"
    return AddModifier(bonus.type, bonus.value, bonus.to, lasts, turns=turns)


def _lasting(duration: re.Match[str] | None) -> Lasts:
    named: dict[str, Lasts] = {"this": "this-turn", "next": "next-turn", "always": "always"}
    return next((lasts for group, lasts in named.items() if duration and duration[group]), "through-next-turn")


def read_shifts(typed: str, most: int) -> tuple[Gain | Lose, ...]:
    return read_list(_with_commas(typed), read_shift, most)


def read_effects(realm: Realm, typed: str, most: int) -> tuple[TypedEffect, ...]:
    return read_list(_with_commas(typed), partial(read_effect, realm), most)


def read_list(typed: str, read: Callable[[str], Read], most: int) -> tuple[Read, ...]:
    parts = [] if means_nothing(typed) else split_list(typed)
    if len(parts) > most:
        raise Refusal(f"That is {len(parts)} effects in one option. Give {most} at most, with commas between.")
    return tuple(read(clean_name(part, "effect", 80)) for part in parts)


def _with_commas(typed: str) -> str:
    """The list with a comma after each entry, and the amount first in each: `Unrest +1` becomes `+1 Unrest`."""
    entries = (entry.rstrip(".") for entry in split_list(_DICE_OF_RP.sub("rd ", _THOUSANDS.sub("", typed))))
    turned = (found.expand(r"\g<amount> \g<name>") if (found := _NAME_FIRST.fullmatch(it)) else it for it in entries)
    return _NEXT_SHIFT.sub(",", ",".join(turned))
