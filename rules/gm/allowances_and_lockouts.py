"""The GM changes how many activities are left, and which are barred."""

from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.base.wording import signed
from rules.book.entry import look_up
from rules.core.action import Action
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.known_groups import find_group, group_name, known_groups
from rules.derived.leader_roles import find_role, holder_of, leader_text
from rules.derived.turn_phases import require_activity_phase
from rules.engine.effect_text import lock_duration
from rules.model.turn import Lock, Phase

ALLOWANCES = (Step.COMMERCE, Step.LEADERSHIP, Step.REGION, Step.CIVIC)
_WHY = "the GM's word"


class ChangeAllowance(Action, frozen=True, stored_as="ChangeAllowance"):
    step: str
    by: int
    leader: str = ""

    def apply(self, game: Game) -> None:
        require_activity_phase(game)
        turn, step = game.kingdom.turn, match(self.step, {step: step.label for step in ALLOWANCES}, "step")
        if not self.by:
            raise Refusal("Give a number other than 0: positive for more activities, negative for fewer.")
        if self.leader:
            role = find_role(game, self.leader)
            if step is not Step.LEADERSHIP:
                raise Refusal(f"{step.label} activities are the kingdom's, not one leader's. Leave the leader out.")
            leader, whose = holder_of(game, role), leader_text(game, role)
            turn.extra_for[role] = turn.extra_for.get(role, 0) + self.by
            if leader.player is None:
                if turn.extra_for[role] < 0:
                    raise Refusal(f"{whose} has only the activities that you gave them, so no more can be taken away.")
                game.report.footer = "The GM plays an NPC's activities: Leadership on the board, or /activity."
        else:
            turn.extra[step] = turn.extra.get(step, 0) + self.by
            if turn.extra[step] < 0 and step in (Step.COMMERCE, Step.CIVIC):
                raise Refusal(f"Only extra {step.label} activities can be taken away. `/gm edit lockout` bars one.")
            whose = "each leader" if step is Step.LEADERSHIP else "the kingdom"
        game.report.title = f"{step.label} activities"
        game.note(f"{step.label} activities {signed(self.by)} for {whose} this turn", _WHY)


class LockOut(Action, frozen=True, stored_as="LockOut"):
    activity: str
    turns: int | None = None  # how many turns after this one; None lasts until it is lifted
    group: str = ""

    def apply(self, game: Game) -> None:
        activity = look_up(self.activity, game.rules.activities, "activity")
        is_over = game.kingdom.turn.phase is Phase.OVER  # then the next turn is the first that it can bar
        last_turn = None if self.turns is None else game.turn + max(self.turns, is_over)
        lock = Lock(activity.key, last_turn, _WHY, find_group(game, self.group) if self.group else "")
        game.kingdom.locks.append(lock)
        game.report.title = activity.name
        game.note(f"{lock_text(game, lock)} is barred {lock_duration(lock)}", _WHY)


class LiftLock(Action, frozen=True, stored_as="LiftLock"):
    which: str

    def apply(self, game: Game) -> None:
        held = {option.key: option.label for option in lock_options(game)}
        if not held:
            raise Refusal("No activity is barred, so there is nothing to lift.")
        key = match(self.which, held, "lock-out")
        game.kingdom.locks = [lock for lock in game.kingdom.locks if _key(lock) != key]
        game.report.title = "A lock-out is lifted"
        game.note(f"{held[key]} is open again", _WHY)


def lock_options(realm: Realm) -> list[Option]:
    locks = {_key(lock): lock for lock in realm.kingdom.locks}
    return [Option(key, lock_text(realm, lock), lock_duration(lock)) for key, lock in locks.items()]


def lock_text(realm: Realm, lock: Lock) -> str:
    activity = realm.rules.activities.get(lock.activity)
    name = activity.name if activity else lock.activity
    if lock.only in known_groups(realm):
        return f"{name} with {group_name(realm, lock.only)}"
    return f"{name} ({lock.only.replace('-', ' ').title()})" if lock.only else name


def _key(lock: Lock) -> str:
    return f"{lock.activity} {lock.only}".strip()
