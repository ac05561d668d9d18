"""Proposals: orders that stand on the board, gather votes, and cost nothing until somebody rolls them.

They aren't decisions, so nothing ever waits for one.
"""

from contextlib import suppress
from typing import ClassVar, get_args

from msgspec.structs import replace

from rules.base.limits import MAX_PROPOSALS
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.base.wording import listed
from rules.core.action import Action
from rules.core.actor import Actor, require, roles_of
from rules.core.cache import one_reading
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.votes import seat_with_vote, tally, with_vote
from rules.council.duplicates import has_same_aim, in_keys, is_same_activity
from rules.council.petitions import seek_approval
from rules.model.orders import Blank, Order
from rules.model.proposals import Proposal, Stance
from rules.model.report import Placement
from rules.model.scenes import Scene
from rules.model.votes import Votes
from rules.orders.legality import make_plan
from rules.orders.order import Plan
from rules.orders.perform import Perform

BACK: Stance = "back"
OBJECT: Stance = "object"
_NOBODY = Actor("")
_LONGEST_OPTION = 100  # it is saved, and an import refuses longer names


class Propose(Action, frozen=True, stored_as="Propose"):
    who: ClassVar[Who] = Who.PLAYERS
    order: Order

    def apply(self, game: Game) -> None:
        posting(game, game.actor, self.order).apply(game)


class PostProposal(Action, frozen=True, stored_as="PostProposal"):
    """A proposal that `posting` has found legal.

    The log holds this, and it checks nothing, since a reroll replays it ahead of the roll that may have made it legal.
    """

    who: ClassVar[Who] = Who.PLAYERS
    proposal: Proposal
    displaces: int = 0  # the number of the proposal that makes room for it

    def apply(self, game: Game) -> None:
        turn = game.kingdom.turn
        _tell_the_board(game, f"Proposed: {self.proposal.title}")
        game.note("It stands on the board", "nothing is spent until it is rolled")
        if self.displaces:
            game.note(f"Dropped to make room: {_take(game, self.displaces).title}")
        turn.proposals.append(replace(self.proposal, number=game.next_decision))
        game.next_decision += 1


class VoteOnProposal(Action, frozen=True, stored_as="VoteOnProposal"):
    who: ClassVar[Who] = Who.PLAYERS
    number: int
    stance: Stance

    def apply(self, game: Game) -> None:
        proposal, proposals = find_proposal(game, self.number), game.kingdom.turn.proposals
        votes = with_vote(game, game.actor, proposal.votes, self.stance)
        proposals[proposals.index(proposal)] = replace(proposal, votes=votes)
        _tell_the_board(game, f"Proposed: {proposal.title}")
        game.note(f"{game.actor.name} {'backs it' if self.stance == BACK else 'objects'}")


class WithdrawProposal(Action, frozen=True, stored_as="WithdrawProposal"):
    who: ClassVar[Who] = Who.PLAYERS
    number: int

    def apply(self, game: Game) -> None:
        proposal = _take(game, self.number)
        if not may_withdraw(game, game.actor, proposal):
            raise Refusal(f"Only {proposer_name(game, proposal)} or the GM can withdraw that. You can object to it.")
        _tell_the_board(game, f"Withdrawn: {proposal.title}")
        game.note(f"{game.actor.name} took it off the board")


class RollProposal(Action, frozen=True, stored_as="RollProposal"):
    """Any player may press it, and the proposer's leader takes the activity."""

    who: ClassVar[Who] = Who.PLAYERS
    number: int

    def apply(self, game: Game) -> None:
        presser, proposal = game.actor, _take(game, self.number)
        plan = plan_of(game, proposal, presser)
        votes = tally(game, proposal.votes, presser.absent)
        if votes.count(OBJECT) and votes.count(BACK) < votes.majority:
            game.confirm(f"{listed(votes.names[OBJECT])} objected to {plan.title}. Roll it anyway?", "Roll anyway")
        game.actor, game.report.leader = plan.actor, ""
        Perform(plan.order).apply(game)
        game.actor = presser
        if votes.count(BACK) > 1:
            game.note(f"Backed by {listed(votes.names[BACK])}")


class ReferProposal(Action, frozen=True, stored_as="ReferProposal"):
    """Takes the place of a player's `RollProposal` when the activity needs the GM's approval."""

    who: ClassVar[Who] = Who.PLAYERS
    number: int

    def apply(self, game: Game) -> None:
        seek_approval(game, plan_of(game, _take(game, self.number), game.actor))


