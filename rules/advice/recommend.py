"""The best things that a member can do now."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from rules.advancement.usual_checks import HIRE
from rules.advice import army_ideas, expansion_ideas, land_ideas, settlement_ideas, supply_ideas
from rules.advice.event_dangers import dangerous_events
from rules.advice.ideas import Idea, adventurers, care, could_help, ideas_for
from rules.advice.priority import weight_of
from rules.advice.reasons import Reason, reason_for
from rules.advice.rehearsal import Outlook, leaves_a_debt, rehearse
from rules.base.refusal import Refusal
from rules.base.terms import Degree, Step
from rules.book.activities import BUILD, Activity
from rules.core.actor import Actor
from rules.core.cache import one_reading
from rules.core.realm import Realm
from rules.derived.overcrowding import homes_short
from rules.derived.settlement_figures import is_capital
from rules.model.orders import Order
from rules.orders.allowances import civic_left, region_left
from rules.orders.army_allowance import army_activities_left, ready_armies
from rules.orders.legal_options import admit_for, legal_plans
from rules.orders.order import Plan

WORTH_A_ROLL = 0.4
_CALM_FIRST = 2.5  # less Unrest makes every later check of the turn easier
_SETTLEMENTS_ADVISED, _ARMIES_ADVISED = 3, 3
_ADVISED_STEPS = (Step.COMMERCE, Step.LEADERSHIP, Step.REGION, Step.CIVIC)
# These spend a character's own gold, or settle who and what the kingdom is, which is for people to decide.
_FOR_PEOPLE = {"capital-investment", "tap-treasury", "new-leadership", "relocate-capital", "retrain", "recruit-army"}
# Activities whose ideas come from another's source, or from the steward.
_SUGGESTED_ELSEWHERE = {BUILD, "demolish", "clear-hex", "craft-luxuries", "focused-attention"}
_OWN_SOURCES: dict[str, Callable[[Realm], Iterator[Idea]]] = {
    "claim-hex": expansion_ideas.claims,
    "establish-settlement": expansion_ideas.new_settlements,
    "establish-farmland": land_ideas.farmland,
    "establish-work-site": land_ideas.work_sites,
    "build-roads": land_ideas.roads,
    "fortify-hex": land_ideas.forts,
    "purchase-commodities": supply_ideas.purchases,
    "trade-commodities": supply_ideas.sales,
    "provide-care": care,
    HIRE: adventurers,
}
Wanted = Callable[[Activity], bool]


class Source(NamedTuple):
    """Where ideas come from: one activity, one settlement's building, or one army's care."""

    activity: str
    settlement: str = ""
    army: str = ""


class Advice(NamedTuple):
    plan: Plan
    worth: float
    chance: float
    explain: Callable[[], Reason]  # called only for advice that is shown
    by_degree: dict[Degree, float]  # the worth of each result that it can have
    calms: bool = False  # it is likely to lower Unrest

    @property
    def urgency(self) -> float:
        """What decides the order of a turn's moves."""
        return self.worth * (_CALM_FIRST if self.calms else 1)


@one_reading
def counsel(realm: Realm, actor: Actor, wanted: Wanted = bool) -> list[Advice]:
    """The best advice from each source, best first. Pass the players' view as `realm`."""
    sources = sources_of(realm, wanted)

    def advice_from(some: Iterator[Source]) -> Iterator[Advice]:
        return filter(None, (best_from(realm, actor, source, wanted) for source in some))

    found = [
        *advice_from(it for it in sources if not (it.settlement or it.army)),
        *islice(advice_from(it for it in sources if it.settlement), _SETTLEMENTS_ADVISED),
        *islice(advice_from(it for it in sources if it.army), _ARMIES_ADVISED),
    ]
    return sorted(found, key=lambda advice: (place_in_turn(realm, advice.plan.activity), -advice.urgency))


def place_in_turn(realm: Realm, activity: Activity) -> tuple[int, int]:
    """All are equal, unless the table plays in strict order, where a later step would close the earlier ones."""
    return (list(Step).index(activity.step), activity.slot) if realm.rules.settings.strict_order else (0, 0)


def sources_of(realm: Realm, wanted: Wanted) -> list[Source]:
    """The settlements and the armies come last, the neediest first."""
    activities = {key: it for key, it in realm.rules.activities.items() if it.step in _ADVISED_STEPS and wanted(it)}
    sources = [Source(key) for key in activities if key not in _FOR_PEOPLE and key not in _SUGGESTED_ELSEWHERE]
    if BUILD in activities:
        stricken = {running.hex for running in dangerous_events(realm)}
        neediest = sorted(
            realm.own_settlements(),
            key=lambda it: (
                it.hex not in stricken,
                homes_short(realm, it) <= 0,
                not is_capital(realm, it),
                not it.prepaid,
            ),
        )
        sources += [Source(BUILD, settlement.hex) for settlement in neediest]
    care_of_armies = (realm.rules.activities.get(key) for key in (army_ideas.RECOVER, army_ideas.GARRISON))
    if activity := next((it for it in care_of_armies if it and wanted(it)), None):
        sources += [Source(activity.key, army=it.key) for it in sorted(ready_armies(realm), key=lambda it: it.hp)]
    return sources


def best_from(realm: Realm, actor: Actor, source: Source, wanted: Wanted) -> Advice | None:
    activity = realm.rules.activities[source.activity]
    if source.settlement:
        ideas, is_left = partial(settlement_ideas.building, source.settlement), civic_left(realm, source.settlement) > 0
    elif source.army:
        army = realm.campaign.forces.armies.get(source.army)
        ideas, is_left = partial(army_ideas.for_army, source.army), bool(army and army_activities_left(realm, army))
    else:
        ideas, is_left = partial(ideas_for, activity.key), activity.step is not Step.REGION or region_left(realm) > 0
        is_left = is_left and (activity.key in _OWN_SOURCES or could_help(realm, activity))
    if not (is_left and (source.army or _is_open(realm, actor, activity))):
        return None
    weighed = []
    for idea in _OWN_SOURCES.get(activity.key, ideas)(realm):
        proposed = realm.rules.activities.get(idea.order.activity)
        if proposed and wanted(proposed) and (advice := _weigh(realm, actor, idea)):
            weighed.append(advice)
            if activity.key == "claim-hex":  # its ideas come best first, and differ in nothing that a rehearsal sees
                break
    return max(weighed, key=lambda advice: advice.worth, default=None)


def _is_open(realm: Realm, actor: Actor, activity: Activity) -> bool:
    with suppress(Refusal):
        return bool(admit_for(realm, actor, Order(activity.key)))
    return False


def _weigh(realm: Realm, actor: Actor, idea: Idea) -> Advice | None:
    plan = next(legal_plans(realm, actor, idea.order), None)
    if plan is None or leaves_a_debt(realm, plan):
        return None
    plan.undecided = ()  # show the cost and chance of this target, not a range over every target
    outlook, later = rehearse(realm, plan), idea.later_worth * weight_of(realm, idea.serves)
    worth = sum(outlook.gains.values()) + outlook.chance * later
    if worth < WORTH_A_ROLL:
        return None
    explain, calms = partial(reason_for, realm, idea, plan, outlook), outlook.gains.get("unrest", 0) > 0
    return Advice(plan, worth, outlook.chance, explain, _totals(outlook, later), calms)


def _totals(outlook: Outlook, later: float) -> dict[Degree, float]:
    by_degree = outlook.by_degree.items()
    return {degree: sum(gains.values()) + (later if degree >= Degree.SUCCESS else 0) for degree, gains in by_degree}
