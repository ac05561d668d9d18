from enum import auto
from typing import Literal

from msgspec import field

from rules.base.structs import State, Value
from rules.base.terms import Degree, Role, Skill, Step, Term
from rules.model.effects import Effects
from rules.model.proposals import Proposal
from rules.model.scenes import Scene
from rules.model.secrecy_marks import Public


class Phase(Term):
    ACTIVITIES = auto()
    EVENTS = auto()
    OVER = auto()


class Attempt(Value, frozen=True):
    activity: Public[str]
    step: Public[Step]
    leader: Public[Role | None] = None
    skill: Public[Skill | None] = None
    degree: Public[Degree | None] = None
    hex: Public[str] = ""
    choice: Public[str] = ""
    free: Public[bool] = False  # it used none of the step's allowance
    favored: Public[str] = ""  # its hex, if it was one of Favored Land's two activities
    # Who the leader was, since an allowance follows its character into a new role.
    seat: Public[int | None] = None  # for a player's own character
    character: Public[str] = ""  # for an NPC or a companion: their `identity`
    armies: Public[tuple[str, ...]] = ()  # the keys of those that took it


TokenKind = Literal["creative-solution", "supernatural-solution", "aid"]


class Token(Value, frozen=True):
    """Help for one check this turn."""

    kind: Public[TokenKind]
    value: Public[int] = 0


class Lock(Value, frozen=True):
    activity: Public[str]
    last_turn: Public[int | None]
    source: Public[str]
    only: Public[str] = ""  # the one Ruin, group, event, role or hex that is barred
    army: Public[str] = ""  # the key of the one army that is barred


DueAt = Literal["turn-start", "event-phase", "turn-end"]


class Delayed(Value, frozen=True):
    moment: Public[DueAt]
    turn: Public[int]
    effects: Public[Effects]
    scene: Public[Scene]
    imported: Public[bool] = False  # it came with a Foundry sheet, so the next sheet replaces it


class Turn(State):
    """The turn in play or, between turns, the one that has just ended. Founding is turn 0."""

    number: Public[int] = 0
    phase: Public[Phase] = Phase.OVER
    attempts: Public[list[Attempt]] = field(default_factory=list)
    previous: Public[list[Attempt]] = field(default_factory=list)
    extra: Public[dict[Step, int]] = field(default_factory=dict)
    # Leadership activities that the GM gave one leader.
    extra_for: Public[dict[Role, int]] = field(default_factory=dict)
    upkeep_waits: Public[bool] = False  # the rest of Upkeep is paused until a rise in Unrest is answered
    feats_used: Public[list[str]] = field(default_factory=list)  # once-a-turn feats
    assured: Public[list[Skill]] = field(default_factory=list)  # the skills whose Kingdom Assurance is spent
    built: Public[list[str]] = field(default_factory=list)  # structures whose once-a-turn effect has been had
    # For each change that New Leadership allows: how many attempts had been made when it was last used.
    reorganised: Public[dict[str, int]] = field(default_factory=dict)
    tokens: Public[list[Token]] = field(default_factory=list)
    done: Public[list[Role]] = field(default_factory=list)
    food_paid: Public[int] = 0  # towards this turn's Consumption, while it can still be held back
    food_short: Public[int] = 0  # the Consumption that Food didn't cover
    income: Public[int] = 0  # RP held once the Resource Dice were rolled
    events: Public[dict[str, str]] = field(default_factory=dict)  # public titles by event id, for the annals
    opened_with: Public[dict[str, int]] = field(default_factory=dict)  # each track before the Upkeep, for the digest
    rp_spent: Public[int] = 0
    aid_rp: Public[int] = 0  # the part of the treasury that never becomes XP
    proposals: Public[list[Proposal]] = field(default_factory=list)
