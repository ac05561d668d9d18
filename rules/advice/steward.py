"""The steward plays by the advice, a move at a time, and every move goes through `play` like anyone else's."""

from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from rules.advancement.feats import FEAT_PICK
from rules.advancement.level_choices import LEVEL_CHOICE
from rules.advice.event_dangers import dangers
from rules.advice.recommend import Advice, counsel
from rules.base.dice import Roller
from rules.base.limits import MAX_SKIPPED_SIZE, MAX_TURNS_SKIPPED
from rules.base.refusal import NeedsConfirmation, Refusal
from rules.base.terms import Degree, Step
from rules.book.activities import Activity
from rules.core.action import Action
from rules.core.actor import Actor, require, roles_of
from rules.core.decisions import Answer, Option, may_answer, options_of
from rules.core.game import Context
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.derived.leader_roles import player_roles
from rules.derived.running_events import entry_of
from rules.derived.turn_phases import require_activity_phase
from rules.gm.approval import needs_approval
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.model.report import Report
from rules.model.turn import Phase
from rules.orders.order import Order
from rules.orders.perform import Perform
from rules.play import Result, play
from rules.territory.size_zero import faces_destruction
from rules.turn.end_turn import EndTurn
from rules.turn.mark_done import MarkDone
from rules.turn.start_turn import StartTurn
from rules.turn.who_is_done import roles_not_done

_MOST_ACTIVITIES = 200  # in a turn, should a house rule make one that pays for itself
_MOST_ANSWERS = 200
_WORTH_FAME = 6.0
_NAME = "The steward"


class Move(NamedTuple):
    report: Report
    rerolled: bool