@one_reading
def posting(realm: Realm, actor: Actor, order: Order) -> PostProposal:
    """Refuses whatever taking the activity would refuse, and a proposal that the board already has or can't hold."""
    require(realm, actor, Who.PLAYERS)
    plan = make_plan(realm, actor, replace(order, proposing=False))
    role, standing = plan.scene.leader, realm.kingdom.turn.proposals
    seat = realm.kingdom.leaders[role].player if role else None
    if role and seat is None:
        raise Refusal(
            f"Only a player's leader can propose. The GM takes the {role.label}'s activities with `/activity`."
        )
    order = in_keys(realm, plan)
    if long := [blank for blank in get_args(Blank) if len(getattr(order, blank)) > _LONGEST_OPTION]:
        raise Refusal(f"A proposal keeps {_LONGEST_OPTION} characters of each option. Shorten its {listed(long)}.")
    proposal = Proposal(order, plan.title, seat, first_votes(realm, actor))
    hopeless = []
    for other in standing:
        try:
            rival = plan_of(realm, other)
        except Refusal:
            hopeless.append(other)
            continue
        if is_same_activity(rival, plan):
            raise Refusal(f"{plan.title} is already proposed. Back it or roll it on the board: see `/turn show`.")
        votes = tally(realm, other.votes, actor.absent)
        if votes.count(OBJECT) >= votes.majority:
            hopeless.append(other)
    if len(standing) < MAX_PROPOSALS:
        return PostProposal(proposal)
    if not hopeless:
        raise Refusal(f"The board has room for {MAX_PROPOSALS} proposals. Roll, withdraw or vote down one first.")
    return PostProposal(proposal, hopeless[0].number)


def first_votes(realm: Realm, proposer: Actor) -> Votes:
    seat = seat_with_vote(realm, proposer)
    return {} if seat is None else {seat: BACK}


def find_proposal(realm: Realm, number: int) -> Proposal:
    for proposal in realm.kingdom.turn.proposals:
        if proposal.number == number:
            return proposal
    raise Refusal("That proposal has been rolled, withdrawn or has lapsed. `/turn show` has the ones still open.")


def plan_of(realm: Realm, proposal: Proposal, presser: Actor = _NOBODY) -> Plan:
    """The proposal as it would be played now, with its proposer's rights and never the presser's."""
    actor = replace(presser, gm=False, seats=_seats(proposal), player=True)
    roles = roles_of(realm, actor)
    if proposal.seat and not roles:
        raise Refusal("Its proposer no longer holds a role.")
    order = proposal.order
    return make_plan(realm, actor, order if order.leader in roles else replace(order, leader=""))


def proposer_name(realm: Realm, proposal: Proposal) -> str:
    roles = roles_of(realm, Actor("", seats=_seats(proposal)))
    if not roles:
        return "its proposer"
    role = next((role for role in roles if role == proposal.order.leader), roles[0])
    return realm.kingdom.leaders[role].name


def may_withdraw(realm: Realm, actor: Actor, proposal: Proposal) -> bool:
    """Members without a leader have no seat to be told apart by, so they share their proposals."""
    return actor.gm or (proposal.seat in actor.seats if proposal.seat else not roles_of(realm, actor))


def drop_taken_proposals(game: Game, before: Realm) -> None:
    """An activity taken without its proposal's button uses that proposal up, so that nobody pays for it twice."""
    standing = game.kingdom.turn.proposals
    for taken in game.carried_out if standing else ():
        same = [proposal for proposal in before.kingdom.turn.proposals if _proposes(before, proposal, taken)]
        if same and all(proposal in standing for proposal in same):  # if one has gone, it was the one rolled
            standing.remove(same[0])
            game.note("Its proposal leaves the board")


def _proposes(realm: Realm, proposal: Proposal, taken: Scene) -> bool:
    with suppress(Refusal):
        return proposal.order.activity == taken.activity and has_same_aim(plan_of(realm, proposal), taken)
    return False


def lapse_proposals(game: Game) -> None:
    turn = game.kingdom.turn
    if turn.proposals:
        game.note("Proposed, but never rolled", listed(proposal.title for proposal in turn.proposals))
        turn.proposals = []


def _tell_the_board(game: Game, title: str) -> None:
    game.report.title, game.report.placement = title, Placement.BOARD


def _seats(proposal: Proposal) -> tuple[int, ...]:
    return (proposal.seat,) if proposal.seat else ()


def _take(game: Game, number: int) -> Proposal:
    proposal = find_proposal(game, number)
    game.kingdom.turn.proposals.remove(proposal)
    return proposal
