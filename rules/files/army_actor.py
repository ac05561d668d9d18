"""An army actor of Foundry's pf2e system. Any field may be absent or null."""

from typing import Any

from msgspec import field

from rules.files.foundry_sheet import Count, Key, Level, Part, Small, read_part


class Figure(Part, frozen=True):
    value: Small | None = None


class ArmyLevel(Part, frozen=True):
    value: Level | None = None


class Details(Part, frozen=True):
    level: ArmyLevel = ArmyLevel()


class Traits(Part, frozen=True):
    type: Key = ""


class Armor(Part, frozen=True):
    value: Small | None = None  # without the potency
    potency: Small = 0


class Saves(Part, frozen=True):
    maneuver: Small | None = None
    morale: Small | None = None


class HitPoints(Part, frozen=True):
    """The maximum and the threshold are stored as they are before any tactic."""

    value: Count | None = None
    max: Count | None = None
    rout_threshold: Count | None = None


class Attributes(Part, frozen=True):
    hp: HitPoints = HitPoints()


class Weapon(Part, frozen=True):
    potency: Small = 0


class Weapons(Part, frozen=True):
    melee: Weapon | None = None
    ranged: Weapon | None = None


class Resources(Part, frozen=True):
    potions: Figure = Figure()


class ArmySystem(Part, frozen=True):
    """Scouting, AC and the saves are totals at its level."""

    details: Details = Details()
    traits: Traits = Traits()
    scouting: Small | None = None
    recruitment_dc: Small | None = field(default=None, name="recruitmentDC")
    consumption: Small | None = None
    ac: Armor = Armor()
    saves: Saves = Saves()
    attributes: Attributes = Attributes()
    weapons: Weapons = Weapons()
    resources: Resources = Resources()


class ArmyItem(Part, frozen=True):
    name: Key = ""
    slug: Key = ""
    slot: Key | int = ""  # of a tactic. One with none is a free extra
    value: Small = 1  # of a condition


class ArmyActor(Part, frozen=True):
    name: Key = ""
    system: ArmySystem = ArmySystem()
    tactics: list[ArmyItem] = []  # added by the bot, from the actor's items
    effects: list[ArmyItem] = []  # likewise
    other_items: list[ArmyItem] = []  # likewise, without its war actions, which follow from its tactics
    is_described: bool = False  # likewise, from its details


def read_army_actor(document: dict[str, Any]) -> ArmyActor:
    tactics, effects, others = [], [], []
    items, system = document.get("items"), document.get("system")
    for item in items if isinstance(items, list) else ():
        match item:
            case {"type": "campaignFeature", "system": {"category": "army-tactic"} as own}:
                tactics.append({"name": item.get("name"), "slug": own.get("slug"), "slot": own.get("location")})
            case {"type": "effect", "system": dict(own)}:
                effects.append({"name": item.get("name"), "slug": own.get("slug"), "value": _badge(own)})
            case {"system": {"category": "army-war-action"}}:
                pass
            case {"name": str(name)}:
                others.append({"name": name})
    given = {"name": document.get("name"), "system": system, "tactics": tactics, "effects": effects}
    return read_part(
        given | {"otherItems": others, "isDescribed": _is_described(system)}, ArmyActor, "export the army again"
    )


def _badge(effect: dict[str, Any]) -> object:
    """Other effects' badges may hold a formula."""
    match effect:
        case {"badge": {"value": int(value) | float(value)}}:
            return value
        case {"badge": {"value": str(value)}} if value.strip().isdecimal():
            return value.strip()
    return None


def _is_described(system: object) -> bool:
    match system:
        case {"details": {"description": str(text)}}:
            return bool(text.strip())
    return False
