from typing import Literal

from rules.model import Value
from rules.terms import Terrain


class Settings(Value, frozen=True):
    """Each is explained in `rules/data/settings.toml`."""

    size_modifier: Literal["penalty", "dc", "both"]
    secondary_penalty: int
    secondary_unrest: int
    abandoned_features_return: bool
    road_trade_bonus: int
    strict_order: bool
    leadership_activities: int
    region_activities: int
    civic_activities: int
    hex_xp: dict[int, int]
    xp_per_rp: dict[int, int]
    rp_xp_cap: int


class SizeRow(Value, frozen=True):
    from_size: int
    resource_die: int
    modifier: int
    storage: int


class Tables(Value, frozen=True):
    control_dc: tuple[int, ...]  # by level, from 1
    level_dc: tuple[int, ...]  # by the level of a creature or hazard, from 0
    unrest_penalty: dict[int, int]
    invested_bonus: dict[int, int]
    terrain_cost: dict[Terrain, int]
    anarchy: int
    base_resource_dice: int
    fame_cap: int
