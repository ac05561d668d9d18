"""A check that has been rolled, and can still be amended."""

from dataclasses import dataclass

from rules.base.terms import Degree
from rules.checks.check import Check


@dataclass
class PendingRoll:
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
