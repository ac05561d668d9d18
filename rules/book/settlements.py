from typing import Literal

from rules.model import Value
from rules.model.hexes import FeatureKind


class SettlementRules(Value, frozen=True):
    """Each is explained in `rules/data/settlements.toml`."""

    water_borders: int
    capital_levels: int
    capital_influence: int
    cut_off_penalty_to: Literal["trade", "all"]
    no_store_penalty: int
    repair_bonus: int
    names: tuple[str, ...]
    absorbed: dict[FeatureKind, tuple[str, ...]]


class SettlementRow(Value, frozen=True):
    level: int
    blocks: int | None = None
    filled_lots: int = 0
    population: str = ""
    consumption: int = 0
    max_item_bonus: int = 1
    influence: int = 0
