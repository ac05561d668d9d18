from typing import Annotated, Literal

from msgspec import Meta

from rules.base.structs import Value
from rules.base.terms import SettlementType
from rules.book.ranges import Count, Few, Level, about
from rules.model.hexes import FeatureKind
from rules.model.secrecy_marks import Public

UpToFour = Annotated[int, Meta(ge=0, le=4)]


class SettlementRules(Value, frozen=True):
    small_share_hexes: Annotated[bool, about("A major feature can stay beside a village or town", "settlements")]
    cities_absorb: Annotated[bool, about("A new city turns its hex's major feature into a building", "settlements")]
    ruins_waive_limits: Annotated[bool, about("Ruins can be rebuilt at any level and rank", "structures")]
    bridges_need_rivers: Annotated[
        bool, about("A hex's Bridge joins a new settlement only over a river", "settlements")
    ]
    growth_from: Annotated[
        Literal["lot", "block"], about("What a new block must adjoin; with block, only in a town", "settlements")
    ]
    level_counts: Annotated[
        Literal["working", "any"], about("Which structures count for a settlement's level", "settlements")
    ]
    lowest_level: Annotated[Few, about("The level of an empty village", "settlements")]
    water_borders: Annotated[UpToFour, about("The most water borders, unless the GM sets a hex's own", "settlements")]
    docks_end_cut_off: Annotated[bool, about("A dock keeps an island from being cut off", "settlements")]
    cut_off_penalty_to: Annotated[
        Literal["trade", "all"], about("The checks that a cut-off settlement harms", "settlements")
    ]
    item_bonuses_add: Annotated[
        Literal["all", "identical"], about("Which structures' item bonuses add up", "structures")
    ]
    routes_carry_influence: Annotated[bool, about("Roads and navigable water halve the distance for influence", "land")]
    capital_levels: Annotated[Few, about("The capital grows this many levels early", "settlements")]
    capital_influence: Annotated[Few, about("Hexes added to the capital's influence", "land")]
    capital_bonuses_everywhere: Annotated[
        bool, about("The capital's item bonuses reach every claimed hex", "structures")
    ]
    no_store_penalty: Annotated[Few, about("Levels off the goods for sale where there is no store", "settlements")]
    repair_bonus: Annotated[Few, about("The item bonus to repair a damaged structure", "structures")]
    names: Public[tuple[str, ...]]
    absorbed: Public[dict[FeatureKind, tuple[str, ...]]]
    lumber_dc_drop: Public[Few] = 0  # off the DC of a structure whose listed cost has Lumber
    capital_type_levels: Public[dict[SettlementType, Level]] = {}  # by which the capital may grow into each type
    item_bonus_caps: Public[dict[Level, Few]] = {}  # on any settlement's item bonus, from each kingdom level


class SettlementRow(Value, frozen=True):
    level: Annotated[Level, about("The kingdom level to grow into this type", "growth")]
    blocks: Public[Annotated[int, Meta(ge=1, le=9), about("Its most blocks", "growth")] | None] = None
    filled_lots: Annotated[UpToFour, about("Filled lots in each block to grow into this type", "growth")] = 0
    population: Annotated[str, about("Its population, as text", "growth")] = ""
    consumption: Annotated[Count, about("Its Consumption", "growth")] = 0
    max_item_bonus: Annotated[Few, about("Its largest item bonus", "growth")] = 1
    influence: Annotated[Few, about("Its influence, in hexes", "growth")] = 0
    dice: Public[Few] = 0  # the Resource Dice that it adds
    seat_dice: Public[dict[str, Few]] = {}  # or this many, by the best of these structures that works there
