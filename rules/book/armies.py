from typing import Annotated, Literal

from msgspec import Meta

from rules.base.structs import Value
from rules.base.terms import Skill
from rules.book.entry import Entry, figure_at
from rules.book.ranges import Count, Few, Level, Positive, Sum, about
from rules.model.armies import MAX_ARMY_LEVEL, ArmyProfile, ArmyType, GearSlot
from rules.model.battles import Knack
from rules.model.modifiers import ModifierType
from rules.model.secrecy_marks import Public

ByLevel = Annotated[tuple[Positive, ...], Meta(min_length=MAX_ARMY_LEVEL, max_length=MAX_ARMY_LEVEL)]
Statistic = Literal["scouting", "ac", "maneuver", "morale", "melee", "ranged"]
BonusTarget = Literal[Statistic, "initiative", "guard", "rally", "rout", "disengage-dc"]


class ArmyLevels(Value, frozen=True):
    """Each column runs from level 1."""

    scouting: Public[ByLevel]
    dc: Public[ByLevel]
    ac: Public[ByLevel]
    high_save: Public[ByLevel]
    low_save: Public[ByLevel]
    attack: Public[ByLevel]
    tactics: Public[ByLevel]

    def dc_at(self, level: int) -> int:
        return self.dc[max(1, min(level, MAX_ARMY_LEVEL)) - 1]


class TacticBonus(Value, frozen=True):
    to: Public[tuple[BonusTarget, ...]]
    value: Public[dict[Level, Annotated[int, Meta(ge=-20, le=20)]]]  # from each level of the army
    type: Public[ModifierType] = ModifierType.STATUS
    bloodied: Public[bool] = False  # only while its HP are at or below its Rout Threshold
    against: Public[tuple[ArmyType, ...]] = ()  # only against these

    def at(self, level: int) -> int:
        return figure_at(self.value, level, 0)


class Tactic(Entry, frozen=True, kw_only=True):
    level: Public[Level] = 1
    types: Public[tuple[ArmyType, ...]] = tuple(ArmyType)
    repeatable: Public[bool] = False
    innate: Public[bool] = False  # it can't be trained
    bonuses: Public[tuple[TacticBonus, ...]] = ()
    grants: Public[tuple[str, ...]] = ()  # war actions
    hp: Public[Few] = 0  # added to its maximum
    shots: Public[Few] = 0  # added
    rout_divisor: Public[Few] = 0  # its Rout Threshold is its maximum HP divided by this, rounded up
    forage: Public[Few] = 0  # taken off its Consumption while it is neither garrisoned nor in a settlement's hex
    sees_in: Public[tuple[Literal["darkness", "dim-light"], ...]] = ()
    knacks: Public[tuple[Knack, ...]] = ()
    no_gear: Public[bool] = False


class Gear(Entry, frozen=True, kw_only=True):
    slot: Public[GearSlot | None] = None  # none for potions, which are counted in doses
    level: Public[Level] = 1
    rp: Public[Sum]
    magical: Public[bool] = True
    bonus: Public[Few] = 0


class Fortification(Entry, frozen=True, kw_only=True):
    ac: Public[Positive]
    hp: Public[Positive]
    armies: Public[Positive]
    structures: Public[tuple[str, ...]] = ()  # those that count as one
    fort: Public[bool] = False  # a fort counts as one


class Ranges(Value, frozen=True):
    """How many hexes Deploy Army goes with each skill."""

    exploration: Public[Positive]
    boating: Public[Positive]
    magic: Public[Positive]

    def of(self, skill: Skill) -> int:
        hexes: int = getattr(self, skill)
        return hexes


class Warfare(Value, frozen=True):
    levels: Public[ArmyLevels]
    basic: Public[dict[ArmyType, ArmyProfile]]
    ranges: Public[Ranges]
    shots: Public[Few]  # ranged Strikes in a battle
    potions: Public[Few]  # the most doses that an army holds
    standing_host: Annotated[
        Count, about("This many armies bring the Unrest of war in peacetime; 0 for never", "war")
    ] = 0
