"""Armies, the kingdom's and its enemies'. `rules.armies.figures` works out their figures."""

import re
from enum import auto
from typing import Annotated, Literal

from msgspec import Meta, field

from rules.base.structs import State, Value
from rules.base.terms import Term
from rules.model.secrecy_marks import Public, Screened, Secret
from rules.model.settlements import Site

MAX_ARMY_LEVEL = 20
ARMY_KEY = re.compile("a[0-9]{1,9}")
Small = Annotated[int, Meta(ge=0, le=100)]


class ArmyType(Term):
    INFANTRY = auto()
    CAVALRY = auto()
    SKIRMISHERS = auto()
    SIEGE = auto()


class ArmyCondition(Term):
    """Those that outlast a battle. An army is defeated at 0 HP, and fortified while it has a garrison."""

    SHAKEN = auto()
    WEARY = auto()
    MIRED = auto()
    PINNED = auto()
    LOST = auto()
    EFFICIENT = auto()

    @property
    def has_value(self) -> bool:
        return self in (ArmyCondition.SHAKEN, ArmyCondition.WEARY, ArmyCondition.MIRED)


class GearSlot(Term):
    """An army has one piece of gear in each at most."""

    WEAPON = auto()  # the Strike that it lacked
    MELEE = auto()
    RANGED = auto()
    ARMOR = auto()


Strike = Literal["melee", "ranged"]
Offset = Literal["scouting", "recruitment", "ac", "maneuver", "morale", "attack"]


class ArmyProfile(Value, frozen=True, kw_only=True):
    """What sets one kind of army apart from the table of levels."""

    lowest_level: Public[Annotated[int, Meta(ge=1, le=MAX_ARMY_LEVEL)]] = 1
    hp: Public[Annotated[int, Meta(ge=1, le=100)]] = 4
    rout_threshold: Public[Small | None] = None  # half of its maximum HP unless given
    fearless: Public[bool] = False  # it makes no rout checks
    consumption: Public[Small] = 1
    high_save: Public[Literal["maneuver", "morale"]] = "morale"
    strikes: Public[Annotated[tuple[Strike, ...], Meta(min_length=1, max_length=2)]] = ("melee",)
    offsets: Public[dict[Offset, Annotated[int, Meta(ge=-20, le=20)]]] = {}  # added to the table's figures
    innate: Public[tuple[str, ...]] = ()  # keys of the tactics that fill its first slots, and can't be replaced
    senses: Public[tuple[str, ...]] = ()  # keys of tactics that it is born with, which fill no slot
    unique_tactics: Public[tuple[str, ...]] = ()  # names of tactics that the GM plays. Each fills a slot


class HeldGear(Value, frozen=True):
    gear: Public[str]
    paid: Public[Annotated[int, Meta(ge=0, le=10_000)]] = 0  # RP, which come off the price of what replaces it


GarrisonPlace = Literal["settlement", "refuge", "work-site", "fort", "building"]
TRENCH = "trench"


class Garrison(Value, frozen=True):
    """Armies in one hex with the same `fortification` and `site` share it. Each Trench is one army's own."""

    place: Public[GarrisonPlace]
    fortification: Public[str] = TRENCH
    site: Public[Site | None] = None  # of the settlement's building or wall that is the fortification
    supplied: Public[bool] = False  # a critical success, which lowers its Consumption
    temporary: Public[bool] = False  # a failure, so it ends as the next turn starts


class Army(State):
    """Players know all of their own armies. They know an enemy once it is seen, and its figures once it is fought."""

    key: Public[str]  # short, and never changes
    name: Public[str]
    type: Public[ArmyType]
    hex: Public[str]
    enemy: Public[bool] = False
    group: Public[str] = ""  # the key of the group that it came from, or that it fights for
    # An enemy's. The kingdom's armies have the kingdom's level.
    level: Screened[Annotated[int, Meta(ge=1, le=MAX_ARMY_LEVEL)]] = 1
    hp: Screened[Annotated[int, Meta(ge=0, le=1000)]] = 4
    profile: Screened[ArmyProfile | None] = None  # a specialized army's; otherwise that of its type's basic army
    tactics: Screened[list[str]] = field(default_factory=list)  # keys of those learned, without the profile's own
    gear: Screened[dict[GearSlot, HeldGear]] = field(default_factory=dict)
    potions: Screened[Small] = 0
    shots_used: Screened[Small] = 0  # in the battle under way
    # A condition that has no value is 1. One that has ended is left out.
    conditions: Screened[dict[ArmyCondition, Annotated[int, Meta(ge=1, le=100)]]] = field(default_factory=dict)
    garrison: Public[Garrison | None] = None
    commander: Public[int | None] = None  # the seat of the player who commands it
    seen: Public[bool] = False  # of an enemy
    fought: Public[bool] = False  # of an enemy
    tired: Public[bool] = False  # it has fought or gone unpaid since a turn last ended, so that it doesn't rest
    joined_at: Public[Small] = 0  # the kingdom's level when it was recruited

    @property
    def defeated(self) -> bool:
        return self.hp == 0

    @property
    def can_fight(self) -> bool:
        return not (self.defeated or ArmyCondition.LOST in self.conditions)

    def condition(self, condition: ArmyCondition) -> int:
        return self.conditions.get(condition, 0)


class Gambit(Value, frozen=True):
    """An Offensive Gambit: a battle starts in its hex when the turn ends."""

    hex: Public[str]
    our_initiative: Public[int] = 0  # a circumstance bonus for the kingdom's armies there
    enemy_initiative: Public[int] = 0  # the same, for the `alerted`
    alerted: Public[tuple[str, ...]] = ()  # the enemy armies that were in the hex


class Forces(State):
    """Every army in the campaign. Enemies may be prepared before the founding."""

    armies: Screened[dict[str, Army]] = field(default_factory=dict)  # by key
    for_hire: Screened[dict[str, Army]] = field(default_factory=dict)  # specialized armies not yet recruited
    made: Secret[int] = 0  # a counter, from which new armies get their keys
    gambits: Public[list[Gambit]] = field(default_factory=list)  # this turn's
    spoils: Public[list[str]] = field(default_factory=list)  # gear that Outfit Army can hand out, once for each piece
    spoils_level: Public[Small] = 0  # of the highest enemy defeated in the latest battle

    def next_key(self) -> str:
        """A player's export lacks the counter, so a key that is in use is passed over."""
        self.made += 1
        while (key := f"a{self.made}") in self.armies or key in self.for_hire:
            self.made += 1
        return key
