from typing import Literal

from msgspec import field

from rules.base.structs import State, Value
from rules.base.terms import Degree, Skill
from rules.model.calendar import Deadline
from rules.model.effects import AddModifier, Gain, Lose
from rules.model.event_subjects import EventSubject
from rules.model.leaders import Leader
from rules.model.secrecy_marks import Public, Screened, Secret

HiddenPart = Literal["", "place", "subject"]


class QueuedEvent(Value, frozen=True):
    event: Public[str]
    hexes: Public[tuple[str, ...]] = ()  # where its cause lies
    subject: Public[EventSubject | None] = None
    earns_xp: Public[bool] = True


class StoryOutcome(Value, frozen=True):
    """What one degree of an invented event does."""

    typed: Public[str] = ""  # as the GM wrote it, for the form to show again
    effects: Public[tuple[Gain | Lose | AddModifier, ...]] = ()
    narration: Public[str] = ""
    is_unread: Public[bool] = False  # it couldn't be read as effects, so the GM is asked to apply it


class Story(Value, frozen=True):
    """An event of the GM's own invention."""

    name: Public[str]
    skill: Public[Skill]
    text: Public[str] = ""
    modifier: Public[int] = 0
    xp: Public[int | None] = None  # as for a random event, unless given
    continuous: Public[bool] = False
    outcomes: Secret[tuple[StoryOutcome, ...]] = ()  # one for each `Degree`, worst first. With none, the GM judges


class EventTrack(Value, frozen=True):
    """A secret flat check in each Event phase. Its DC falls by `drop` after each failure, until one passes."""

    dc: Public[int] = 20
    drop: Public[int] = 2


class PreparedEvent(Value, frozen=True):
    """An event that the GM keeps ready, and when it comes. With no `turn`, it waits for the GM to start it."""

    name: Public[str]
    event: Public[str] = ""  # its key in the rulebook, unless it has a `story`
    story: Public[Story | None] = None
    hex: Public[str] = ""
    turn: Public[int | None] = None  # the first in which it comes, or in which its track is rolled
    every: Public[int] = 0  # it comes again after this many turns
    track: Public[EventTrack | None] = None
    # Play changes only these two, so a rewind can keep all the rest.
    came_in: Public[int | None] = None  # the latest turn in which it came
    misses: Public[int] = 0  # its track's failures since the last pass


class RunningEvent(State):
    """An event from its arrival to its end."""

    id: Public[str]
    event: Public[str]
    began: Public[int]
    hex: Screened[str] = ""
    subject: Screened[EventSubject | None] = None
    about: Screened[str] = ""  # the subject as display text
    secret: Public[HiddenPart] = ""  # the part that only the GM knows
    story: Public[Story | None] = None
    owes_xp: Public[bool] = True
    faced_in: Public[int | None] = None  # the turn of its latest check
    last: Public[Degree | None] = None
    second_stage: Public[bool] = False
    modifier: Public[int] = 0  # added to its level by an earlier event of its kind
    dc_plus: Public[int] = 0
    care: Public[int] = 0  # progress towards curing a Plague
    gift: Public[int] = 0  # the Resource Dice spent on a gift
    mouths: Public[int] = 0  # what Squatters add to Consumption
    pledge: Public[Literal["", "kept", "broken"]] = ""
    hiring_failed: Public[bool] = False
    character: Screened[Leader | None] = None  # the leader who held the subject's role when the event began


class Aftermath(Value, frozen=True):
    """An event's effect on one turn that a `Modifier` can't express."""

    kind: Public[Literal["boom", "plunder", "feast", "patronage"]]
    turn: Public[int]
    source: Public[str]
    hex: Public[str] = ""
    structure: Public[str] = ""  # the structure whose item bonus a boom doubles; empty for all
    amount: Public[int] = 0


class Events(State):
    misses: Public[int] = 0  # Event phases in a row with no random event
    queued: Screened[list[QueuedEvent]] = field(default_factory=list)
    running: Public[list[RunningEvent]] = field(default_factory=list)
    aftermath: Public[list[Aftermath]] = field(default_factory=list)
    revealed: Public[list[str]] = field(default_factory=list)  # the GM's own events that have happened
    started: Public[int] = 0  # how many there have been, so that no two share an id
    harder: Public[dict[str, int]] = field(default_factory=dict)  # added to the level of the next event of a kind
    # By each disgraced leader's `identity`: the last turn in which their scandal can return.
    disgraced: Public[dict[str, int]] = field(default_factory=dict)
    omen: Public[Literal["", "good", "ill"]] = ""  # this turn's random event is the players' or the GM's pick of two
    certain: Public[bool] = False  # this turn's random event needs no flat check
    plans: Secret[list[str]] = field(default_factory=list)  # the GM's secret picks for the next random events
    prepared: Secret[list[PreparedEvent]] = field(default_factory=list)
    deadlines: Public[list[Deadline]] = field(default_factory=list)
