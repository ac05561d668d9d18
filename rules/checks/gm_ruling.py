"""The GM names the degree of the latest roll."""

from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.base.terms import Degree
from rules.checks.roll import AMENDMENT_KINDS, AmendmentKind, PendingRoll, checks_in
from rules.core.game import Game
from rules.model.report import Amendment, Report

RULING = "ruling"
NO_ROLL = "The latest action rolled no skill check. For an earlier roll, `/gm undo` it and roll again."
DEGREES = {degree.name.lower(): degree.label.capitalize() for degree in reversed(Degree)}


def overrule(latest: Report | None, typed: str) -> Amendment:
    """For the last check in the report of the kingdom's latest action."""
    degree = Degree[match(typed, DEGREES, "degree").upper()]
    checks = checks_in(latest) if latest else []
    if not checks:
        raise Refusal(NO_ROLL)
    if checks[-1].degree is degree:
        raise Refusal(f"The latest roll is a {degree.label} already. Name another degree.")
    return Amendment(len(checks) - 1, RULING, degree)


def _rule(game: Game, pending: PendingRoll, degree: int) -> None:
    if pending.ruled is None:
        pending.remarks.append("the GM ruled on the degree")
    pending.ruled = Degree(degree)


# It has no button, and an amendment that was never offered takes a GM.
AMENDMENT_KINDS.add(RULING)(AmendmentKind(lambda realm, pending, result: "", _rule))
