from typing import Annotated

from msgspec import Meta

from rules.book.bounds import Few, Level, Positive
from rules.book.entry import Entry, Outcomes
from rules.dice import Amount
from rules.model.effects import Effects
from rules.model.modifiers import Modifier
from rules.terms import Rank, Skill, Step


class Activity(Entry, frozen=True, kw_only=True):
    step: Step
    slot: Few = 0  # its place among the Commerce steps, each of which allows one activity
    skills: tuple[Skill, ...] = ()
    rank: Rank = Rank.UNTRAINED
    dc: Positive | None = None  # the Control DC unless given
    dc_text: str = "Control"  # for the rule look-up, where a procedure sets the DC
    dc_plus: int = 0
    dc_plus_if_repeated: int = 0  # when it was attempted last turn too
    cost: Amount = 0  # RP, paid before the roll
    gp: dict[Level, Annotated[int, Meta(ge=0, le=100_000)]] = {}  # the size of a purse, from each level
    per_turn: dict[Level, Few] = {}  # attempts for the whole kingdom, from each level
    procedures: tuple[str, ...] = ()  # named functions that read its target and can refuse it
    modifiers: tuple[Modifier, ...] = ()
    whole_council: bool = False  # it takes every Leadership activity of every leader
    any_time: bool = False  # allowed in the Event phase and between turns too
    in_anarchy: bool = False
    saves_kingdom: bool = False  # allowed in anarchy while the kingdom faces the deadline of Size 0
    price: dict[str, Amount] = {}  # RP owed at a degree; if it can't be paid, a critical failure
    always: Effects = ()  # at every degree, before that degree's own effects
    outcomes: Outcomes = Outcomes()
