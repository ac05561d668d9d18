"""The GM names the degree of the latest roll."""

from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.base.terms import Degree
from rules.checks.amendments import RULING
from rules.checks.roll import checks_in
from rules.model.report import Amendment, Report

NO_ROLL = "The latest action rolled no skill check. For an earlier roll, `/gm undo` it and roll again."
DEGREES = {degree.name.lower(): degree.label.capitalize() for degree in reversed(Degree)}


def overrule(latest: Report | None, typed: str) -> Amendment:
    """The amendment that gives the typed degree to the last check of the latest action."""
    degree = Degree[match(typed, DEGREES, "degree").upper()]
    checks = checks_in(latest) if latest else []
    if not checks:
        raise Refusal(NO_ROLL)
    if checks[-1].degree is degree:
        raise Refusal(f"The latest roll is a {degree.label} already. Name another degree.")
    return Amendment(len(checks) - 1, RULING, degree)
