"""Fields of a hex that `/gm hex` adds and removes as if they were features: `danger level:3`, `hazards only`."""

import re
from typing import NamedTuple

from rules.base.name_matching import Name, Names
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.game import Game
from rules.model.hexes import Hex


class HexField(NamedTuple):
    spelling: str
    field: str
    unset: bool | None = False
    most: int = 0  # the highest number that it takes, if it takes one
    hostile: bool = False  # it describes a danger, so adding it makes the hex hostile

    def text(self, tile: Hex) -> str:
        value = getattr(tile, self.field)
        return "" if value is self.unset else f"{self.spelling} {value}" if self.most else self.spelling


DANGER_LEVEL = HexField("danger level", "danger_level", None, most=25, hostile=True)
FOULED = HexField("fouled", "fouled_in", None)
SEEN_ONLY = HexField("seen only", "reconnoitred", True)
HEX_FIELDS = (
    DANGER_LEVEL,
    HexField("hazards only", "hazards_only", hostile=True),
    HexField("monsters", "monsters"),
    HexField("water borders", "water_borders", None, most=4),
    HexField("cleared", "prepared"),
    FOULED,
    SEEN_ONLY,
)
_NAMES = Names(
    ((mark, Name(mark.spelling, mark.spelling.removesuffix("s"), f"{mark.spelling}s")) for mark in HEX_FIELDS), "mark"
)


def find_hex_field(typed: str) -> HexField | None:
    return next(iter(_NAMES.exactly(re.sub(r"[:\d].*", "", typed))), None)


def set_hex_field(game: Game, hexes: list[str], mark: HexField, typed: str, *, hidden: bool) -> None:
    if hidden and mark is not DANGER_LEVEL:
        raise Refusal(f"{quoted(typed)} can't be kept secret. Put it under add, or leave the hex unexplored.")
    fields = {mark.field: _value(game, mark, typed)} | ({"hostile": True} if mark.hostile and not hidden else {})
    for hex_id in hexes:
        game.edit_hex(hex_id, **fields)


def _value(game: Game, mark: HexField, typed: str) -> int:
    number = re.fullmatch(r"[^:\d-]+:?\s*(\d{1,2})", typed)
    if mark.most and not (number and int(number[1]) <= mark.most):
        raise Refusal(f"{quoted(typed)} needs a number from 0 to {mark.most}, as in {mark.spelling}:2.")
    if not mark.most and re.search(r"[:\d]", typed):
        raise Refusal(f"{quoted(typed)} takes no value. Write {mark.spelling} alone, under add or remove.")
    return int(number[1]) if number else game.turn if mark is FOULED else not mark.unset
