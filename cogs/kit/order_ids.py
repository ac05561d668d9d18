"""An order as text short enough for a component's id, so that a half-finished one needs no storing."""

from typing import Any
from urllib.parse import unquote

from cogs.kit.routes import OBSOLETE
from rules.base.refusal import Refusal
from rules.model.orders import Blank, Fortune, Order

ROOM = 75  # of an id's 100 characters; the route, its ticket and a blank's code have the rest
# Buttons that are already posted hold these codes, so none may change or be used again.
CODES: dict[Blank, str] = {
    "skill": "k",
    "leader": "l",
    "hex": "h",
    "settlement": "s",
    "group": "g",
    "event": "e",
    "choice": "c",
    "amount": "a",
    "lot": "t",
    "name": "n",
    "detail": "d",
    "army": "y",
}
_FORTUNE_CODES: dict[Fortune, str] = {"assurance": "f1", "supernatural-solution": "f2"}
_FAVORED_LAND = "v"
_PROPOSING = "p"
_BLANKS = {code: blank for blank, code in CODES.items()}
_ESCAPES = str.maketrans({"%": "%25", ";": "%3B", "|": "%7C"})


def pack(order: Order) -> str:
    """`claim-hex;h4.20;kmagic`. An order's `extras` are left out."""
    parts = [order.activity, *(code + text for blank, code in CODES.items() if (text := getattr(order, blank)))]
    if order.fortune:
        parts.append(_FORTUNE_CODES[order.fortune])
    if order.favored_land:
        parts.append(_FAVORED_LAND)
    if order.proposing:
        parts.append(_PROPOSING)
    return ";".join(part.translate(_ESCAPES) for part in parts)


def unpack(packed: str) -> Order:
    activity, *parts = map(unquote, packed.split(";"))
    fields: dict[str, Any] = {_BLANKS[part[0]]: part[1:] for part in parts if part[:1] in _BLANKS}
    fields["fortune"] = next((fortune for fortune, code in _FORTUNE_CODES.items() if code in parts), "")
    return Order(activity, favored_land=_FAVORED_LAND in parts, proposing=_PROPOSING in parts, **fields)


def blank_of(code: str) -> Blank:
    if code not in _BLANKS:
        raise Refusal(OBSOLETE)
    return _BLANKS[code]


def fits(order: Order) -> bool:
    return len(pack(order)) <= ROOM
