from rules.book.entry import Entry, Outcomes
from rules.dice import Amount
from rules.model.effects import Effects
from rules.model.modifiers import Modifier
from rules.terms import Rank, Skill, Step


class Activity(Entry, frozen=True, kw_only=True):
    step: Step
    skills: tuple[Skill, ...] = ()
    rank: Rank = Rank.UNTRAINED
    dc: int | None = None  # the Control DC unless given
    dc_plus: int = 0
    dc_plus_if_repeated: int = 0  # when it was attempted last turn too
    cost: Amount = 0  # RP, paid before the roll
    per_turn: dict[int, int] = {}  # attempts for the whole kingdom, from each level
    procedures: tuple[str, ...] = ()  # named functions that read its target and can refuse it
    modifiers: tuple[Modifier, ...] = ()
    in_anarchy: bool = False
    saves_kingdom: bool = False  # allowed in anarchy while the kingdom faces the deadline of Size 0
    price: dict[str, Amount] = {}  # RP owed at a degree; if it can't be paid, a critical failure
    always: Effects = ()  # at every degree, before that degree's own effects
    outcomes: Outcomes = Outcomes()
