"""Spending Fame on a second roll."""

from rules.checks.rolling import USES, Throw, Use
from rules.game import Game
from rules.realm import Realm
from rules.report import CheckResult
from rules.terms import Degree
from rules.tracks import change_fame


def reroll(throw: Throw, die: int, how: str) -> None:
    """The new die stands, even if it is worse."""
    throw.remarks.append(f"rerolled from {throw.die}: {how}")
    throw.die, throw.fortune, throw.at_least = die, True, Degree.CRITICAL_FAILURE


def _label(realm: Realm, throw: Throw, result: CheckResult) -> str:
    worth_it = realm.kingdom.fame and not throw.fortune and result.degree is not Degree.CRITICAL_SUCCESS
    return f"Reroll (1 {realm.kingdom.renown.capitalize()})" if worth_it else ""


def _take(game: Game, throw: Throw, die: int) -> None:
    change_fame(game, -1, "a reroll")
    reroll(throw, die, game.kingdom.renown.capitalize())


USES.add("fame")(Use(_label, _take, rolls=True))
