"""The ways to change a check after its roll, such as spending Fame on a second one."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.base.terms import Degree
from rules.checks.check import PendingRoll, reroll
from rules.checks.reroll_feats import fair_reroll_label, pull_together, pull_together_label, reroll_fairly
from rules.checks.solutions_and_aid import aid_label, creative_label, take_aid, take_creative
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine.tracks import change_fame
from rules.model.report import CheckResult

RULING = "ruling"


@dataclass(frozen=True)
class AmendmentKind:
    """A way to amend a check. Taking one replays its action from the state before, with the earlier dice kept."""

    label: Callable[[Realm, PendingRoll, CheckResult], str]  # the button's text, or "" when it isn't on offer
    take: Callable[[Game, PendingRoll, int], None]  # pays for it and changes the roll, given the amendment's value
    rolls: bool = False  # whether the amendment's value is a newly rolled d20


def _fame_label(realm: Realm, pending: PendingRoll, result: CheckResult) -> str:
    worth_it = realm.kingdom.fame and not pending.fortune and result.degree is not Degree.CRITICAL_SUCCESS
    return f"Reroll (1 {realm.kingdom.renown.capitalize()})" if worth_it else ""


def _spend_fame(game: Game, pending: PendingRoll, die: int) -> None:
    change_fame(game, -1, "a reroll")
    reroll(pending, die, game.kingdom.renown.capitalize())


def _rule(game: Game, pending: PendingRoll, degree: int) -> None:
    if pending.ruled is None:
        pending.remarks.append("the GM ruled on the degree")
    pending.ruled = Degree(degree)


# In the order of their buttons. The keys are stored in the log, so they must not change.
AMENDMENT_KINDS = {
    "aid": AmendmentKind(aid_label, take_aid),
    "creative-solution": AmendmentKind(creative_label, take_creative, rolls=True),
    "fame": AmendmentKind(_fame_label, _spend_fame, rolls=True),
    "free-and-fair": AmendmentKind(fair_reroll_label, reroll_fairly, rolls=True),
    "pull-together": AmendmentKind(pull_together_label, pull_together, rolls=True),
    RULING: AmendmentKind(lambda realm, pending, result: "", _rule),  # with no button, only a GM can take it
}
