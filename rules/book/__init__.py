"""The rulebook: every table and entry in `rules/data`, with a preset and a table's own rules laid over them."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from rules.base.structs import Value
from rules.base.terms import Role, SettlementType
from rules.book.activities import Activity
from rules.book.advancement import Advancement, Feat, Milestone
from rules.book.armies import Fortification, Gear, Tactic, Warfare
from rules.book.events import Event, EventRules
from rules.book.founding import Charter, Government, Heartland, Recommended, RoleEntry
from rules.book.settlements import SettlementRow, SettlementRules
from rules.book.structures import Structure
from rules.book.tables import Settings, SizeRow, Tables
from rules.model.campaign import HouseRules
from rules.model.secrecy_marks import Public, Screened

DATA = Path(__file__).parent.parent / "data"
Preset = Literal["house", "published", "vk"]
CATALOGUES = (
    "activities", "structures", "events", "feats", "milestones", "charters", "heartlands", "governments",
    "tactics", "gear", "fortifications",
)  # fmt: skip


class Rulebook(Value, frozen=True, kw_only=True):
    preset: Public[Preset] = "house"
    settings: Public[Settings]
    tables: Public[Tables]
    sizes: Public[dict[str, SizeRow]]
    roles: Public[dict[Role, RoleEntry]]
    charters: Public[dict[str, Charter]]
    heartlands: Public[dict[str, Heartland]]
    governments: Public[dict[str, Government]]
    recommended: Public[Recommended]
    advancement: Public[Advancement]
    milestones: Public[dict[str, Milestone]]
    feats: Public[dict[str, Feat]]
    activities: Public[dict[str, Activity]]
    settlements: Public[SettlementRules]
    settlement_types: Public[dict[SettlementType, SettlementRow]]
    structures: Public[dict[str, Structure]] = {}
    warfare: Public[Warfare]
    tactics: Public[dict[str, Tactic]]
    gear: Public[dict[str, Gear]]
    fortifications: Public[dict[str, Fortification]]
    event_rules: Public[EventRules]
    events: Screened[dict[str, Event]] = {}


@lru_cache(maxsize=64)
def rulebook(house_rules: HouseRules) -> Rulebook:
    """The house rules must already have passed `rules.house.validation`."""
    data = layered(tomllib.loads(house_rules.overrides))
    for catalogue in CATALOGUES:
        data[catalogue] = {key: {**entry, "key": key} for key, entry in data[catalogue].items()}
    return msgspec.convert(data, Rulebook, str_keys=True)


def layered(changes: dict[str, Any]) -> dict[str, Any]:
    """The changes, laid over the XP of their pace, which is laid over the preset that they name."""
    preset = _base_of(changes)
    unpaced = _merged(preset, changes)
    settings = unpaced["settings"]  # of any type, since validation reads the changes through this
    is_brisk = isinstance(settings, dict) and settings["pace"] == "brisk"
    return _merged(_merged(preset, _preset_file("brisk_pace")), changes) if is_brisk else unpaced


def _base_of(changes: dict[str, Any]) -> dict[str, Any]:
    return _preset(changes["preset"]) if "preset" in changes else _built_in()


@lru_cache(maxsize=8)
def _preset(name: str) -> dict[str, Any]:
    changes = _preset_file(name)
    return _merged(_base_of(changes), changes)


@lru_cache(maxsize=8)
def _preset_file(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA.with_name("presets") / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _built_in() -> dict[str, Any]:
    data: dict[str, Any] = {}
    for path in sorted(DATA.rglob("*.toml")):
        data = _merged(data, tomllib.loads(path.read_text(encoding="utf-8")))
    return data


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. A table of steps, such as `{1 = 1, 4 = 2}`, is replaced whole, like anything else."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables and not _is_steps(base[key]) else value
    return merged


def _is_steps(table: dict[str, Any]) -> bool:
    return any(key.lstrip("-").isdigit() for key in table)
