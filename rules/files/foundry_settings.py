"""Carries the options of a Foundry sheet over to the table's rules.

A sheet holds every option, chosen or not. So one that is at the module's default, which is the published rule,
changes nothing, just as if it were left out.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rules.base.limits import MAX_PREPARED_EVENTS
from rules.base.name_matching import folded
from rules.base.terms import Role
from rules.base.wording import listed, quoted
from rules.book import Rulebook
from rules.core.game import Game
from rules.derived.story_events import coming_event_turn
from rules.files.foundry_sheet import FoundrySheet
from rules.files.house_rules_change import change_settings
from rules.gm.prepared_events import HIGHEST_DC, prepared_named, timing_text
from rules.house.check_types import value_mistakes
from rules.house.setting_text import meaning_of, value_text
from rules.house.settings import PACE, preset_rules, settings_of, toml_text
from rules.model.events import EventTrack, PreparedEvent

Unused = list[tuple[str, str]]
CULT, CULT_EVENT = "Cult", "cult-activity"
_CULT_SWITCH = "cultOf"  # how its key starts
_COMMUNITY_XP = "vanceAndKerensharaXP"
_OWN_XP = ("xpPerClaimedHex", "rpToXpConversionRate")  # which the community's XP overrides
_CHARACTER_SKILLS = """
    acrobatics arcana athletics crafting deception diplomacy intimidation medicine nature occultism perception
    performance religion society stealth survival thievery
""".split()  # noqa: SIM905
# These steer only Foundry's own scenes, folders, dice and automation.
_FOUNDRY_ONLY = re.compile(r"^auto|Id$|RollMode$")


class Match(NamedTuple):
    """One of the bot's settings that an option of the module decides."""

    option: str
    key: str
    kind: type = bool
    value: Callable[[Any], object] = lambda given: given


def _published(key: str) -> Any:  # noqa: ANN401
    return settings_of(preset_rules("published"))[key].value


def _skill_levels(every_level: bool) -> object:
    return list(preset_rules("vk" if every_level else "published").advancement.skill_levels)


_MATCHES = (
    Match("xpPerClaimedHex", "settings.hex_xp", int, lambda xp: {"0": xp}),
    Match("rpToXpConversionRate", "settings.xp_per_rp", int, lambda xp: {"1": xp}),
    Match("rpToXpConversionLimit", "settings.rp_xp_cap", int),
    Match("xpThreshold", "advancement.xp_per_level", int),
    Match("eventDc", "event_rules.dc", int),
    Match("eventDcStep", "event_rules.dc_drop", int),
    Match("increaseScorePicksBy", "advancement.boosts", int, lambda more: _published("advancement.boosts") + more),
    Match(
        "increaseScorePicksBy",
        "advancement.founding_boosts",
        int,
        lambda more: _published("advancement.founding_boosts") + more,
    ),
    Match("kingdomSkillIncreaseEveryLevel", "advancement.skill_levels", bool, _skill_levels),
    Match("includeCapitalItemModifier", "settlements.capital_bonuses_everywhere"),
    Match(
        "kingdomAllStructureItemBonusesStack",
        "settlements.item_bonuses_add",
        bool,
        lambda on: "all" if on else "identical",
    ),
    Match("maximumFamePoints", "tables.fame_cap", int),
    Match("ruinThreshold", "tables.ruin_threshold", int),
    Match("proficiencyMode", "settings.untrained_bonus", str, lambda mode: mode.strip().lower()),
    Match("enableLeadershipModifiers", "leadership.own_bonuses"),
    Match("capitalInvestmentInCapital", "variants.capital_investment_in_capital"),
    Match("settlementsGenerateRd", "variants.settlement_dice"),
    Match("partialStructureConstruction", "variants.partial_construction"),
    Match("kingdomIgnoreSkillRequirements", "variants.any_rank"),
    Match("expandMagicUse", "variants.wider_magic"),
    Match("reduceDCToBuildLumberStructures", "variants.easy_lumber"),
    Match("capitalCanGrowOneSizeLarger", "variants.larger_capital"),
    Match("capStructureBonusAtKingdomLevel", "variants.item_bonus_by_level"),
)


class _Options:
    """The sheet's options. It remembers which were read, and which of those can't carry over."""

    def __init__(self, sheet: FoundrySheet) -> None:
        self.given = sheet.options | ({} if sheet.xp_threshold is None else {"xpThreshold": sheet.xp_threshold})
        self.read: set[str] = set()
        self.refused: dict[str, str] = {}

    def get(self, option: str, kind: type) -> Any:  # noqa: ANN401
        """None if it is absent or unreadable."""
        self.read.add(option)
        given = self.given.get(option, "")
        if given == "":
            return None
        with suppress(msgspec.ValidationError):
            return msgspec.convert(given, kind, strict=False)
        self.refuse(
            option, f"it must be {'true or false' if kind is bool else 'a whole number' if kind is int else 'a word'}"
        )
        return None

    def refuse(self, option: str, why: str) -> None:
        shown = f" = {quoted(str(self.given[option]))}" if option in self.given else ""
        self.refused.setdefault(f"The setting {option}{shown}", f"{why.rstrip('.')}, so the table keeps its own")

    def unmatched(self) -> list[str]:
        """Those that are in use, and that nothing here has read."""
        return [it for it, on in self.given.items() if on and it not in self.read and not _FOUNDRY_ONLY.search(it)]


