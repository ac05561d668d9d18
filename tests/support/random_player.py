"""A seeded player who picks among the legal moves, for soaks and benchmarks."""

import random
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from rules.advancement.level_choices import SKIP_ALL
from rules.advancement.level_votes import VoteOnChoice
from rules.base.refusal import Refusal
from rules.battles.actions import EndArmyTurn, TakeWarAction, may_command
from rules.battles.fight import Fight, rules_of_battle
from rules.battles.moves import legal_moves
from rules.core.actor import Actor
from rules.core.decisions import Answer, is_put_to_vote, options_of
from rules.core.realm import Realm
from rules.core.votes import with_vote
from rules.council.proposals import (
    BACK,
    OBJECT,
    Propose,
    RollProposal,
    VoteOnProposal,
    WithdrawProposal,
    plan_of,
    posting,
)
from rules.derived.leader_roles import player_roles
from rules.gm.events import EndEvent
from rules.gm.stats import SetStat
from rules.model.orders import Order
from rules.model.turn import Phase
from rules.orders.guidance import guide
from rules.orders.legal_options import legal_options, legal_plans
from rules.orders.perform import Perform
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.support.kingdoms import GM

_CONSIDERED = 12  # of a blank's legal values, which come best first
_UNREST_BORNE = 10
_PENALTY_BORNE = 2
_EVENTS_BORNE = 5


def _relief(kingdom):
    """Between turns the GM steps in, or random play would soon destroy the kingdom."""
    stats = [f"{ruin}-penalty" for ruin, track in kingdom.ruins.items() if track.penalty > _PENALTY_BORNE]
    stats += ["unrest"] * (kingdom.unrest > _UNREST_BORNE)
    if stats:
        return SetStat(stats[0], 0)
    running = kingdom.events.running
    return EndEvent(running[0].id) if len(running) > _EVENTS_BORNE else None


class RandomPlayer:
    """Plays every seat and the GM. `appetite` weighs activities by key (1 unless given, 0 for never)."""

    def __init__(self, seed, appetite=None, stamina=0.9, *, relieved=True, council=0):
        self.random = random.Random(seed)
        self.appetite = appetite or {}
        self.stamina = stamina  # the chance of taking one more activity rather than ending the turn
        self.relieved = relieved
        self.council = council  # the chance that a move proposes, votes, or deals with a proposal

    def move(self, campaign):
        """The next action and who takes it. It must never be refused, though it may ask for confirmation."""
        realm = Realm(campaign).cached()
        if self.council and self.random.random() < self.council and (move := self._in_council(realm)):
            return move
        if campaign.decisions and self.random.random() < 0.95:
            decision = self.random.choice(campaign.decisions)
            return Answer(decision.number, self.random.choice(options_of(realm, decision)).key), GM
        if campaign.battle and not campaign.battle.outcome:
            return self._in_battle(realm, realm.campaign.battle)
        if realm.kingdom.turn.phase is Phase.OVER:
            return (self.relieved and _relief(realm.kingdom)) or StartTurn(), GM
        actor = self.someone(realm)
        if self.random.random() < self.stamina and (order := self.order(realm, actor)):
            return Perform(order), actor
        return EndTurn(), GM

    def order(self, realm, actor):
        """A complete legal order, reached by the questions that the menus would ask."""
        like = Order("", favored_land=self.random.random() < 0.1)
        keys = [key for key in realm.rules.activities if self.appetite.get(key, 1)]
        keys.sort(key=lambda key: self.random.expovariate(self.appetite.get(key, 1)))
        for key in keys:
            if any(legal_plans(realm, actor, replace(like, activity=key))):
                return self._finish(realm, actor, replace(like, activity=key))
        return None

    def _in_battle(self, realm, battle):
        fight, actor = Fight(battle, rules_of_battle(realm.rules), None), self.someone(realm)
        actor = actor if may_command(realm, actor, fight.actor) else GM
        if (moves := list(legal_moves(fight))) and self.random.random() < 0.95:
            return TakeWarAction(self.random.choice(moves), battle.number, battle.moves), actor
        return EndArmyTurn(battle.number, battle.moves), actor

    def _in_council(self, realm):
        """A move that the council's own checks allow, if the one drawn is."""
        actor, proposals = self.someone(realm), realm.kingdom.turn.proposals
        votable = [decision for decision in realm.campaign.decisions if is_put_to_vote(realm, decision)]
        with suppress(Refusal):
            if votable:
                decision = self.random.choice(votable)
                key = self.random.choice([it.key for it in options_of(realm, decision) if it.key != SKIP_ALL])
                with_vote(realm, actor, decision.votes, key)
                return VoteOnChoice(decision.number, key), actor
            if proposals and self.random.random() < 0.6:
                return self._on_proposal(realm, actor, self.random.choice(proposals))
            if realm.kingdom.turn.phase is Phase.ACTIVITIES and (order := self.order(realm, actor)):
                posting(realm, actor, order)
                return Propose(order), actor
        return None

    def _on_proposal(self, realm, actor, proposal):
        draw = self.random.random()
        if draw < 0.5:
            stance = self.random.choice([BACK, OBJECT])
            with_vote(realm, actor, proposal.votes, stance)
            return VoteOnProposal(proposal.number, stance), actor
        if draw < 0.6:
            return WithdrawProposal(proposal.number), GM
        plan_of(realm, proposal)
        return RollProposal(proposal.number), actor

    def _finish(self, realm, actor, order):
        while (guidance := guide(realm, actor, order)).needed:
            order = self._fill(realm, actor, guidance.order, guidance.needed.blank)
        order = guidance.order
        if guidance.optional:
            return self._fill(realm, actor, order, self.random.choice(guidance.optional).blank)
        return self.random.choice([order, *(plan.order for _, plan in guidance.fortunes)])

    def _fill(self, realm, actor, order, blank):
        option, _ = self.random.choice(list(islice(legal_options(realm, actor, order, blank), _CONSIDERED)))
        return order.filled(blank, option.key)

    def someone(self, realm):
        leaders = [realm.kingdom.leaders[role] for role in player_roles(realm)]
        return self.random.choice([GM, *(Actor(leader.name, seats=(leader.player,)) for leader in leaders)])
