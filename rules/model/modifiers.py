from collections.abc import Set
from enum import auto
from functools import lru_cache

from rules.base.structs import Value
from rules.base.terms import Degree, Term
from rules.model.secrecy_marks import Public


class ModifierType(Term):
    ABILITY = auto()
    PROFICIENCY = auto()
    STATUS = auto()
    FEAT = auto()  # a feat's status bonus, at a table where it adds to the others
    LEADERSHIP = auto()  # the own bonus of the leader who rolls, at a table that has those
    CIRCUMSTANCE = auto()
    ITEM = auto()
    VACANCY = auto()
    UNTYPED = auto()
    # These change something other than a check's total, and always add up.
    DEGREE = auto()
    ROLL_TWICE = "roll-twice"
    DICE = auto()
    CONSUMPTION = auto()


class Modifier(Value, frozen=True):
    """A bonus or penalty, and the checks that it applies to.

    A check has tags: its skill, ability, activity and step, and others such as `leader:ruler`. Each entry of `to` is
    one way to match, and needs all of its words: `["culture", "quell-unrest magic"]`. No entry means every check.
    """

    type: Public[ModifierType]
    value: Public[int]
    source: Public[str] = ""  # only a label
    to: Public[tuple[str, ...]] = ()
    first_turn: Public[int] = 0
    last_turn: Public[int | None] = None
    once: Public[bool] = False  # used up by the first check that it applies to
    hex: Public[str] = ""  # it ends if the kingdom loses this hex
    imported: Public[bool] = False  # it came with a Foundry sheet, so the next sheet replaces it
    key: Public[str] = ""  # the feat or activity that gave it, for rules that need to find it
    only_at: Public[Degree | None] = None  # a shift of degree waits for a check that comes out at this one

    def applies_to(self, tags: Set[str]) -> bool:
        return not self.to or any(map(tags.__ge__, _words_of(self.to)))

    def holds_in(self, turn: int) -> bool:
        return self.first_turn <= turn and (self.last_turn is None or turn <= self.last_turn)


@lru_cache(maxsize=1024)
def _words_of(ways: tuple[str, ...]) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(way.split()) for way in ways)
