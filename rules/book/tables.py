from typing import Annotated, Literal

from msgspec import Meta

from rules.base.structs import Value
from rules.base.terms import Terrain
from rules.book.ranges import Count, Few, FewSteps, Positive, Sum, SumSteps, about

Pace = Literal["published", "brisk", "party"]


class Settings(Value, frozen=True):
    size_modifier: Annotated[Literal["penalty", "dc", "both"], about("Where the Size modifier counts")]
    secondary_penalty: Annotated[Few, about("The penalty on checks aimed at secondary territory")]
    secondary_unrest: Annotated[Few, about("Unrest when a turn starts with secondary territory")]
    abandoned_features_return: Annotated[bool, about("An abandoned Landmark or Refuge rewards a new claim")]
    road_trade_bonus: Annotated[Few, about("The bonus to Establish Trade Agreement over a road or river")]
    farmland: Annotated[Literal["food", "consumption"], about("Farmland yields Food, or lowers Consumption")]
    lakes_fill_hexes: Annotated[bool, about("A Lake is its hex's major feature")]
    strict_order: Annotated[bool, about("A turn's steps must be taken in order")]
    leadership_activities: Annotated[Few, about("Leadership activities a turn for each player's leader")]
    region_activities: Annotated[Few, about("Region activities a turn")]
    civic_activities: Annotated[Few, about("Civic activities a turn for each settlement")]
    pace: Annotated[Pace, about("How fast the kingdom gains levels")]
    hex_xp: Annotated[SumSteps, about("XP for a new hex, from each Size after the claim")]
    xp_per_rp: Annotated[SumSteps, about("XP for each unspent RP, from each level")]
    rp_xp_cap: Annotated[Sum, about("The most XP a turn from unspent RP")]
    structure_xp: Annotated[Count, about("XP for a build, and again for each 10 RP; an Edifice doubles it")]
    feat_bonuses_add: Annotated[bool, about("A feat's status bonus adds to the invested leaders'")]


class SizeRow(Value, frozen=True):
    from_size: Annotated[Sum, about("The Size at which this row starts")]
    resource_die: Annotated[Positive, about("The faces of its Resource Die")]
    modifier: Annotated[Few, about("Its Size modifier")]
    storage: Annotated[Sum, about("Its storage for each Commodity")]


class Tables(Value, frozen=True):
    control_dc: Annotated[tuple[Positive, ...], Meta(min_length=20, max_length=30), about("By level, from 1")]
    level_dc: Annotated[tuple[Positive, ...], Meta(min_length=26), about("By the level of a danger, from 0")]
    unrest_penalty: Annotated[FewSteps, about("The penalty, from each amount of Unrest")]
    invested_bonus: Annotated[FewSteps, about("An invested role's bonus, from each level")]
    terrain_cost: Annotated[dict[Terrain, Count], about("RP for work in each terrain")]
    anarchy: Annotated[Positive, about("The Unrest at which anarchy starts")]
    base_resource_dice: Annotated[Count, about("Resource Dice a turn, before the level is added")]
    fame_cap: Annotated[Few, about("The most Fame or Infamy")]
