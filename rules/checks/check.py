"""A check before it is rolled, and while its roll can be amended."""

from dataclasses import dataclass

from rules.base.structs import Value
from rules.base.terms import Degree, Skill
from rules.core.actor import Actor, roles_of
from rules.core.realm import Realm
from rules.model.modifiers import Modifier
from rules.model.orders import Fortune


class Check(Value, frozen=True):
    skills: tuple[Skill, ...]  # the best of these is used
    dc: int
    tags: frozenset[str] = frozenset()  # its skill and ability are added to these
    hexes: tuple[str, ...] = ()  # where it is aimed
    modifiers: tuple[Modifier, ...] = ()  # particular to this check
    fortune: Fortune = ""  # declared before the roll
    waived: str = ""  # the key of a modifier that doesn't count
    unpaid: tuple[float, ...] = ()  # by degree, the chance that its price can't be paid
    unpaid_is: Degree = Degree.CRITICAL_FAILURE  # the best that it can then be


def leader_tags(realm: Realm, actor: Actor) -> list[str]:
    """The tag `leader:<role>` for the actor's own leader, if they play one."""
    return [f"leader:{role}" for role in roles_of(realm, actor)[:1]]


@dataclass
class PendingRoll:
    """A check that has been rolled, and can still be amended."""

    check: Check
    die: int | None
    fortune: bool  # a fortune effect has been used, so no other can be
    remarks: list[str]
    ruled: Degree | None = None  # a degree that stands whatever the die says
    at_least: Degree = Degree.CRITICAL_FAILURE


def reroll(pending: PendingRoll, die: int, how: str) -> None:
    """The new die stands, even if it is worse."""
    pending.remarks.append(f"rerolled from {pending.die}: {how}")
    pending.die, pending.fortune, pending.at_least = die, True, Degree.CRITICAL_FAILURE
