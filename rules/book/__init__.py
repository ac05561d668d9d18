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
from rules.book.battles import Battles
from rules.book.events import Event, EventRules
from rules.book.founding import Charter, Government, Heartland, Recommended, RoleEntry
from rules.book.leadership import LeadershipRules, RoleSkills
from rules.book.settlements import SettlementRow, SettlementRules
from rules.book.structures import Structure
from rules.book.tables import Settings, SizeRow, Tables
from rules.book.variants import Variants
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
    variants: Public[Variants] = Variants()
    tables: Public[Tables]
    sizes: Public[dict[str, SizeRow]]
    roles: Public[dict[Role, RoleEntry]]
    leadership: Public[LeadershipRules]
    role_skills: Public[dict[Role, RoleSkills]]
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
    battles: Public[Battles]
    event_rules: Public[EventRules]
    events: Screened[dict[str, Event]] = {}

    @property
    def invested_bonuses(self) -> dict[int, int]:
        """From each level. Leadership bonuses take their place."""
        return {} if self.leadership.own_bonuses else self.tables.invested_bonus


@lru_cache(maxsize=64)
def rulebook(house_rules: HouseRules) -> Rulebook:
    """The house rules must already have passed `rules.house.validation`."""
    data = layered(tomllib.loads(house_rules.overrides))
    for catalogue in CATALOGUES:
        data[catalogue] = {key: {**entry, "key": key} for key, entry in data[catalogue].items()}
    return msgspec.convert(data, Rulebook, str_keys=True)


def with_every_variant() -> Rulebook:
    """All that is built in, including the entries and named effects that only a variant brings."""
    return rulebook(HouseRules("".join(f"variants.{name} = true\n" for name in _variant_files())))


def layered(changes: dict[str, Any]) -> dict[str, Any]:
    """The preset that the changes name, then the XP of their pace, then their variants, then the changes themselves."""
    base = _base_of(changes)
    chosen = _merged(base, changes)
    settings, switches = chosen["settings"], chosen.get("variants")  # of any type, since validation reads through this
    if isinstance(settings, dict) and settings["pace"] == "brisk":
        base = _merged(base, _preset_file("brisk_pace"))
    for name in _variant_files() if isinstance(switches, dict) else ():
        if chosen["variants"].get(name):
            base = _with_variant(base, _without_rivals(_preset_file(f"variants/{name}"), changes))
    return _merged(base, changes)


@cache
def _variant_files() -> list[str]:
    return sorted(path.stem for path in (DATA.with_name("presets") / "variants").glob("*.toml"))


def _with_variant(base: dict[str, Any], variant: dict[str, Any]) -> dict[str, Any]:
    """As `_merged`, except that a key such as `"skills+"` adds to a list, and an empty table empties one."""
    merged = dict(base)
    for key, value in variant.items():
        if key.endswith("+"):
            merged[key[:-1]] = [*base.get(key[:-1], ()), *value]
        elif value and isinstance(value, dict) and not _is_steps(value):
            merged[key] = _with_variant(base.get(key, {}), value)
        else:
            merged[key] = value
    return merged


def _without_rivals(variant: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A table that has written its own version of a variant's new activity keeps it, unmixed with the variant's."""
    own = changes.get("activities")
    if not (isinstance(own, dict) and "activities" in variant):
        return variant
    whole = {key: entry for key, entry in own.items() if isinstance(entry, dict) and {"name", "step"} <= entry.keys()}
    names = [entry["name"] for entry in whole.values()]
    kept = {
        key: entry
        for key, entry in variant["activities"].items()
        if "name" not in entry or not (key in whole or entry["name"] in names)
    }
    return variant | {"activities": kept} if kept else {key: variant[key] for key in variant if key != "activities"}


def _base_of(changes: dict[str, Any]) -> dict[str, Any]:
    return _preset(changes["preset"]) if "preset" in changes else _built_in()


@lru_cache(maxsize=8)
def _preset(name: str) -> dict[str, Any]:
    changes = _preset_file(name)
    return _merged(_base_of(changes), changes)


@lru_cache(maxsize=64)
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
