from typing import Literal

from msgspec import field

from rules.model import State, Value
from rules.model.leaders import Leader
from rules.terms import Degree, Skill

Secret = Literal["", "place", "subject"]


class QueuedEvent(Value, frozen=True):
    event: str
    hexes: tuple[str, ...] = ()  # where its cause lies
    subject: str = ""
    earns_xp: bool = True


class Story(Value, frozen=True):
    """An event of the GM's own invention."""

    name: str
    skill: Skill
    text: str = ""
    modifier: int = 0
    xp: int | None = None  # as for a random event, unless given
    continuous: bool = False


class RunningEvent(State):
    """An event from its arrival to its end."""

    id: str
    event: str
    began: int
    hex: str = ""
    subject: str = ""  # the key of the group, role, lot or other thing that it is about
    about: str = ""  # that thing, in words
    secret: Secret = ""  # the part that only the GM knows
    story: Story | None = None
    owes_xp: bool = True
    faced_in: int | None = None  # the turn of its latest check
    last: Degree | None = None
    second_stage: bool = False
    modifier: int = 0  # added to its level by an earlier event of its kind
    dc_plus: int = 0
    tally: int = 0  # the care given to a Plague, the dice of a gift, or what Squatters consume
    pledge: Literal["", "kept", "broken"] = ""
    hiring_failed: bool = False
    character: Leader | None = None  # who held the role that it is about, as it began


class Aftermath(Value, frozen=True):
    """What an event leaves behind for one turn, where no modifier can say it."""

    kind: Literal["boom", "plunder", "feast", "patronage"]
    turn: int
    source: str
    hex: str = ""
    structure: str = ""  # the one that booms; all of them, if empty
    amount: int = 0


class Events(State):
    misses: int = 0  # Event phases in a row with no random event
    queued: list[QueuedEvent] = field(default_factory=list)
    running: list[RunningEvent] = field(default_factory=list)
    aftermath: list[Aftermath] = field(default_factory=list)
    started: int = 0  # how many there have been, so that no two share an id
    harder: dict[str, int] = field(default_factory=dict)  # added to the level of the next event of a kind
    disgraced: dict[str, int] = field(default_factory=dict)  # by `identity`: the last turn that a scandal can return
    omen: Literal["", "good", "ill"] = ""  # this turn's random event is the players' or the GM's pick of two
    certain: bool = False  # this turn's random event needs no flat check
    planned: str = ""  # the GM's secret pick for the next random event
