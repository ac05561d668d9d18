from typing import Annotated

from msgspec import Meta

from rules.base.dice import Amount
from rules.base.terms import Degree, Rank, Skill, Step
from rules.book.entry import Entry, Outcomes
from rules.book.ranges import Few, Level, Positive
from rules.model.effects import Effects
from rules.model.modifiers import Modifier
from rules.model.secrecy_marks import Public

BUILD = "build-structure"


class Activity(Entry, frozen=True, kw_only=True):
    step: Public[Step]
    slot: Public[Few] = 0  # which Commerce step it belongs to; each step allows one activity
    skills: Public[tuple[Skill, ...]] = ()
    rank: Public[Rank] = Rank.UNTRAINED
    at_any_rank: Public[tuple[Skill, ...]] = ()  # those of its skills that don't need that rank
    dc: Public[Positive | None] = None  # the Control DC unless given
    dc_text: Public[str] = "Control"  # for the rule look-up, where a procedure sets the DC
    dc_plus: Public[int] = 0
    dc_plus_if_repeated: Public[int] = 0  # when it was attempted last turn too
    cost: Public[Amount] = 0  # RP, paid before the roll
    gp: Public[dict[Level, Annotated[int, Meta(ge=0, le=100_000)]]] = {}  # gp by kingdom level
    per_turn: Public[dict[Level, Few]] = {}  # attempts for the whole kingdom, from each level
    repeatable: Public[bool] = False  # one leader may take it again in the same turn
    not_with: Public[tuple[str, ...]] = ()  # activities that can't be aimed at the same hex earlier in the turn
    procedures: Public[tuple[str, ...]] = ()  # named functions that read its target and can refuse it
    modifiers: Public[tuple[Modifier, ...]] = ()
    whole_council: Public[bool] = False  # it takes every Leadership activity of every leader
    any_time: Public[bool] = False  # allowed in the Event phase and between turns too
    in_anarchy: Public[bool] = False
    saves_kingdom: Public[bool] = False  # allowed in anarchy while the kingdom faces the deadline of Size 0
    price: Public[dict[str, Amount]] = {}  # RP owed by degree; unpaid, the result is a critical failure
    price_is_forced: Public[bool] = False  # unpaid, it is a forced cost instead, and a success is a failure
    always: Public[Effects] = ()  # at every degree, before that degree's own effects
    outcomes: Public[Outcomes] = Outcomes()

    @property
    def ranks(self) -> dict[Skill, Rank]:
        """Each of its skills, with the rank that it needs."""
        return dict.fromkeys(self.skills, self.rank) | dict.fromkeys(self.at_any_rank, Rank.UNTRAINED)

    def price_at(self, degree: Degree) -> int | str:
        return self.price.get(degree.name.lower(), 0)
