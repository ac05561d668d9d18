"""The kingdom in a party actor of Foundry's own pf2e system. Any field may be absent or null."""

from typing import Annotated, Any

from msgspec import Meta

from rules.base.refusal import Refusal
from rules.files.foundry_sheet import Count, Key, Level, Note, Part, Rank, Score, Small, Threshold, read_part


class Figure(Part, frozen=True):
    value: Count | None = None
    max: Count | None = None


class RuinPoints(Part, frozen=True):
    value: Count | None = None
    max: Threshold | None = None


class AbilityFigures(Part, frozen=True):
    value: Score | None = None  # stale, unless the build is manual
    ruin: RuinPoints = RuinPoints()
    penalty: Small | None = None


class Choice(Part, frozen=True):
    """The actor's own copy of a charter, heartland or government."""

    id: Key = ""
    name: Key = ""  # in the user's language
    boosts: list[Key] = []  # abilities, and `free` for each one to pick
    flaw: Key = ""
    skills: list[Key] = []


class SkillRank(Part, frozen=True):
    rank: Rank = 0


class Build(Part, frozen=True):
    manual: bool = False
    charter: Choice = Choice()
    heartland: Choice = Choice()
    government: Choice = Choice()
    boosts: dict[Key, list[Key]] = {}  # the free picks, by choice or by level
    skills: dict[Key, SkillRank] = {}


class Holder(Part, frozen=True):
    """Its `vacant` isn't read: Foundry starts it true, and doesn't clear it on an appointment."""

    uuid: Key = ""
    invested: bool = False


class Dice(Part, frozen=True):
    bonus: Small = 0
    penalty: Small = 0


class Sites(Part, frozen=True):
    value: Count = 0
    regular: Count = 0  # what early versions call `value`
    resource: Count = 0


class Resources(Part, frozen=True):
    points: Count | None = None
    fame: Figure = Figure()
    dice: Dice = Dice()
    commodities: dict[Key, Figure] = {}
    work_sites: dict[Key, Sites] = {}


class Place(Part, frozen=True):
    name: Key = ""
    type: Key = ""


class Unrest(Part, frozen=True):
    value: Count | None = None


class EventCheck(Part, frozen=True):
    dc: Annotated[int, Meta(ge=0, le=99)] | None = None
    text: Note = ""


class CustomModifier(Part, frozen=True):
    label: Key = ""


class FeatItem(Part, frozen=True):
    name: Key = ""
    slug: Key = ""
    location: Key = ""  # `kingdom-4` for a level's slot
    skill: Key = ""  # of Kingdom Assurance


class PartyKingdom(Part, frozen=True):
    name: Key = ""
    capital: Key = ""
    level: Level | None = None
    size: Count = 0
    xp: Figure = Figure()
    aspiration: Key = ""
    build: Build = Build()
    abilities: dict[Key, AbilityFigures] = {}
    leadership: dict[Key, Holder] = {}
    resources: Resources = Resources()
    settlements: dict[Key, Place] = {}
    unrest: Unrest | Count = Unrest()  # early versions have a bare number
    event: EventCheck = EventCheck()
    custom_modifiers: dict[Key, list[CustomModifier]] = {}
    feats: list[FeatItem] = []  # added by the bot, from the actor's items
    effects: list[Key] = []  # and likewise, their names


def holds_a_kingdom(document: dict[str, Any]) -> bool:
    return _campaign_of(document).get("active") in (True, "true")


def find_party_kingdom(document: dict[str, Any]) -> PartyKingdom | None:
    """None if the document isn't a party actor. One with no founded kingdom is refused."""
    campaign = _campaign_of(document)
    if not holds_a_kingdom(document):
        if campaign.get("active") == "building":
            raise Refusal("That party's kingdom is still being created. Finish it in Foundry, and export it again.")
        if document.get("type") == "party":
            raise Refusal("That Foundry party has no kingdom. Export the party that has, or use `/kingdom found`.")
        return None
    items = document.get("items")
    items = [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
    from_items = {
        "feats": [feat for item in items if (feat := _feat(item))],
        "effects": [item.get("name") for item in items if item.get("type") == "effect"],
    }
    return read_part(campaign | {"module": None} | from_items, PartyKingdom, "export the party again")


def _campaign_of(document: dict[str, Any]) -> dict[str, Any]:
    match document:
        case {"system": {"campaign": dict(campaign)}}:
            return campaign
    return {}


def _feat(item: dict[str, Any]) -> dict[str, object] | None:
    match item:
        case {"type": "campaignFeature", "system": {"category": "kingdom-feat"} as system}:
            given = {"name": item.get("name"), "slug": system.get("slug"), "location": system.get("location")}
            return given | {"skill": _chosen_skill(item)}
    return None


def _chosen_skill(item: dict[str, Any]) -> str:
    match item:
        case {"flags": {"pf2e": {"rulesSelections": {"assurance": str(skill)}}}}:
            return skill
        case {"system": {"rules": list(rules)}}:
            for rule in rules:
                match rule:
                    case {"key": "ChoiceSet", "selection": str(skill)}:
                        return skill
    return ""
