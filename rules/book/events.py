from typing import Annotated, Literal

from rules.base.structs import Value
from rules.base.terms import Role, Skill
from rules.book.entry import Entry, Outcomes
from rules.book.ranges import Count, Few, FewSteps, Positive, SumSteps, about
from rules.model.effects import Effects
from rules.model.events import HiddenPart
from rules.model.modifiers import ModifierType
from rules.model.secrecy_marks import Public

EventTrait = Literal["beneficial", "dangerous", "continuous", "settlement", "hex", "fortune"]
DegreeName = Literal["critical_success", "success", "failure", "critical_failure"]


class EventRules(Value, frozen=True):
    dc: Annotated[Positive, about("The DC of the flat check that brings a random event", "events")]
    dc_drop: Annotated[Few, about("How far the DC for a random event falls after a turn with none", "events")]
    xp: Annotated[SumSteps, about("XP for an event, by its level modifier", "pace")]
    leader_bonus: Annotated[FewSteps, about("The bonus from an event's leader, by level", "leaders")]
    most_cemeteries: Annotated[Few, about("The most Cemeteries that count in one event", "events")]


class Circumstance(Value, frozen=True):
    """A modifier on an event's check that counts while a named condition holds."""

    type: Public[ModifierType]
    value: Public[int]
    source: Public[str]
    test: Public[str]


class Stage(Value, frozen=True, kw_only=True):
    skill: Public[Skill]
    modifiers: Public[tuple[Circumstance, ...]] = ()
    outcomes: Public[Outcomes] = Outcomes()
    ends_on: Public[tuple[DegreeName, ...]] = ("critical_success",)


class Event(Entry, frozen=True, kw_only=True):
    weight: Public[Count] = 0  # its faces on the die that draws an event
    modifier: Public[int] = 0  # to the kingdom's level, and to the Control DC
    war_modifier: Public[int | None] = None  # replaces `modifier` while at war
    grows_with_cemeteries: Public[bool] = False
    traits: Public[tuple[EventTrait, ...]] = ()
    tags: Public[tuple[str, ...]] = ()  # extra tags for its check, which feats' modifiers match
    leader: Public[Role | None] = None
    needs: Public[tuple[str, ...]] = ()  # one of these structures: in its settlement, if it has one
    place: Public[str] = ""  # a named way to find where it happens
    reach: Public[Few] = 0  # a queued event happens within this many hexes of its cause, or not at all
    subject: Public[str] = ""  # a named way to find what it is about
    secret: Public[HiddenPart] = ""
    approach: Public[str] = ""  # named choices that the players have before the roll
    on_arrival: Public[Effects] = ()
    skill: Public[Skill]
    modifiers: Public[tuple[Circumstance, ...]] = ()
    outcomes: Public[Outcomes] = Outcomes()
    ends_on: Public[tuple[DegreeName, ...]] = ("critical_success",)  # if it is continuous
    second_stage: Public[Stage | None] = None
    afterwards: Public[Effects] = ()  # applied after each check that doesn't end the event
    also_ends: Public[str] = ""  # other ways to end it, in words for `/rules`

    @property
    def continuous(self) -> bool:
        return "continuous" in self.traits
