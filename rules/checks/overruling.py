"""The GM names the degree of the latest roll."""

from rules.checks.rolling import USES, Throw, Use, checks_in
from rules.game import Game
from rules.naming import match
from rules.refusal import Refusal
from rules.report import Amendment, Report
from rules.terms import Degree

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


def _rule(game: Game, throw: Throw, degree: int) -> None:
    if throw.ruled is None:
        throw.remarks.append("the GM ruled on the degree")
    throw.ruled = Degree(degree)


# It has no button, and an amendment that was never offered takes a GM.
USES.add(RULING)(Use(lambda realm, throw, result: "", _rule))