@dataclass
class Steward:
    campaign: Campaign
    roll: Roller
    context: Context
    approval: Set[str] = frozenset()  # what waits for the GM at this table, and so is left alone
    moves: list[Move] = field(default_factory=list)  # in a time skip, only since the latest turn began
    events_faced: dict[str, None] = field(default_factory=dict)  # their names, in order

    @property
    def realm(self) -> Realm:
        """It knows what the players know."""
        return Realm(campaign_for_players(self.campaign))

    def finish_turn(self) -> Iterator[None]:
        """For a leader, their own activities, and the shared ones if nobody else is left to want them.

        It yields after each move, so that a caller can do other work in between.
        """
        realm, actor = self.realm, self.context.actor
        require(realm, actor, Perform.who)
        require_activity_phase(realm)
        own = player_roles(realm) if actor.gm else roles_of(realm, actor)
        if not (own or actor.gm):
            raise Refusal("You hold no leader's role to hand over. The GM gives one with `/leader assign`.")
        waiting = roles_not_done(realm, actor.sidelined)
        yield from self._govern(alone=set(own).issuperset(waiting))
        for role in own:
            if role in waiting:
                self._play(MarkDone(role))
        if not self.moves:
            raise Refusal("The steward finds nothing worth doing this turn, and nobody is waiting for it.")

    def skip_turns(self, turns: int) -> Iterator[int]:
        """Play so many whole turns, an open one first, and open the next. It yields how many are over."""
        require(self.realm, self.context.actor, Action.who)
        # The table waits for the whole skip, and each move takes longer as the kingdom grows.
        most = min(MAX_TURNS_SKIPPED, MAX_SKIPPED_SIZE // max(1, len(self.realm.kingdom.claimed)))
        if not 1 <= turns <= most:
            raise Refusal(f"A time skip of this kingdom covers 1 to {most} turns. For more, skip again.")
        if self.realm.kingdom.turn.phase is Phase.OVER:
            self._play(StartTurn())
            yield 0
        for over in range(turns):
            self._decide(_is_owed)
            yield from (over for _ in self._govern(alone=True))
            if faces_destruction(self.realm):
                if not self.moves:
                    raise Refusal("Ending this turn would destroy the kingdom, so it can't be skipped. Play it out.")
                return
            while self.realm.kingdom.turn.phase is not Phase.OVER:
                self._play(EndTurn())
                self._decide(_is_owed)
            if self.realm.kingdom.destroyed:
                return
            self.moves.clear()
            self._play(StartTurn())
            yield over + 1

    def _govern(self, *, alone: bool) -> Iterator[None]:
        first_own, refused = 0 if alone else self.context.next_decision, list[Order]()

        def is_mine(decision: Decision) -> bool:
            return decision.number >= first_own and not decision.lasting

        def is_wanted(activity: Activity) -> bool:
            held = needs_approval(self.context.actor, activity, self.approval)
            return (alone or activity.step is Step.LEADERSHIP) and not held

        for _ in range(_MOST_ACTIVITIES):
            self._decide(is_mine)
            realm = self.realm
            found = (it for it in counsel(realm, self._acting(realm), is_wanted) if it.plan.order not in refused)
            if not (advice := next(found, None)):
                return
            try:
                self._play(Perform(advice.plan.order), _worth_rerolling(realm, advice) if alone else None)
            except Refusal:  # for a cause that players can't see
                refused.append(advice.plan.order)
            yield

    def _acting(self, realm: Realm) -> Actor:
        """A GM's steward leaves alone the leaders who have said that they are done, and acts for all the rest."""
        actor, leaders = self.context.actor, realm.kingdom.leaders
        seats = tuple(filter(None, (leaders[role].player for role in roles_not_done(realm, sidelined=()))))
        return Actor(actor.name, seats=seats, player=True) if actor.gm else actor

    def _decide(self, is_mine: Callable[[Decision], bool]) -> None:
        for _ in range(_MOST_ANSWERS):
            realm = self.realm
            mine = (it for it in realm.campaign.decisions if is_mine(it) and may_answer(realm, self.context.actor, it))
            answers = (Answer(it.number, option.key) for it in mine for option in _preferred(options_of(realm, it)))
            if not (answer := next(answers, None)):
                return
            self._play(answer, Degree.FAILURE if realm.kingdom.turn.phase is Phase.EVENTS else None)

    def _play(self, action: Action, amend_up_to: Degree | None = None) -> None:
        """`amend_up_to` is the best degree on which to take what the roll offers. Fame is the last resort."""
        actor = self._acting(self.realm) if isinstance(action, Perform) else self.context.actor
        context, result = replace(self.context, actor=replace(actor, name=_NAME)), None
        while result is None:
            try:
                result = play(self.campaign, action, self.roll, context)
            except NeedsConfirmation as asked:
                context = replace(context, confirmed=(*context.confirmed, asked.warning))
        degree = result.report.degree
        if amend_up_to is not None and degree is not None and degree <= amend_up_to and result.report.offers:
            offer = min(result.report.offers, key=lambda offer: offer.amendment.use == "fame")
            with suppress(Refusal):
                result = play(self.campaign, action, self.roll, replace(result.replay, amendments=(offer.amendment,)))
        self.take(result)

    def take(self, result: Result) -> None:
        """Carry on from a move, keeping only what an account of it needs."""
        self.campaign, self.context = result.campaign, replace(self.context, next_decision=result.next_decision)
        self.moves.append(Move(result.report, bool(result.replay.amendments)))
        realm = Realm(self.campaign)
        self.events_faced |= {entry_of(realm, running).name: None for running in realm.kingdom.events.running}


def _is_owed(decision: Decision) -> bool:
    """A time skip makes every choice that the kingdom must make. It leaves those that are only an opportunity."""
    return decision.kind in (LEVEL_CHOICE, FEAT_PICK) or not decision.lasting


def _preferred(options: list[Option]) -> list[Option]:
    """The first is the least harmful, or the recommended. A Supernatural Solution only adds a chance."""
    return [option for option in options if option.key.endswith("supernatural-solution")] or options[:1]


def _worth_rerolling(realm: Realm, advice: Advice) -> Degree | None:
    """While a danger is under way, Fame is kept for it, and for hiring that would be barred for good."""
    if dangers(realm):
        return Degree.CRITICAL_FAILURE if advice.plan.scene.event else None
    return Degree.FAILURE if advice.worth >= _WORTH_FAME * advice.chance else None
