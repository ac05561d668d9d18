from typing import Annotated, Literal

from msgspec import Meta

from rules.base.structs import Value
from rules.base.terms import Terrain
from rules.book.ranges import Count, Few, FewSteps, Positive, Sum, SumSteps, about

Pace = Literal["published", "brisk", "party"]


class Settings(Value, frozen=True):
    size_modifier: Annotated[Literal["penalty", "dc", "both"], about("Where the Size modifier counts", "checks")]
    untrained_bonus: Annotated[
        Literal["none", "half", "full"], about("How much of the kingdom's level an untrained skill adds", "checks")
    ]
    secondary_penalty: Annotated[Few, about("The penalty on checks aimed at secondary territory", "land")]
    secondary_unrest: Annotated[Few, about("Unrest when a turn starts with secondary territory", "land")]
    abandoned_features_return: Annotated[bool, about("An abandoned Landmark or Refuge rewards a new claim", "land")]
    road_trade_bonus: Annotated[Few, about("The bonus to Establish Trade Agreement over a road or river", "turn")]
    farmland: Annotated[Literal["food", "consumption"], about("Farmland yields Food, or lowers Consumption", "land")]
    lakes_fill_hexes: Annotated[bool, about("A Lake is its hex's major feature", "land")]
    strict_order: Annotated[bool, about("A turn's steps must be taken in order", "turn")]
    leadership_activities: Annotated[Few, about("Leadership activities a turn for each player's leader", "leaders")]
    region_activities: Annotated[Few, about("Region activities a turn", "turn")]
    civic_activities: Annotated[Few, about("Civic activities a turn for each settlement", "turn")]
    pace: Annotated[Pace, about("How fast the kingdom gains levels", "pace")]
    turn_xp: Annotated[Sum, about("Flat XP as each turn ends, at any pace", "pace")]
    hex_xp: Annotated[SumSteps, about("XP for a new hex, by Size after the claim", "pace")]
    xp_per_rp: Annotated[SumSteps, about("XP for each unspent RP, by level", "pace")]
    rp_xp_cap: Annotated[Sum, about("The most XP a turn from unspent RP", "pace")]
    structure_xp: Annotated[Count, about("XP for a build, and again for each 10 RP; an Edifice doubles it", "pace")]
    improvement_xp: Annotated[Count, about("XP for each Farmland or Work Site after the first of its kind", "pace")]
    road_xp: Annotated[Count, about("XP for each hex of road after the first", "pace")]
    feat_bonuses_add: Annotated[bool, about("A feat's status bonus adds to the invested leaders'", "levels")]
    feint_is_maneuver: Annotated[bool, about("Feint is a Maneuver action, and not an attack", "war")]
    plain_guard: Annotated[bool, about("Guard needs no roll, and gives +2 AC against everyone", "war")]
    cornered_armies_fight: Annotated[bool, about("A routed army that is engaged acts freely", "war")]
    army_counters: Annotated[
        bool, about("Cavalry, infantry, siege engines and archers each have +2 on the next", "war")
    ]
    anyone_can_batter: Annotated[bool, about("Any army's ranged Strikes can damage a fortification", "war")]
    water_defence: Annotated[Few, about("Defenders' AC bonus for a water border; doubled by two unbridged", "war")]
    moat_mired: Annotated[Few, about("How mired attackers are when unbridged water is on every border", "war")]


class SizeRow(Value, frozen=True):
    from_size: Annotated[Sum, about("The Size at which this row starts", "size")]
    resource_die: Annotated[Positive, about("The faces of its Resource Die", "size")]
    modifier: Annotated[Few, about("Its Size modifier", "size")]
    storage: Annotated[Sum, about("Its storage for each Commodity", "size")]


class Tables(Value, frozen=True):
    control_dc: Annotated[
        tuple[Positive, ...],
        Meta(min_length=20, max_length=30),
        about("The Control DC at each level, from 1", "checks"),
    ]
    level_dc: Annotated[
        tuple[Positive, ...], Meta(min_length=26), about("The DC for each level of danger, from 0", "checks")
    ]
    unrest_penalty: Annotated[FewSteps, about("The penalty on checks, by Unrest", "unrest")]
    invested_bonus: Annotated[FewSteps, about("An invested role's bonus, by level", "leaders")]
    terrain_cost: Annotated[dict[Terrain, Count], about("RP for work in each terrain", "land")]
    anarchy: Annotated[Positive, about("The Unrest at which anarchy starts", "unrest")]
    ruin_threshold: Annotated[int, Meta(ge=1, le=99), about("Each Ruin's threshold, before any increase", "unrest")]
    base_resource_dice: Annotated[Count, about("Resource Dice a turn, before the level is added", "size")]
    fame_cap: Annotated[Few, about("The most Fame or Infamy", "unrest")]
