"""An order as text short enough for a component's id, so that a half-finished one needs no storing."""

from typing import Any, get_args
from urllib.parse import unquote

from cogs.kit.routes import OBSOLETE
from rules.base.refusal import Refusal
from rules.orders.order import FORTUNE_KEYS, Blank, Order

ROOM = 75  # of an id's 100 characters; the route, its ticket and a blank's code have the rest
_BLANKS: dict[str, Blank] = dict(zip("klhsgecatnd", get_args(Blank), strict=True))
CODES = {blank: code for code, blank in _BLANKS.items()}
_FORTUNES = {str(number): key for number, key in enumerate(FORTUNE_KEYS)}
_ESCAPES = str.maketrans({"%": "%25", ";": "%3B", "|": "%7C"})


def pack(order: Order) -> str:
    """`claim-hex;h4.20;kmagic`. An order's `extras` are left out."""
    parts = [order.activity, *(code + text for code, blank in _BLANKS.items() if (text := getattr(order, blank)))]
    parts += [f"f{FORTUNE_KEYS.index(order.fortune)}"] * bool(order.fortune) + ["v"] * order.favored_land
    return ";".join(part.translate(_ESCAPES) for part in parts)


def unpack(packed: str) -> Order:
    activity, *parts = map(unquote, packed.split(";"))
    given = {part[:1]: part[1:] for part in parts}
    blanks: dict[str, Any] = {blank: given[code] for code, blank in _BLANKS.items() if code in given}
    return Order(activity, fortune=_FORTUNES.get(given.get("f", ""), ""), favored_land="v" in given, **blanks)


def blank_of(code: str) -> Blank:
    if code not in _BLANKS:
        raise Refusal(OBSOLETE)
    return _BLANKS[code]


def fits(order: Order) -> bool:
    return len(pack(order)) <= ROOM
