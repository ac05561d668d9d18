from collections.abc import Mapping
from enum import auto
from typing import Literal

from rules.base.name_matching import Name
from rules.base.structs import Value
from rules.base.terms import Commodity, Rank, Skill, Term
from rules.book.entry import Entry, look_up
from rules.book.ranges import Count, Few, Level, Positive, Sum
from rules.model.effects import Effects
from rules.model.secrecy_marks import Public

Resource = Literal["rp", "food", "lumber", "luxuries", "ore", "stone"]


class Trait(Term):
    BUILDING = auto()
    YARD = auto()
    RESIDENTIAL = auto()
    EDIFICE = auto()
    INFRASTRUCTURE = auto()
    FAMOUS = auto()
    INFAMOUS = auto()


class Goods(Term):
    ALL = auto()
    ALCHEMICAL = auto()
    MAGIC = auto()
    ARCANE = auto()
    DIVINE = auto()
    OCCULT = auto()
    PRIMAL = auto()
    LUXURY = auto()


class Shop(Value, frozen=True):
    goods: Public[Goods]
    levels: Public[Few] = 1  # for each copy
    most: Public[Few] = 3  # for all the copies together


class OneOff(Value, frozen=True):
    effects: Public[Effects]
    # If set, only the first copy built in that turn, settlement or kingdom has the effects.
    first: Public[Literal["", "turn", "settlement", "kingdom"]] = ""
    while_fewer_than: Public[Positive | None] = None  # copies that stood in the settlement before


class Structure(Entry, frozen=True, kw_only=True):
    """Each field is explained in `rules/data/structures.toml`."""

    other_names: Public[tuple[str, ...]] = ()
    level: Public[Level] = 1
    traits: Public[frozenset[Trait]] = frozenset()
    lots: Public[Literal[0, 1, 2, 4]] = 1
    cost: Public[dict[Resource, Sum]] = {}
    lumber_or_stone: Public[Count] = 0
    skills: Public[tuple[Skill, ...]] = ()
    rank: Public[Rank] = Rank.UNTRAINED
    dc: Public[Positive | None] = None
    upgrade_from: Public[tuple[str, ...]] = ()
    buildable: Public[bool] = True
    locked: Public[bool] = False

    item_bonus: Public[Few] = 0
    bonus_to: Public[tuple[str, ...]] = ()
    bonus_only_here: Public[bool] = False
    ruler_bonus: Public[Few] = 0
    when_built: Public[tuple[OneOff, ...]] = ()
    storage: Public[dict[Commodity, Count]] = {}
    consumption: Public[int] = 0
    consumption_needs_water: Public[bool] = False
    consumption_adds: Public[bool] = False
    consumption_group: Public[str] = ""
    seat: Public[bool] = False
    dock: Public[bool] = False
    store: Public[bool] = False
    shop: Public[Shop | None] = None
    names_trade: Public[bool] = False
    collects: Public[Literal["", "creatures", "items"]] = ""
    for_characters: Public[str] = ""

    border: Public[Literal["", "wall", "bridge"]] = ""
    serves_every_grid: Public[bool] = False
    per_water_border: Public[bool] = False
    waterside: Public[bool] = False
    shuns_homes: Public[bool] = False
    tolerates: Public[tuple[str, ...]] = ()
    needs_in_block: Public[tuple[str, ...]] = ()
    capital_only: Public[bool] = False
    outside_capital: Public[str] = ""

    @property
    def known_as(self) -> str:
        return Name(self.name, *self.other_names) if self.other_names else self.name

    @property
    def is_residential(self) -> bool:
        return Trait.RESIDENTIAL in self.traits

    @property
    def one_off_effects(self) -> Effects:
        return tuple(effect for one_off in self.when_built for effect in one_off.effects)


def find_structure(typed: str, structures: Mapping[str, Structure]) -> Structure:
    """By its name or an alias. One structure's own name wins over another's alias."""
    return look_up(typed, structures, "structure")
