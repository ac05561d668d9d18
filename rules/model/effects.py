"""The typed effects that activities, events, structures and features are written in.

Open decisions and delayed effects hold these, so they are part of the saved format.
`rules.engine.apply_effects` applies them.
"""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from rules.base.dice import Amount
from rules.base.structs import Value
from rules.base.terms import Step, Who
from rules.model.modifiers import ModifierType
from rules.model.secrecy_marks import Public, Secret

Track = Literal[
    "unrest", "rp", "aid-rp", "xp", "fame",
    "food", "lumber", "luxuries", "ore", "stone", "any-commodity",
    "corruption", "crime", "decay", "strife", "any-ruin", "every-ruin",
    "chosen",  # the Commodity or Ruin that the activity was aimed at
    "dice", "consumption",  # in the next Upkeep only
]  # fmt: skip
Lasts = Literal["this-turn", "through-next-turn", "next-turn", "always"]
Moment = Literal["next-turn-start", "event-phase", "turn-end", "next-turn-end"]


class Tagged(Value, frozen=True, tag_field="do"):
    pass


class Shift(Tagged, frozen=True):
    track: Public[Track]
    amount: Public[Amount] = 1
    picks: Public[int] = 1  # different Ruins, or different Commodities, each moved by the whole amount
    split: Public[bool] = False  # the amount is shared out freely
    but: Public[tuple[str, ...]] = ()  # tracks that can't be picked; "chosen" means the scene's `choice`
    half_luxuries: Public[bool] = False  # of an amount that is shared out, at most half is Luxuries
    next_turn: Public[bool] = False  # rolled and chosen now, it arrives as the next turn starts


class Gain(Shift, frozen=True, tag="gain"):
    pass


class Lose(Shift, frozen=True, tag="lose"):
    pass


class Pay(Tagged, frozen=True, tag="pay"):
    """A forced cost in RP. Falling short empties the treasury and adds 1 to a Ruin."""

    amount: Public[Amount]


class Refund(Tagged, frozen=True, tag="refund"):
    """Half of what the activity cost comes back."""

    of: Public[Literal["rp", "commodities"]]


class AddModifier(Tagged, frozen=True, tag="modifier"):
    """`to` may name the scene's `{leader}`, `{skill}`, `{group}`, `{event}`, `{choice}` or `{hex}`."""

    type: Public[ModifierType]
    value: Public[int]
    to: Public[tuple[str, ...]] = ()
    lasts: Public[Lasts] = "this-turn"
    once: Public[bool] = False
    turns: Public[Annotated[int, Meta(ge=1, le=99)]] = 1  # how many "next turn" stands for


class AddLock(Tagged, frozen=True, tag="lock"):
    """Bars the activity for the rest of this turn and `turns` more; with no `turns`, for good."""

    turns: Public[int | None] = None
    only: Public[Literal["", "choice", "group", "event", "hex"]] = ""


class Branch(Value, frozen=True):
    label: Public[str]
    effects: Public[Effects] = ()
    needs: Public[str] = ""  # a named condition


class Choose(Tagged, frozen=True, tag="choose"):
    """List the least harmful option first: it is the default."""

    options: Public[tuple[Branch, ...]]
    picks: Public[int] = 1
    who: Public[Who] = Who.PLAYERS


class If(Tagged, frozen=True, tag="if"):
    test: Public[str]  # a named condition, with any argument after a colon: `empty:food`
    then: Public[Effects] = ()
    otherwise: Public[Effects] = ()


class Later(Tagged, frozen=True, tag="later"):
    when: Public[Moment]
    effects: Public[Effects]
    times: Public[int] = 1


class Flat(Tagged, frozen=True, tag="flat"):
    dc: Public[int]
    passed: Public[Effects] = ()
    failed: Public[Effects] = ()


class QueueEvent(Tagged, frozen=True, tag="event"):
    """A named event joins the coming Event phase."""

    name: Public[str]


class Extra(Tagged, frozen=True, tag="extra"):
    step: Public[Step]


class Call(Tagged, frozen=True, tag="call"):
    """Runs a Python function registered with `@call`, for what no other effect can express."""

    name: Public[str]
    argument: Public[str] = ""


class AskGM(Tagged, frozen=True, tag="gm"):
    """Something that needs a person's judgement."""

    text: Secret[str] = "something to settle"


Effect = (
    Gain | Lose | Pay | Refund | AddModifier | AddLock | Choose | If | Later | Flat | QueueEvent | Extra | Call | AskGM
)
Effects = tuple[Effect, ...]
