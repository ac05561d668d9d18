"""The export of the Foundry module pf2e-kingmaker-tools, as of its version 6.3. Any field may be absent."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules.base.refusal import Refusal
from rules.files.campaign_validation import MAX_DEPTH, MAX_STRING

Count = Annotated[int, Meta(ge=-999, le=100_000)]
Small = Annotated[int, Meta(ge=-99, le=99)]
Threshold = Annotated[int, Meta(ge=1, le=99)]
Level = Annotated[int, Meta(ge=1, le=20)]
Score = Annotated[int, Meta(ge=0, le=99)]
Rank = Annotated[int, Meta(ge=0, le=4)]
Key = Annotated[str, Meta(max_length=200)]
_TELLTALE_KEYS = {"abilityScores", "skillRanks", "ruin", "commodities", "resourcePoints", "unrest", "charter", "xp"}
MAX_LIST = 500
MAX_NOTES = 10 * MAX_STRING
Note = Annotated[str, Meta(max_length=MAX_NOTES)]


class Part(Struct, frozen=True, rename="camel", omit_defaults=True):
    pass


AnyPart = TypeVar("AnyPart", bound=Part)


class Stock(Part, frozen=True):
    now: Count | None = None
    next: Small = 0
    type: Key = ""


class Adjustment(Part, frozen=True):
    """A change to Resource Dice or Consumption. The module's End Turn moves `next` into `now`."""

    now: Small = 0
    next: Small = 0
    armies: Small = 0


class Commodities(Part, frozen=True):
    now: dict[Key, Count] = {}
    next: dict[Key, Small] = {}


class RuinFigures(Part, frozen=True):
    value: Count | None = None
    penalty: Small | None = None
    threshold: Threshold | None = None


class Increase(Part, frozen=True):
    value: Annotated[int, Meta(ge=0, le=9)] = 0
    increase: bool = False


Increases = dict[Key, Increase]  # by Ruin


class Pick(Part, frozen=True):
    """A charter, heartland or government."""

    type: Key = ""
    ability_boosts: dict[Key, bool] = {}
    feat_ruin_threshold_increases: list[Increases] = []
    feat_supported_leader: Key = ""


class LevelChoices(Part, frozen=True):
    id: Key = ""  # ends with its level: `ability-boosts-level-5`
    skill_increase: Key = ""
    ability_boosts: dict[Key, bool] = {}
    feat_id: Key = ""
    ruin_threshold_increases: Increases = {}
    feat_ruin_threshold_increases: list[Increases] = []
    supported_leader: Key = ""


class BonusFeat(Part, frozen=True):
    id: Key = ""
    ruin_threshold_increases: list[Increases] = []
    supported_leader: Key = ""


class Office(Part, frozen=True):
    uuid: Key = ""  # of the Foundry actor in the role. With none, the module counts the role as vacant
    invested: bool = False
    vacant: bool = False
    type: Key = ""  # `pc`, or a kind of NPC


class Listed(Part, frozen=True):
    """A milestone, event, modifier, settlement or piece of homebrew."""

    id: Key = ""
    name: Key = ""
    completed: bool = False
    enabled: bool = True


class Neighbour(Part, frozen=True):
    name: Key = ""
    negotiation_dc: Small | None = msgspec.field(default=None, name="negotiationDC")
    at_war: bool | None = None
    prevent_pledge_of_fealty: bool | None = None
    relations: Key = ""


class FoundrySettings(Part, frozen=True):
    automate_stats: bool = False
    automate_resources: Key = ""  # `manual`, or which kind of map it counts Size and Work Sites from
    ruin_threshold: Threshold | None = None  # before any increase
    leader_kingdom_skills: dict[Key, list[Key]] = {}  # by role
    leader_skills: dict[Key, list[Key]] = {}


