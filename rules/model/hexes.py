from enum import auto
from functools import cached_property

from rules.base.structs import Value
from rules.base.terms import Term, Terrain
from rules.model.effects import Effects
from rules.model.modifiers import Modifier
from rules.model.secrecy_marks import Public, Secret, without_secrets


class FeatureKind(Term):
    BRIDGE = auto()
    FORT = auto()
    LANDMARK = auto()
    REFUGE = auto()
    RESOURCE = auto()
    RIVER = auto()
    ROAD = auto()
    FARMLAND = auto()
    LAKE = auto()
    RUINS = auto()
    STRUCTURE = auto()
    LUMBER_CAMP = "lumber-camp"
    MINE = auto()
    QUARRY = auto()
    UNIQUE = auto()


WORK_SITES = frozenset({FeatureKind.LUMBER_CAMP, FeatureKind.MINE, FeatureKind.QUARRY})
PRODUCERS = WORK_SITES | {FeatureKind.FARMLAND}
MAJOR_FEATURES = PRODUCERS | {FeatureKind.LAKE, FeatureKind.RUINS, FeatureKind.STRUCTURE}
UNNAVIGABLE = "unnavigable"
DANGER = "danger"
SAFE = {"hostile": False, "monsters": False, "danger_level": None, "hazards_only": False}  # fields of a `Hex`


class Boon(Value, frozen=True):
    """What a GM's one-of-a-kind feature is and does."""

    text: Public[str] = ""
    major: Public[bool] = False
    on_joining: Public[Effects] = ()
    each_upkeep: Public[Effects] = ()
    modifiers: Public[tuple[Modifier, ...]] = ()  # in force while the hex is claimed


class Feature(Value, frozen=True):
    kind: Public[FeatureKind]
    # A Resource's Commodity, the key of a ruined or standing structure, a name, or `unnavigable`.
    detail: Public[str] = ""
    boon: Public[Boon | None] = None
    doubled_through: Public[int] = 0  # the last turn of a Work Site's doubled yield
    of_fort: Public[bool] = False  # a Refuge that came with the hex's fort, and gives no reward

    @property
    def is_major(self) -> bool:
        return self.kind in MAJOR_FEATURES or bool(self.boon and self.boon.major)


class Hex(Value, frozen=True, dict=True):
    """Secret features are kept apart, so no rule can act on one, or give it away, before it is revealed.

    Rules search whole maps by what a hex has, so it keeps those answers. They aren't saved.
    """

    terrains: Public[tuple[Terrain, ...]]  # the main one first
    features: Public[tuple[Feature, ...]] = ()
    secret: Secret[tuple[Feature, ...]] = ()
    name: Public[str] = ""
    notes: Secret[str] = ""
    explored: Public[bool] = True
    hostile: Public[bool] = False
    monsters: Public[bool] = False  # they moved in after the kingdom lost it
    danger_level: Secret[int | None] = None  # of its worst creature or hazard
    hazards_only: Public[bool] = False  # what makes it hostile is no creature, so clearing it leaves no spoils
    water_borders: Public[int | None] = None  # the GM's limit for a settlement here
    prepared: Public[bool] = False  # cleared for a settlement
    fouled_in: Public[int | None] = None  # the turn of a botched Irrigation
    reconnoitred: Public[bool] = True  # or else the party has only seen it, and it can't be claimed

    def find(self, kind: FeatureKind) -> Feature | None:
        return next((feature for feature in self.features if feature.kind is kind), None)

    def has(self, kind: FeatureKind) -> bool:
        return kind in self._kinds

    @cached_property
    def _kinds(self) -> tuple[FeatureKind, ...]:
        kinds = tuple(feature.kind for feature in self.features)
        return (*kinds, FeatureKind.LAKE) if self.is_water else kinds

    @property
    def contents(self) -> set[str]:
        """The kinds of its features, secret ones too, and `DANGER` if it is dangerous."""
        kinds = {feature.kind.value for feature in (*self.features, *self.secret)}
        return kinds | {DANGER} if self.is_dangerous else kinds

    @cached_property
    def screened(self) -> "Hex | None":
        """The hex without its secrets, or None if it has none."""
        shown = without_secrets(self)
        return None if shown is self else shown

    @property
    def has_secrets(self) -> bool:
        return self.screened is not None

    @cached_property
    def is_water(self) -> bool:
        return self.terrains[0] is Terrain.WATER

    @cached_property
    def is_dangerous(self) -> bool:
        return self.hostile or self.monsters

    @property
    def is_scouted(self) -> bool:
        """Whether the party knows it well enough to claim it."""
        return self.explored and self.reconnoitred

    @cached_property
    def is_navigable(self) -> bool:
        river = self.find(FeatureKind.RIVER)
        return bool(river and river.detail != UNNAVIGABLE) or self.has(FeatureKind.LAKE)

    @cached_property
    def is_route(self) -> bool:
        """Whether it has a road or navigable water, along which influence reaches further."""
        return self.has(FeatureKind.ROAD) or self.is_navigable

    @cached_property
    def has_water(self) -> bool:
        return self.has(FeatureKind.RIVER) or self.has(FeatureKind.LAKE)
