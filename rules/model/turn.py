from enum import auto
from typing import Literal

from msgspec import field

from rules.model import State, Value
from rules.model.effects import Effects, Scene
from rules.terms import Degree, Role, Skill, Step, Term


class Phase(Term):
    ACTIVITIES = auto()
    EVENTS = auto()
    OVER = auto()


class Attempt(Value, frozen=True):
    activity: str
    step: Step
    leader: Role | None = None
    skill: Skill | None = None
    degree: Degree | None = None
    hex: str = ""
    choice: str = ""
    free: bool = False  # it used none of the step's allowance
    favored: str = ""  # the hex in which it was one of a Favored Land pair
    seat: int | None = None  # the leader's player, whose allowance follows them into a new role


TokenKind = Literal["creative-solution", "supernatural-solution", "aid"]


class Token(Value, frozen=True):
    """Help for one check this turn."""

    kind: TokenKind
    value: int = 0


class Lock(Value, frozen=True):
    activity: str
    last_turn: int | None
    source: str
    only: str = ""  # the one Ruin, group, event, role or hex that is barred


class Delayed(Value, frozen=True):
    moment: Literal["turn-start", "event-phase", "turn-end"]
    turn: int
    effects: Effects
    scene: Scene


class Turn(State):
    """The turn in play or, between turns, the one that has just ended. Founding is turn 0."""

    number: int = 0
    phase: Phase = Phase.OVER
    attempts: list[Attempt] = field(default_factory=list)
    previous: list[Attempt] = field(default_factory=list)
    extra: dict[Step, int] = field(default_factory=dict)
    extra_for: dict[Role, int] = field(default_factory=dict)  # Leadership activities that the GM gave one leader
    used: list[str] = field(default_factory=list)  # once-a-turn benefits that are spent
    tokens: list[Token] = field(default_factory=list)
    done: list[Role] = field(default_factory=list)
    food_paid: int = 0  # towards this turn's Consumption, while it can still be held back
    income: int = 0  # its RP once the Resource Dice were rolled
    events: dict[str, str] = field(default_factory=dict)  # for the annals: by id, each as the players know it
    rp_spent: int = 0
    aid_rp: int = 0  # the part of the treasury that never becomes XP