class FoundrySheet(Part, frozen=True):
    name: Key = ""
    at_war: bool | None = None
    level: Level | None = None
    xp: Count | None = None
    xp_threshold: Count | None = None
    size: Count = 0
    unrest: Count | None = None
    supernatural_solutions: Count = 0
    creative_solutions: Count = 0
    turns_without_event: Small | None = None
    turns_without_cult_event: Small | None = None
    fame: Stock = Stock()
    resource_points: Stock = Stock()
    resource_dice: Adjustment = Adjustment()
    consumption: Adjustment = Adjustment()
    commodities: Commodities = Commodities()
    work_sites: dict[Key, dict[Key, Count]] = {}
    ruin: dict[Key, RuinFigures] = {}
    ability_scores: dict[Key, Score] = {}
    ability_boosts: dict[Key, bool] = {}
    skill_ranks: dict[Key, Rank] = {}
    initial_proficiencies: list[Key] = []
    charter: Pick = Pick()
    heartland: Pick = Pick()
    government: Pick = Pick()
    leaders: dict[Key, Office] = {}
    features: list[LevelChoices] = []
    bonus_feats: list[BonusFeat] = []
    milestones: list[Listed] = []
    settlements: list[Listed] = []
    groups: list[Neighbour] = []
    ongoing_events: list[Listed] = []
    modifiers: list[Listed] = []
    notes: dict[Key, Note] = {}
    settings: FoundrySettings = FoundrySettings()
    homebrew: tuple[str, ...] = ()  # added by the bot: the names of its non-empty homebrew lists and blacklists
    options: dict[str, bool | int | float | str] = {}  # added by the bot: each of `settings` that is a single value

    @property
    def reads_a_map(self) -> bool:
        """Whether the module counts Size and Work Sites from its map. If so, `size` and `work_sites` are stale."""
        return self.settings.automate_resources not in ("", "manual")


def find_foundry_sheet(document: dict[str, Any]) -> FoundrySheet | None:
    """The sheet in a JSON document that is either a bare sheet or a whole Foundry actor. None if it is neither."""
    match document:
        case {"flags": {"pf2e-kingmaker-tools": {"kingdom-sheet": dict(sheet)}}}:
            pass
        case sheet if not (_TELLTALE_KEYS & sheet.keys() or sheet.keys() >= {"name", "level"}):
            return None
    own = [key[:50] for key, value in sheet.items() if value and (key.startswith("homebrew") or "Blacklist" in key)]
    added = {"homebrew": own, "options": _options(sheet.get("settings"))}
    return read_part(sheet | added, FoundrySheet, "export it from version 6 of the module")


def _options(settings: object) -> dict[str, object]:
    """They keep their types, so that one with a wrong value is named in the preview and doesn't refuse the file."""
    given = settings.items() if isinstance(settings, dict) else ()
    return {
        key[:50]: value if isinstance(value, int | float) and abs(value) < 1e9 else str(value).strip()[:50]
        for key, value in given
        if isinstance(value, int | float | str)
    }


def read_part(given: dict[str, Any], kind: type[AnyPart], cure: str) -> AnyPart:
    try:
        return msgspec.convert(_without_nulls(given, 0), kind, strict=False)
    except msgspec.ValidationError as error:
        where = str(error).replace("`$.", "").replace("`", "")
        raise Refusal(f"That Foundry export can't be read: {where[:300]}. Correct it, or {cure}.") from error


def _without_nulls(value: Any, depth: int) -> Any:  # noqa: ANN401
    """Foundry writes null where nothing was chosen."""
    if depth > MAX_DEPTH or (isinstance(value, list | dict) and len(value) > MAX_LIST):
        raise Refusal(
            f"That Foundry export is nested more than {MAX_DEPTH} deep, or lists more than {MAX_LIST} things."
        )
    if isinstance(value, dict):
        return {key: _without_nulls(part, depth + 1) for key, part in value.items() if part is not None}
    return [_without_nulls(part, depth + 1) for part in value if part is not None] if isinstance(value, list) else value