def carry_rules(game: Game, sheet: FoundrySheet) -> tuple[int, Unused]:
    """Gives how many settings changed, and what couldn't be carried over."""
    options, settings = _Options(sheet), settings_of(game.rules)
    values: dict[str, object] = {}
    published, defaults = settings_of(preset_rules("published")), []
    for option, key, value in (*_matched(options), *_role_skills(sheet)):
        if _is_same(value, published[key].value):
            defaults.append(key)
        elif value is not None and (mistake := next(value_mistakes(value, settings[key].kind, key), "")):
            options.refuse(option, f"here it is {mistake}")
        else:
            values[key] = value
    changed = change_settings(game, values)
    _cult_track(options)  # so that its options count as read
    unused = [*options.refused.items(), *_kept_against_defaults(game.rules, defaults)]
    if unmatched := options.unmatched():
        unused.append(
            (f"Settings with no match here ({listed(map(quoted, unmatched))})", "`/gm rules` has all of ours")
        )
    if options.given.get("enableLeadershipModifiers") and game.rules.leadership.own_bonuses:
        unused.append(("Leadership bonuses", "they come from Foundry's characters. Enter each with `/leader bonus`"))
    return changed, unused


def _is_same(value: object, setting_value: object) -> bool:
    """Compares a value as TOML has it with a setting's. Lists may differ in their order."""
    if isinstance(value, list) and isinstance(setting_value, tuple):
        return {folded(str(item)) for item in value} == {folded(str(item)) for item in setting_value}
    return value is not None and toml_text(value) == toml_text(setting_value)


def _kept_against_defaults(rules: Rulebook, defaults: list[str]) -> Unused:
    """The table's settings that differ from a default in the sheet, for a GM who did mean that default."""
    ours, paced = settings_of(rules), settings_of(preset_rules("published", rules.settings.pace))
    usual = {key: paced[key].value for key in defaults} | {PACE: _published(PACE)}  # the pace stands for its XP
    kept = [ours[key] for key in defaults if ours[key].value != usual[key]]
    why = "the file has only the module's default, so this stays. `/gm rules` changes it"
    return [(f"{meaning_of(setting)}: {value_text(setting.value)}", why) for setting in kept]


def carry_cult_track(game: Game, sheet: FoundrySheet) -> Unused:
    """The module's second track of events becomes a prepared event with a track of its own."""
    track = _cult_track(_Options(sheet))
    if track is None:
        return []
    prepared, old = game.kingdom.events.prepared, prepared_named(game, CULT)
    if not old and len(prepared) >= MAX_PREPARED_EVENTS:
        return [("The cult's events", "there is no room for another prepared event. See `/gm table story`")]
    new = old or PreparedEvent(CULT, CULT_EVENT)
    misses = new.misses if sheet.turns_without_cult_event is None else max(0, sheet.turns_without_cult_event)
    new = replace(new, turn=new.turn if new.track else coming_event_turn(game), track=track, misses=misses)
    if new != old:
        prepared[:] = [new if one is old else one for one in prepared] if old else [*prepared, new]
        game.note(new.name, timing_text(game, new), secret=True)
    why = f"the file has no table of them, so its track brings {game.rules.events[CULT_EVENT].name}"
    return [] if old else [("The cult's own events", f"{why}. `/gm table story` picks another")]


def _cult_track(options: _Options) -> EventTrack | None:
    switches = [options.get(option, bool) for option in options.given if option.startswith(_CULT_SWITCH)]
    track = EventTrack()
    for option, field, lowest in (("cultEventDc", "dc", 1), ("cultEventDcStep", "drop", 0)):
        if (figure := options.get(option, int)) is None:
            continue
        if lowest <= figure <= HIGHEST_DC:
            track = replace(track, **{field: figure})
        else:
            options.refuse(option, f"it must be from {lowest} to {HIGHEST_DC}")
    return track if any(switches) else None


def _matched(options: _Options) -> Iterator[tuple[str, str, object]]:
    """Each option that the sheet gives, with the setting that it decides and that setting's value."""
    has_community_xp = options.get(_COMMUNITY_XP, bool)
    if has_community_xp is not None:
        yield _COMMUNITY_XP, PACE, "brisk" if has_community_xp else "published"
    for option, key, kind, value in _MATCHES:
        if has_community_xp and option in _OWN_XP:
            options.read.add(option)
            yield option, key, None
        elif (given := options.get(option, kind)) is not None:
            yield option, key, value(given)


def _role_skills(sheet: FoundrySheet) -> Iterator[tuple[str, str, object]]:
    for role in Role:
        if (skills := sheet.settings.leader_kingdom_skills.get(role)) is not None:
            yield f"leaderKingdomSkills.{role}", f"role_skills.{role}.specialties", list(dict.fromkeys(skills))
        if (slugs := sheet.settings.leader_skills.get(role)) is not None:
            named = dict.fromkeys(map(_character_skill, filter(str.strip, slugs)))
            yield f"leaderSkills.{role}", f"role_skills.{role}.character_skills", list(named)


def _character_skill(slug: str) -> str:
    """The module names a Lore by its subject alone."""
    name = slug.strip().lower().replace("-", " ").removesuffix(" lore")
    return name.title() if name in _CHARACTER_SKILLS else f"{name.title()} Lore"
