"""The rulebook: every table and entry in `rules/data`, with a table's house rules laid over them."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from rules.book.activities import Activity
from rules.book.advancement import Advancement, Feat, Milestone
from rules.book.creation import Charter, Government, Heartland, Recommended, RoleEntry
from rules.book.events import Event, EventRules
from rules.book.settlements import SettlementRow, SettlementRules
from rules.book.structures import Structure
from rules.book.tables import Settings, SizeRow, Tables
from rules.model import Value
from rules.model.campaign import HouseRules
from rules.terms import Role, SettlementType

DATA = Path(__file__).parent.parent / "data"
CATALOGUES = ("activities", "structures", "events", "feats", "milestones", "charters", "heartlands", "governments")


class Rulebook(Value, frozen=True, kw_only=True):
    settings: Settings
    tables: Tables
    sizes: dict[str, SizeRow]
    roles: dict[Role, RoleEntry]
    charters: dict[str, Charter]
    heartlands: dict[str, Heartland]
    governments: dict[str, Government]
    recommended: Recommended
    advancement: Advancement
    milestones: dict[str, Milestone]
    feats: dict[str, Feat]
    activities: dict[str, Activity]
    settlements: SettlementRules
    settlement_types: dict[SettlementType, SettlementRow]
    structures: dict[str, Structure] = {}
    event_rules: EventRules
    events: dict[str, Event] = {}


@lru_cache(maxsize=64)
def rulebook(house_rules: HouseRules) -> Rulebook:
    data = _merged(_built_in(), tomllib.loads(house_rules.overrides))
    for catalogue in CATALOGUES:
        data[catalogue] = {key: {**entry, "key": key} for key, entry in data.get(catalogue, {}).items()}
    return msgspec.convert(data, Rulebook, str_keys=True)


@cache
def _built_in() -> dict[str, Any]:
    data: dict[str, Any] = {}
    for path in sorted(DATA.rglob("*.toml")):
        data = _merged(data, tomllib.loads(path.read_text(encoding="utf-8")))
    return data


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; anything else is replaced whole."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged
