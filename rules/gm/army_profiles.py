"""Reading what sets a specialized army apart, as the GM types it: `hp 6, ac +1, high maneuver, ranged`."""

import re
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from rules.base.name_matching import clean_name, split_list
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.model.armies import ArmyProfile, Offset

MOST_UNIQUE_TACTICS = 6
_FIELDS = {"hp": "hp", "rout": "rout_threshold", "consumption": "consumption", "level": "lowest_level"}
_WORDS: dict[str, dict[str, object]] = {
    "fearless": {"fearless": True},
    "high maneuver": {"high_save": "maneuver"},
    "high morale": {"high_save": "morale"},
    "melee": {"strikes": ("melee",)},
    "ranged": {"strikes": ("ranged",)},
    "both": {"strikes": ("melee", "ranged")},
}
_FIGURE = re.compile(r"([a-z]+) ?([+-]?)([0-9]{1,3})")
_HOW = (
    "Give any of: hp 6, rout 1, consumption 2, level 5, fearless, high maneuver, high morale, melee, ranged, both, "
    "darkvision, unique and a tactic's name, or an offset such as ac +1 to scouting, ac, maneuver, morale, "
    "attack or recruitment."
)


def read_profile(profile: ArmyProfile, typed: str) -> ArmyProfile:
    """The profile with the typed changes."""
    for part in split_list(typed):
        profile = replace(profile, **_changes(profile, " ".join(part.split())))
        try:
            msgspec.convert(msgspec.to_builtins(profile), ArmyProfile)
        except msgspec.ValidationError:
            raise Refusal(
                f"{quoted(part)} is out of range. HP run from 1 to 100, a level from 1 to 20, and an offset to ±20."
            ) from None
    return profile


def with_unique_tactic(profile: ArmyProfile, typed: str) -> ArmyProfile:
    names = tuple(dict.fromkeys((*profile.unique_tactics, clean_name(typed, "tactic's name"))))
    if len(names) > MOST_UNIQUE_TACTICS:
        raise Refusal(f"An army has {MOST_UNIQUE_TACTICS} unique tactics at most. Give `basic` to start afresh.")
    return replace(profile, unique_tactics=names)


def _changes(profile: ArmyProfile, part: str) -> dict[str, Any]:
    words = part.casefold().replace("−", "-")
    if words in _WORDS:
        return _WORDS[words]
    if words == "darkvision":
        return {"senses": ("darkvision",)}
    if words.startswith("unique "):
        return {"unique_tactics": with_unique_tactic(profile, part.partition(" ")[2]).unique_tactics}
    if found := _FIGURE.fullmatch(words):
        name, sign, figure = found.groups()
        if name in _FIELDS and not sign:
            return {_FIELDS[name]: int(figure)} | ({"fearless": False} if name == "rout" else {})
        if name in get_args(Offset) and (sign or not int(figure)):
            return {"offsets": {**profile.offsets, name: int(sign + figure)}}
    raise Refusal(f"{quoted(part)} isn't one of an army's figures. {_HOW}")
