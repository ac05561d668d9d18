from typing import Literal

from msgspec import field

from rules.model import State, Value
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
    tally: int = 0  # care given to a Plague, a gift's dice, or how many of a demanded structure stood at first
    pledge: Literal["", "kept", "broken"] = ""
    hiring_failed: bool = False


class Events(State):
    misses: int = 0  # Event phases in a row with no random event
    queued: list[QueuedEvent] = field(default_factory=list)
    running: list[RunningEvent] = field(default_factory=list)
    started: int = 0  # how many there have been, so that no two share an id
    harder: dict[str, int] = field(default_factory=dict)  # added to the level of the next event of a kind
    omen: Literal["", "good", "ill"] = ""  # this turn's random event is the better or the worse of two
    certain: bool = False  # this turn's random event needs no flat check
    planned: str = ""  # the GM's secret pick for the next random event

    def squatted_lots(self, hex_id: str) -> set[str]:
        """Only a Residential structure can be built on these."""
        return {event.subject for event in self.running if event.event == "squatters" and event.hex == hex_id}
