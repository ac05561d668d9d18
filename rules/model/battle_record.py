"""What happened in a battle, as data. Armies and fortifications go by their index in its lists."""

from typing import Literal

from rules.base.structs import Value
from rules.base.terms import Degree
from rules.model.secrecy_marks import Public

# "ranged": a ranged Strike, where none means melee. "fort": a ranged Strike whose target is a fortification.
# "reckless": an Advance with Reckless Flankers. "stay-back": an Outflank that doesn't engage if it needn't.
Variant = Literal["", "ranged", "fort", "reckless", "stay-back"]
Affliction = Literal["shaken", "weary", "mired"]
MarkKind = Literal[
    Affliction, "outflanked", "exposed", "guarded", "shielded", "no-reactions", "suppressed", "momentum"
]  # fmt: skip


class Move(Value, frozen=True):
    """A war action, with all that it needs chosen."""

    action: Public[str]
    target: Public[int | None] = None
    variant: Public[Variant] = ""
    ally: Public[int | None] = None  # whom a Defensive Stance relieves


class _Beat(Value, frozen=True, tag_field="is"):
    army: Public[int]


class Acted(_Beat, frozen=True, tag="acted"):
    """A war action or a reaction begins. Its roll and its consequences follow it."""

    move: Public[Move]


class Rolled(_Beat, frozen=True, tag="rolled"):
    purpose: Public[Literal["action", "rout", "flames"]]
    die: Public[int]
    bonus: Public[int]
    dc: Public[int]
    degree: Public[Degree]


class RolledFlat(_Beat, frozen=True, tag="flat"):
    purpose: Public[Literal["undetected", "shaken", "defeated"]]
    die: Public[int]
    dc: Public[int]


class Shifted(_Beat, frozen=True, tag="shifted"):
    figure: Public[Literal[Affliction, "hp"]]
    before: Public[int]
    after: Public[int]


class Marked(_Beat, frozen=True, tag="marked"):
    """It gains a passing condition: see `rules.model.battles.Mark`."""

    kind: Public[MarkKind]
    value: Public[int] = 0
    against: Public[int | None] = None


Turning = Literal[
    "engaged", "disengaged", "distant", "near", "fled", "routed", "rallied", "steadfast", "defeated", "destroyed",
    "unfortified", "relieved", "drank", "interrupted",
]  # fmt: skip


class Became(_Beat, frozen=True, tag="became"):
    what: Public[Turning]
    other: Public[int | None] = None  # whom it engaged, or broke free of


class Battered(_Beat, frozen=True, tag="battered"):
    """`army` damages a fortification, which falls at 0 HP."""

    fort: Public[int]
    before: Public[int]
    after: Public[int]


Beat = Acted | Rolled | RolledFlat | Shifted | Marked | Became | Battered
