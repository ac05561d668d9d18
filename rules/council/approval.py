"""Which activities a table holds back, and whose word lets them through. Every member's action passes this."""

from collections.abc import Iterator, Set
from typing import Literal, NamedTuple

from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.base.wording import counted, listed
from rules.book.activities import Activity
from rules.core.action import Action
from rules.core.actor import Actor
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.core.votes import Tally, tally
from rules.council.petitions import Petition
from rules.council.proposals import (
    BACK,
    Propose,
    ReferProposal,
    RollProposal,
    find_proposal,
    first_votes,
    plan_of,
    posting,
)
from rules.orders.order import activity_of
from rules.orders.perform import Perform

EVERYTHING = "all"
Approver = Literal["gm", "second", "majority"]
APPROVERS: dict[Approver, str] = {"gm": "the GM", "second": "a second leader", "majority": "a majority of the leaders"}


class Approval(NamedTuple):
    activities: Set[str] = frozenset()  # the keys of activities and steps, or `EVERYTHING`
    by: Approver = "gm"

    def covers(self, activity: Activity) -> bool:
        return not self.activities.isdisjoint((EVERYTHING, activity.step, activity.key))

    def backers_lacking(self, votes: Tally) -> int:
        """Never more than the table has voters, so that a lone player needs nobody."""
        needed = {"gm": 0, "second": 2, "majority": votes.majority}[self.by]
        return max(0, min(needed, votes.voters) - votes.count(BACK))

    def holds_back(self, realm: Realm, actor: Actor, activity: Activity) -> bool:
        """Whether this actor needs somebody's word to take the activity."""
        if actor.gm or not self.covers(activity):
            return False
        return self.by == "gm" or self.backers_lacking(tally(realm, first_votes(realm, actor), actor.absent)) > 0


def approvable(realm: Realm) -> Iterator[Option]:
    yield Option(EVERYTHING, "All activities")
    yield from (Option(step, f"All {step.label} activities") for step in Step)
    yield from (Option(key, activity.name) for key, activity in realm.rules.activities.items())


def approval_text(realm: Realm, approval: Approval) -> str:
    waiting = listed(option.label for option in approvable(realm) if option.key in approval.activities)
    if not waiting:
        return f"No activity needs the approval of {APPROVERS[approval.by]}."
    return f"These need the approval of {APPROVERS[approval.by]}: {waiting}."


def held_for_approval(realm: Realm, actor: Actor, action: Action, approval: Approval) -> Action:
    """The action to play and log in this one's place. Settings are judged here, so that no replay depends on them."""
    match action:
        case Perform(order) if approval.activities and approval.holds_back(realm, actor, activity_of(realm, order)):
            return Petition(order) if approval.by == "gm" else posting(realm, actor, order)
        case Propose(order):
            return posting(realm, actor, order)
        case RollProposal() if not actor.gm:
            return _roll_if_approved(realm, actor, action, approval)
    return action


def _roll_if_approved(realm: Realm, actor: Actor, roll: RollProposal, approval: Approval) -> Action:
    proposal = find_proposal(realm, roll.number)
    if not approval.covers(plan_of(realm, proposal).activity):
        return roll
    if approval.by == "gm":
        return ReferProposal(roll.number)
    if lacking := approval.backers_lacking(tally(realm, proposal.votes, actor.absent)):
        raise Refusal(
            f"{proposal.title} needs the approval of {APPROVERS[approval.by]}. "
            f"It can be rolled with the backing of {counted(lacking, 'more leader')}, or by the GM."
        )
    return roll
