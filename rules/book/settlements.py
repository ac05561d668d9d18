from typing import Literal

from rules.model import Value


class SettlementRules(Value, frozen=True):
    """Each is explained in `rules/data/settlements.toml`."""

    water_borders: int
    capital_levels: int
    capital_influence: int
    cut_off_penalty_to: Literal["trade", "all"]


class SettlementRow(Value, frozen=True):
    level: int
    blocks: int | None = None
    population: str = ""
    consumption: int = 0
    max_item_bonus: int = 1
    influence: int = 0
