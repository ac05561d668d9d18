"""What an activity is likely to bring: it is played on a copy at each degree, and each result weighed by its chance."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.appraisal import appraise
from rules.advice.priority import Concern, weight_of
from rules.base.dice import middling
from rules.base.terms import Degree, Ruin
from rules.checks.totals import reckon
from rules.core.cache import remembered
from rules.core.decisions import take_defaults
from rules.core.game import Context, Game
from rules.core.realm import Realm
from rules.model.report import CheckResult
from rules.orders.costs import bills_after
from rules.orders.order import Plan
from rules.orders.perform import carry_out


class Outlook(NamedTuple):
    chance: float  # of a success or better
    gains: dict[Concern, float]  # on average
    by_degree: dict[Degree, dict[Concern, float]]


def rehearse(realm: Realm, plan: Plan) -> Outlook:
    """The gains are weighted by the table's priority."""
    hex_id = "".join(plan.scene.hexes[:1])
    before = _present_appraisal(realm, hex_id)
    gains: dict[Concern, float] = defaultdict(float)
    success, by_degree = 0.0, {}
    for chance, check in _results(realm, plan):
        degree = check.degree if check else plan.degree
        if degree >= Degree.SUCCESS:
            success += chance
        after = before if _comes_to_nothing(plan, degree) else appraise(_played(realm, plan, check), realm, hex_id)
        by_degree[degree] = {
            it: weight_of(realm, it) * (after[it] - was) for it, was in before.items() if after[it] != was
        }
        for concern, gain in by_degree[degree].items():
            gains[concern] += chance * gain
    return Outlook(success, gains, by_degree)


def ruins_lowered(realm: Realm, plan: Plan) -> set[Ruin]:
    """By any result that the plan can have."""
    before = realm.kingdom.ruins
    return {
        ruin
        for _, check in _results(realm, plan)
        for ruin, track in _played(realm, plan, check).kingdom.ruins.items()
        if (track.penalty, track.points) < (before[ruin].penalty, before[ruin].points)
    }


def _comes_to_nothing(plan: Plan, degree: Degree) -> bool:
    activity = plan.activity
    costs = plan.cost or plan.rolled_cost or activity.price
    return degree is Degree.FAILURE and not (costs or activity.always or activity.outcomes.failure)


def leaves_a_debt(realm: Realm, plan: Plan) -> bool:
    """Whether even a success could cost more RP than there is, and so add Ruin."""
    success, _ = bills_after(realm, plan)
    return success.forced > realm.kingdom.rp - plan.cost.get("rp", 0)


@remembered
def _present_appraisal(realm: Realm, hex_id: str) -> Mapping[Concern, float]:
    return appraise(realm, realm, hex_id)


def _results(realm: Realm, plan: Plan) -> list[tuple[float, CheckResult | None]]:
    if not plan.skills:
        return [(1.0, None)]
    best = reckon(realm, plan.check)
    possible = (degree for degree in Degree if best.chances[degree])
    return [(best.chances[degree], CheckResult(best.skill, None, best.bonus, best.dc, degree)) for degree in possible]


def _played(realm: Realm, plan: Plan, check: CheckResult | None) -> Game:
    """Plays the plan on a copy, with middling dice and the default answer to each decision."""
    game = Game(realm.campaign, middling, Context(plan.actor))
    game.campaign.decisions.clear()
    carry_out(game, replace(plan), check)
    take_defaults(game)
    return game
