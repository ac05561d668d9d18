"""The steward plays for a leader or the whole table by following the advice. Each move goes through `play`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.advancement.feats import FEAT_PICK
from rules.advancement.level_choices import LEVEL_CHOICE
from rules.advancement.usual_checks import HIRE
from rules.advice.agenda import Agenda
from rules.advice.event_dangers import dangerous_events
from rules.advice.focused_help import FOCUS, help_with
from rules.advice.reasons import Reason
from rules.advice.recommend import Advice
from rules.advice.skip_stops import BATTLE_BEGUN, stop_as_turn_opens, stop_in_event_phase
from rules.base.dice import Roller
from rules.base.limits import MAX_SKIPPED_SIZE, MAX_TURNS_SKIPPED
from rules.base.refusal import Refusal
from rules.base.terms import Degree, Step
from rules.battles.course import CHAMPION, CHECK
from rules.core.action import Action
from rules.core.actor import Actor, require, roles_of
from rules.core.decisions import Answer, Option, default_option, may_answer, options_of
from rules.core.game import Context
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.council.approval import Approval
from rules.derived.leader_roles import player_roles
from rules.derived.running_events import entry_of
from rules.derived.turn_phases import require_activity_phase
from rules.engine.tracks import fame_cap
from rules.leaders.leadership_bonus import SPECIALTY
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.model.report import Report
from rules.model.turn import Phase
from rules.orders.perform import Perform
from rules.play import Result, play, play_confirmed
from rules.territory.size_zero import faces_destruction
from rules.turn.end_turn import EndTurn
from rules.turn.mark_done import MarkDone
from rules.turn.start_turn import StartTurn
from rules.turn.who_is_done import roles_not_done

_MOST_ACTIVITIES = 200  # in a turn: a house rule could make an activity that pays for itself for ever
_MOST_ANSWERS = 200
_WORTH_FAME = 8.0
_OF_A_BATTLE = (CHECK, CHAMPION)  # decisions that are left to people, since settling a battle starts the next
_NAME = "The steward"


class Move(NamedTuple):
    report: Report
    explain: Callable[[], Reason] | None  # called only for a report that gives reasons, which a time skip's doesn't


@dataclass
class Steward:
    campaign: Campaign
    roll: Roller
    context: Context
    approval: Approval = field(default_factory=Approval)  # the steward never orders what would have to wait
    moves: list[Move] = field(default_factory=list)  # in a time skip, only since the latest turn began
    events_faced: dict[str, None] = field(default_factory=dict)  # their names, in order
    stopped_by: str = ""  # why a time skip ended early
    _view: tuple[Campaign, Realm] | None = None

    @property
    def realm(self) -> Realm:
        """The players' view, so that the steward never acts on a secret. It is made once for each state."""
        if self._view is None or self._view[0] is not self.campaign:
            if self._view:
                self._view[1].facts = None  # some refer to their realm, and would wait for the garbage collector
            # Each move makes a new campaign, and leaves this one as it is.
            self._view = self.campaign, Realm.of_unchanging(campaign_for_players(self.campaign))
        return self._view[1]

    def finish_turn(self) -> Iterator[None]:
        """Takes the actor's own activities, and the shared ones too if every other leader is done.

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

    def skip_turns(self, turns: int, *, stops: bool = True) -> Iterator[int]:
        """Plays that many turns, counting any open one, and starts the next. Between moves it yields the turns done.

        With `stops`, trouble ends it early. The first turn is always played, so that a GM can skip on regardless.
        A battle always ends it.
        """
        self._require_skippable(turns)
        if self.realm.kingdom.turn.phase is Phase.OVER:
            self._play(StartTurn())
            yield 0
        for over in range(turns):
            self._decide(_must_be_answered)
            yield from (over for _ in self._govern(alone=True))
            if faces_destruction(self.realm):
                if not self.moves:
                    raise Refusal("Ending this turn would destroy the kingdom, so it can't be skipped. Play it out.")
                self.stopped_by = "ending this turn would destroy the kingdom"
                return
            while self.realm.kingdom.turn.phase is not Phase.OVER:
                self._play(EndTurn())
                if stops and self._stop_for(stop_in_event_phase(Realm(self.campaign))):
                    return
                self._decide(_must_be_answered)
            if self.realm.kingdom.destroyed or self._stop_for(BATTLE_BEGUN if self.campaign.battle else ""):
                return
            self.moves.clear()
            self._play(StartTurn())
            yield over + 1
            if stops and over + 1 < turns and self._stop_for(stop_as_turn_opens(self.realm)):
                return

    def _require_skippable(self, turns: int) -> None:
        require(self.realm, self.context.actor, Action.who)
        # The table waits for the whole skip, and each move takes longer as the kingdom grows.
        most = min(MAX_TURNS_SKIPPED, MAX_SKIPPED_SIZE // max(1, len(self.realm.kingdom.claimed)))
        if not 1 <= turns <= most:
            raise Refusal(f"A time skip of this kingdom covers 1 to {most} turns. For more, skip again.")
        if battle := self.campaign.battle:
            way = "`/turn show` has what is left to settle" if battle.outcome else "Finish it, or use `/battle auto`"
            raise Refusal(f"Time can't be skipped during the battle at {self.realm.place(battle.hex)}. {way}.")

    def _stop_for(self, why: str) -> bool:
        self.stopped_by = why
        return bool(why)

    def _govern(self, *, alone: bool) -> Iterator[None]:
        first_own = 0 if alone else self.context.next_decision

        def is_mine(decision: Decision) -> bool:
            return decision.number >= first_own and not decision.lasting

        @cache
        def is_allowed(key: str) -> bool:
            activity = self.realm.rules.activities[key]
            held = self.approval.holds_back(Realm(self.campaign), self.context.actor, activity)
            return (alone or activity.step is Step.LEADERSHIP) and not held

        agenda = Agenda(lambda activity: is_allowed(activity.key))
        for _ in range(_MOST_ACTIVITIES):
            self._decide(is_mine)
            realm = self.realm
            actor = self._acting(realm)
            if not (advice := agenda.next_advice(realm, actor)):
                return
            if advice.plan.scene.armies and advice.plan.warnings:  # to stake an army is for people
                agenda.bar_latest()
                continue
            order, otherwise = advice.plan.order, agenda.next_best_worth(realm, Step.LEADERSHIP)
            try:
                if (aid := help_with(realm, actor, advice, otherwise)) and is_allowed(FOCUS):
                    self._play(Perform(aid.plan.order), explain=aid.explain)
                    order = order.filled("leader", advice.plan.scene.leader or "")
                self._play(Perform(order), _reroll_up_to(realm, advice) if alone else None, advice.explain)
            except Refusal:  # for a cause that players can't see
                agenda.bar_latest()
            yield

    def _acting(self, realm: Realm) -> Actor:
        """Whom to act as. For the GM, that is every player's leader who isn't done yet."""
        actor, leaders = self.context.actor, realm.kingdom.leaders
        seats = tuple(filter(None, (leaders[role].player for role in roles_not_done(realm, sidelined=()))))
        return Actor(actor.name, seats=seats, player=True) if actor.gm else actor

    def _decide(self, is_mine: Callable[[Decision], bool]) -> None:
        for _ in range(_MOST_ANSWERS):
            if not self.campaign.decisions:
                return
            realm, actor = self.realm, self.context.actor
            open_to_it = (it for it in realm.campaign.decisions if it.kind not in _OF_A_BATTLE)
            mine = (it for it in open_to_it if is_mine(it) and may_answer(realm, actor, it))
            answers = (Answer(it.number, option.key) for it in mine for option in _preferred(realm, actor, it))
            if not (answer := next(answers, None)):
                return
            self._play(answer, Degree.FAILURE if realm.kingdom.turn.phase is Phase.EVENTS else None)

    def _play(
        self, action: Action, amend_up_to: Degree | None = None, explain: Callable[[], Reason] | None = None
    ) -> None:
        """A roll of `amend_up_to` or worse takes a reroll or aid, if one is offered. Fame is the last resort."""
        actor = self._acting(self.realm) if isinstance(action, Perform) else self.context.actor
        context = replace(self.context, actor=replace(actor, name=_NAME))
        result = play_confirmed(self.campaign, action, self.roll, context)
        degree = result.report.degree
        if amend_up_to is not None and degree is not None and degree <= amend_up_to and result.report.offers:
            offer = min(result.report.offers, key=lambda offer: offer.amendment.use == "fame")
            with suppress(Refusal):
                result = play(self.campaign, action, self.roll, replace(result.replay, amendments=(offer.amendment,)))
        self.take(result, explain)

    def take(self, result: Result, explain: Callable[[], Reason] | None = None) -> None:
        """Continues from a move's result, and records what the steward's report needs."""
        self.campaign, self.context = result.campaign, replace(self.context, next_decision=result.next_decision)
        self.moves.append(Move(result.report, explain))
        realm = Realm(self.campaign)
        self.events_faced |= {entry_of(realm, running).name: None for running in realm.kingdom.events.running}


def _must_be_answered(decision: Decision) -> bool:
    """Whether a time skip answers the decision. Of the lasting ones, it takes only a level's or a feat's."""
    return decision.kind in (LEVEL_CHOICE, FEAT_PICK, SPECIALTY) or not decision.lasting


def _preferred(realm: Realm, actor: Actor, decision: Decision) -> list[Option]:
    """The option to take, if any: a Supernatural Solution, which can only help, or else the default."""
    if not (options := options_of(realm, decision)):
        return []
    solutions = [option for option in options if option.key.endswith("supernatural-solution")]
    return solutions or [default_option(realm, decision, options, actor.sidelined)]


def _reroll_up_to(realm: Realm, advice: Advice) -> Degree | None:
    """The best degree that is worth a reroll, if any.

    A reroll is saved for each dangerous event's check, unless the adventurers would otherwise give the event up.
    """
    kingdom = realm.kingdom
    rerolls = kingdom.fame + sum(token.kind == "creative-solution" for token in kingdom.turn.tokens)
    is_spare = rerolls > len(dangerous_events(realm)) or kingdom.fame >= fame_cap(realm)
    if advice.plan.activity.key == HIRE:
        return Degree.FAILURE if is_spare else Degree.CRITICAL_FAILURE
    return Degree.FAILURE if is_spare and advice.worth >= _WORTH_FAME * advice.chance else None
