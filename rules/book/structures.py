from collections.abc import Mapping
from enum import auto
from typing import Literal

from rules.book.bounds import Count, Few, Level, Positive, Sum
from rules.book.entry import Entry, look_up
from rules.model import Value
from rules.model.effects import Effects
from rules.naming import folded
from rules.terms import Commodity, Rank, Skill, Term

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
    goods: Goods
    levels: Few = 1  # for each copy
    most: Few = 3  # for all the copies together


class OneOff(Value, frozen=True):
    effects: Effects
    first: Literal["", "turn", "settlement", "kingdom"] = ""  # only the first copy there counts; otherwise each does
    while_fewer_than: Positive | None = None  # copies that stood in the settlement before


class Structure(Entry, frozen=True, kw_only=True):
    """Each field is explained in `rules/data/structures.toml`."""

    other_names: tuple[str, ...] = ()
    level: Level = 1
    traits: frozenset[Trait] = frozenset()
    lots: Literal[0, 1, 2, 4] = 1
    cost: dict[Resource, Sum] = {}
    lumber_or_stone: Count = 0
    skills: tuple[Skill, ...] = ()
    rank: Rank = Rank.UNTRAINED
    dc: Positive | None = None
    upgrade_from: tuple[str, ...] = ()
    buildable: bool = True
    locked: bool = False

    item_bonus: Few = 0
    bonus_to: tuple[str, ...] = ()
    bonus_only_here: bool = False
    ruler_bonus: Few = 0
    when_built: tuple[OneOff, ...] = ()
    storage: dict[Commodity, Count] = {}
    consumption: int = 0
    consumption_needs_water: bool = False
    seat: bool = False
    dock: bool = False
    store: bool = False
    shop: Shop | None = None
    names_trade: bool = False
    collects: Literal["", "creatures", "items"] = ""
    for_characters: str = ""

    border: Literal["", "wall", "bridge"] = ""
    serves_every_grid: bool = False
    waterside: bool = False
    shuns_homes: bool = False
    tolerates: tuple[str, ...] = ()
    needs_in_block: tuple[str, ...] = ()
    capital_only: bool = False
    outside_capital: str = ""

    @property
    def is_residential(self) -> bool:
        return Trait.RESIDENTIAL in self.traits

    @property
    def one_off_effects(self) -> Effects:
        return tuple(effect for one_off in self.when_built for effect in one_off.effects)


def find_structure(typed: str, structures: Mapping[str, Structure]) -> Structure:
    """By its name, or by another that it goes by until a structure is given that very name."""
    if typed in structures:
        return structures[typed]
    wanted = folded(typed[:200])
    if all(folded(structure.name) != wanted for structure in structures.values()):
        for structure in structures.values():
            if wanted in map(folded, structure.other_names):
                return structure
    return look_up(typed, structures, "structure")
