"""What one member could do now, in any phase of the turn."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.advice.recommend import counsel
from rules.base.terms import Step, Who
from rules.core.actor import Actor, is_allowed, roles_of
from rules.core.decisions import may_answer
from rules.core.realm import Realm
from rules.model.decisions import Decision
from rules.model.turn import Phase
from rules.orders.allowances import civic_places, region_left
from rules.orders.army_allowance import ready_armies
from rules.orders.legal_options import open_plans
from rules.orders.order import Plan
from rules.turn.who_is_done import everyone_is_done

ACTIVITY_STEPS = (Step.COMMERCE, Step.LEADERSHIP, Step.REGION, Step.CIVIC, Step.ARMY)
_BEST = 3


class NextSteps(NamedTuple):
    choices: Sequence[Decision] = ()  # that this member may answer; those that hold up the turn come first
    best: Sequence[Plan] = ()
    steps: Sequence[Step] = ()  # in which they have an activity left
    may_be_done: bool = False
    may_end: bool = False
    may_start: bool = False


def next_steps(realm: Realm, actor: Actor, decisions: Sequence[Decision], *, turn_due: bool) -> NextSteps:
    """Pass the players' view as `realm`. `decisions` are all that are open, the GM's too."""
    if realm.kingdom.destroyed or not is_allowed(realm, actor, Who.PLAYERS):
        return NextSteps()
    turn, own = realm.kingdom.turn, roles_of(realm, actor)
    choices = sorted((it for it in decisions if may_answer(realm, actor, it)), key=lambda it: it.lasting)
    if turn.phase is Phase.OVER:
        return NextSteps(choices, may_start=actor.gm or turn_due)
    if turn.phase is Phase.EVENTS:
        waits_for_gm = all(it.who is Who.GM for it in decisions if not it.lasting)
        return NextSteps(choices, may_end=actor.gm or turn_due or not waits_for_gm)
    all_done, may_be_done = everyone_is_done(realm, actor.sidelined), any(role not in turn.done for role in own)
    has_finished = all_done or (bool(own) and not may_be_done)
    return NextSteps(
        choices,
        best=[] if has_finished else [advice.plan for advice in counsel(realm, actor)[:_BEST]],
        steps=[step for step in ACTIVITY_STEPS if _is_open(realm, actor, step)],
        may_be_done=may_be_done,
        may_end=actor.gm or (all_done and bool(own)),
    )


def _is_open(realm: Realm, actor: Actor, step: Step) -> bool:
    """A step with activities left counts even if none is legal, so that its menu can say why."""
    if step is Step.ARMY:
        return bool(ready_armies(realm))
    if (step is Step.REGION and region_left(realm) > 0) or (step is Step.CIVIC and civic_places(realm)):
        return True
    return any(open_plans(realm, actor, lambda activity: activity.step is step))
