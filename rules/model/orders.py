from typing import Literal

from msgspec.structs import replace

from rules.base.structs import Value
from rules.model.secrecy_marks import Public

Blank = Literal[
    "skill", "leader", "hex", "settlement", "group", "event", "choice", "amount", "lot", "name", "detail", "army"
]
Fortune = Literal["", "assurance", "supernatural-solution"]


class Order(Value, frozen=True):
    """Each field is text as typed, or the key of an option that was offered. An empty one was left out."""

    activity: Public[str]
    skill: Public[str] = ""
    leader: Public[str] = ""
    hex: Public[str] = ""
    settlement: Public[str] = ""
    group: Public[str] = ""
    event: Public[str] = ""
    choice: Public[str] = ""  # a mode, Commodity, Ruin, role or structure
    amount: Public[str] = ""
    lot: Public[str] = ""
    name: Public[str] = ""
    detail: Public[str] = ""  # a second choice
    fortune: Public[Fortune] = ""
    favored_land: Public[bool] = False
    extras: Public[dict[str, str]] = {}
    proposing: Public[bool] = False  # tells the menus to put it on the board once it is complete, and not to roll it
    army: Public[str] = ""

    def filled(self, blank: Blank, text: str) -> "Order":
        return replace(self, **{blank: text})
