"""Spending Fame on a second roll."""

from rules.base.terms import Degree
from rules.checks.roll import AMENDMENT_KINDS, AmendmentKind, PendingRoll
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine.tracks import change_fame
from rules.model.report import CheckResult


def reroll(pending: PendingRoll, die: int, how: str) -> None:
    """The new die stands, even if it is worse."""
    pending.remarks.append(f"rerolled from {pending.die}: {how}")
    pending.die, pending.fortune, pending.at_least = die, True, Degree.CRITICAL_FAILURE


def _label(realm: Realm, pending: PendingRoll, result: CheckResult) -> str:
    worth_it = realm.kingdom.fame and not pending.fortune and result.degree is not Degree.CRITICAL_SUCCESS
    return f"Reroll (1 {realm.kingdom.renown.capitalize()})" if worth_it else ""


def _take(game: Game, pending: PendingRoll, die: int) -> None:
    change_fame(game, -1, "a reroll")
    reroll(pending, die, game.kingdom.renown.capitalize())


AMENDMENT_KINDS.add("fame")(AmendmentKind(_label, _take, rolls=True))
