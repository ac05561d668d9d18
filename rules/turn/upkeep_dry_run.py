"""The next Upkeep, played on a copy with chosen dice. It notes each point at which it could have gone another way."""

from collections.abc import Hashable, Sequence
from hashlib import blake2b
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.base.dice import Dice, Pool, Roll, Why
from rules.base.terms import Commodity
from rules.core.actor import Actor
from rules.core.decisions import QUESTIONS, options_of, pressing_decisions, take_default
from rules.core.game import Context, Game
from rules.events.auto_end import end_settled_events
from rules.events.resolution import EVENT_QUESTIONS
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.model.report import Change
from rules.model.turn import Phase
from rules.turn.end_turn import close_turn_if_ready, end_activities
from rules.turn.start_turn import open_next_turn
from rules.upkeep.steps import resume_upkeep
from rules.upkeep.unrest import rises_to_answer

GOODS = tuple(commodity for commodity in Commodity if commodity is not Commodity.FOOD)
_FORECASTER = Actor("The forecast", gm=True)
_D20 = 20
_THE_REST = ""
_MOST_FORKS = 100  # far more than could all be tried


class Fork(NamedTuple):
    """A point where a trial could go several ways: a roll, or the answer to a decision."""

    place: Hashable  # the same in every trial that comes to this point of the Upkeep
    figures: dict[str, Hashable]  # RP, XP, each of GOODS, each Ruin, and a hash of the rest of the kingdom
    results: Sequence[int]
    roll: Roll | None  # set if the fork rolls an amount, such as 1d4 Unrest
    in_upkeep: bool


class Trial(Game):
    """Plays the end of the open turn and the next Upkeep. `script` gives the result of each fork, in order."""

    def __init__(self, campaign: Campaign, script: tuple[int, ...], *, rolls_high: bool) -> None:
        first_free = max((decision.number for decision in campaign.decisions), default=0) + 1
        super().__init__(campaign, self._die, Context(_FORECASTER, first_free))
        self.dice = _ScriptedDice(self)
        self.script = script
        self._rolls_high = rolls_high  # whether it takes the highest result once the script runs out
        self.taken: list[int] = []
        self.forks: list[Fork] = []  # only those reached after the script ran out
        self.is_whole = True  # whether it noted every fork
        self.before_upkeep: list[Change] = []
        self.asked: list[Decision] = []
        self.unrest_added = 0  # by the Upkeep, apart from unpaid Consumption
        self._in_upkeep = False
        self._answering: Decision | None = None

    def play(self) -> None:
        self._close_the_turn()
        if not self.kingdom.destroyed:
            self._run_upkeep()

    def note_track(self, track: str, before: int, after: int, why: Why, aside: str = "") -> None:
        super().note_track(track, before, after, why, aside)
        if track == "unrest" and self._in_upkeep and not self.kingdom.turn.food_short:
            self.unrest_added += after - before

    def upcoming(self, results: Sequence[int]) -> int:
        if len(self.taken) < len(self.script):
            return self.script[len(self.taken)]
        return results[-1] if self._rolls_high else results[0]

    def pick(self, results: Sequence[int], roll: Roll | None = None) -> int:
        result = self.upcoming(results)
        if len(self.taken) >= _MOST_FORKS:
            self.is_whole = False
        elif len(self.taken) >= len(self.script):
            self.forks.append(Fork((results, self._place()), self._figures(), results, roll, self._in_upkeep))
        self.taken.append(result)
        return result

    def _die(self, faces: int) -> int:
        """A d20 needs only 1 and 20: it is a flat check, or Crush Dissent, where a plain failure changes nothing."""
        return self.pick((1, _D20) if faces == _D20 else range(1, faces + 1))

    def _close_the_turn(self) -> None:
        if self.kingdom.turn.phase is Phase.ACTIVITIES:
            end_activities(self, self._take_defaults)
        while self.kingdom.turn.phase is Phase.EVENTS:  # closing the turn can open new choices, which keep it open
            self._take_defaults()
            end_settled_events(self)
            close_turn_if_ready(self)
        self.kingdom.events.queued.clear()  # so that trials which differ only in events to come count as alike
        self.before_upkeep, self.report.changes = self.report.changes, []

    def _take_defaults(self) -> None:
        """Takes each pressing decision's default, except that decisions about events are dropped unplayed."""
        while pressing := pressing_decisions(self):
            if pressing[0].kind in EVENT_QUESTIONS:
                self.campaign.decisions.remove(pressing[0])
            else:
                self._answering = pressing[0]
                take_default(self, pressing[0])
        self._answering = None

    def _run_upkeep(self) -> None:
        self._in_upkeep = True
        self.context = replace(self.context, next_decision=self.next_decision)
        open_next_turn(self)
        self._gather_questions()
        while self.kingdom.turn.upkeep_waits:
            self._answer_a_rise()
            resume_upkeep(self)
            self._gather_questions()

    def _gather_questions(self) -> None:
        self.asked += [it for it in self.campaign.decisions if it.number >= self.context.next_decision]
        self.context = replace(self.context, next_decision=self.next_decision)

    def _answer_a_rise(self) -> None:
        """Forks on the answers to a rise in Unrest. The answer's own lines aren't part of the Upkeep's report."""
        told, added = len(self.report.changes), self.unrest_added
        answers = [(rise, option.key) for rise in rises_to_answer(self) for option in options_of(self, rise)]
        rise, key = answers[self.pick(range(len(answers)))]
        self.campaign.decisions.remove(rise)
        self._answering = rise
        QUESTIONS[rise.kind].answer(self, rise, key)
        self._answering = None
        self.context = replace(self.context, next_decision=self.next_decision)
        del self.report.changes[told:]
        self.unrest_added = added

    def _place(self) -> Hashable:
        flat_checks = [it.roll.passed for it in self.report.changes if it.roll and it.roll.dc is not None]
        turn = self.kingdom.turn
        return self._in_upkeep, len(self.taken), turn.upkeep_waits, *flat_checks, *turn.feats_used

    def _figures(self) -> dict[str, Hashable]:
        kingdom = self.kingdom
        figures: dict[str, Hashable] = {good: kingdom.commodities[good] for good in GOODS}
        figures |= {ruin: (track.points, track.penalty) for ruin, track in kingdom.ruins.items()}
        figures |= {"xp": kingdom.xp, "rp": kingdom.rp}
        turn = replace(kingdom.turn, opened_with={})  # like the annals, it is only a record
        rest = replace(kingdom, xp=0, commodities={}, ruins={}, annals=(), claimed={}, turn=turn)
        # Choices take their defaults as the turn ends. In Upkeep, only a rise in Unrest is waited for.
        choices = rises_to_answer(self) if self._in_upkeep else self.campaign.decisions
        others = kingdom.commodities[Commodity.FOOD], len(kingdom.claimed), self._answering
        return figures | {_THE_REST: blake2b(msgspec.msgpack.encode((rest, choices, others))).digest()}


class _ScriptedDice(Dice):
    """Dice that follow a trial's script. A roll is worded by its range, so that its line is the same in every trial."""

    def __init__(self, trial: Trial) -> None:
        super().__init__(trial.dice.fresh_die)
        self._trial = trial

    def pool(self, count: int, faces: int, plus: int = 0) -> Roll:
        pool = Pool(count, faces, plus)
        totals = range(pool.span.least, pool.span.most + 1)
        roll = Roll(str(pool), self._trial.upcoming(totals), span=pool.span)
        self._trial.pick(totals, roll)
        return roll
