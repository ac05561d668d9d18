"""A Foundry sheet's options become the table's settings."""

import json

import pytest

from rules.core.secrets import report_for_players
from rules.files.house_rules_change import ChangeRules
from rules.house.settings import preset_rules, settings_of
from rules.model.events import EventTrack
from tests.support.house_rules import under
from tests.support.imports import foundry_sheet, imported, said
from tests.support.kingdoms import Scenario, a_kingdom

SWITCHES = {
    "capitalInvestmentInCapital": "variants.capital_investment_in_capital",
    "settlementsGenerateRd": "variants.settlement_dice",
    "partialStructureConstruction": "variants.partial_construction",
    "enableLeadershipModifiers": "leadership.own_bonuses",
    "kingdomIgnoreSkillRequirements": "variants.any_rank",
    "expandMagicUse": "variants.wider_magic",
    "reduceDCToBuildLumberStructures": "variants.easy_lumber",
    "capitalCanGrowOneSizeLarger": "variants.larger_capital",
    "capStructureBonusAtKingdomLevel": "variants.item_bonus_by_level",
}
DEFAULTS = dict.fromkeys(SWITCHES, False) | {
    "xpPerClaimedHex": 10,
    "rpToXpConversionRate": 1,
    "rpToXpConversionLimit": 120,
    "eventDc": 16,
    "eventDcStep": 5,
    "increaseScorePicksBy": 0,
    "includeCapitalItemModifier": True,
    "kingdomSkillIncreaseEveryLevel": False,
    "kingdomAllStructureItemBonusesStack": False,
    "vanceAndKerensharaXP": False,
    "proficiencyMode": "none",
    "ruinThreshold": 10,
    "maximumFamePoints": 3,
    "cultOfTheFlowerEvents": False,
    "cultEventDc": 20,
    "cultEventDcStep": 2,
    "autoCalculateSettlementLevel": True,
    "kingdomEventRollMode": "gmroll",
    "realmSceneId": "abc",
    "leaderKingdomSkills": {"ruler": ["warfare", "industry", "intrigue", "politics", "statecraft"]},
    "leaderSkills": {
        "ruler": ["diplomacy", "deception", "intimidation", "performance", "society", "heraldry", "politics", "ruler"]
    },
}


def bring(settings, into=None, **sheet):
    """The table after the import, and all that its preview says."""
    game = into or under("published", Scenario())
    imported(json.dumps(foundry_sheet(settings=DEFAULTS | settings, **sheet)), game)
    return game, said(game)


def changed(game):
    ours, published = settings_of(game.realm.rules), settings_of(preset_rules("published"))
    return {key: setting.value for key, setting in ours.items() if setting.value != published[key].value}


def test_the_modules_defaults_change_nothing_in_the_published_rules():
    game, told = bring({})
    assert game.campaign.house_rules.overrides == 'preset = "published"\n'
    assert "etting" not in told


@pytest.mark.parametrize(
    ("settings", "ours"),
    [
        (dict.fromkeys(SWITCHES, True), dict.fromkeys(SWITCHES.values(), True)),
        *(({option: True}, {key: True}) for option, key in SWITCHES.items()),
        (
            {"xpPerClaimedHex": 25, "rpToXpConversionRate": 2, "rpToXpConversionLimit": 300},
            {"settings.hex_xp": {0: 25}, "settings.xp_per_rp": {1: 2}, "settings.rp_xp_cap": 300},
        ),
        ({"eventDc": 11, "eventDcStep": "3"}, {"event_rules.dc": 11, "event_rules.dc_drop": 3}),
        ({"increaseScorePicksBy": 1}, {"advancement.boosts": 3, "advancement.founding_boosts": 3}),
        ({"kingdomSkillIncreaseEveryLevel": True}, {"advancement.skill_levels": tuple(range(2, 21))}),
        ({"includeCapitalItemModifier": False}, {"settlements.capital_bonuses_everywhere": False}),
        ({"kingdomAllStructureItemBonusesStack": True}, {"settlements.item_bonuses_add": "all"}),
        ({"proficiencyMode": "half"}, {"settings.untrained_bonus": "half"}),
        ({"ruinThreshold": 5, "maximumFamePoints": 6}, {"tables.ruin_threshold": 5, "tables.fame_cap": 6}),
        (
            {"leaderKingdomSkills": {"warden": ["arts"]}, "leaderSkills": {"warden": ["nature", "sailing"]}},
            {
                "role_skills.warden.specialties": ("arts",),
                "role_skills.warden.character_skills": ("Nature", "Sailing Lore"),
            },
        ),
    ],
)
def test_each_option_sets_its_match_and_the_preview_names_it(settings, ours):
    game, told = bring(settings)
    assert changed(game) == ours
    assert all(settings_of(game.realm.rules)[key].about in told for key in ours)


def test_the_communitys_xp_overrides_the_hex_xp_and_the_rate_but_not_the_limit():
    table = Scenario()
    table.play(ChangeRules(setting="hex_xp", value="0 = 7"))
    done = [{"id": "build-roads-for-the-first-time", "completed": True}]
    game, _ = bring({"vanceAndKerensharaXP": True, "rpToXpConversionLimit": 200}, table, milestones=done)
    ours, brisk = game.realm.rules.settings, preset_rules("vk").settings
    assert (ours.pace, ours.hex_xp, ours.xp_per_rp, ours.rp_xp_cap) == ("brisk", brisk.hex_xp, brisk.xp_per_rp, 200)
    assert "road" in game.kingdom.progress.milestones


@pytest.mark.parametrize(
    ("rules", "kept"),
    [
        ("", "The capital's item bonuses reach every claimed hex: Off"),
        ('preset = "vk"', "How fast the kingdom gains levels: Brisk"),
        ('settings.pace = "party"', "How fast the kingdom gains levels: Party"),
        ("event_rules.dc = 12", "The DC of the flat check that brings a random event: 12"),
        ("advancement.xp_per_level = 500", "The XP that a level costs: 500"),
        ('role_skills.ruler.specialties = ["arts"]', "which get the whole Leadership bonus: Arts"),
    ],
)
def test_the_modules_defaults_were_never_chosen_so_the_table_keeps_its_own_and_is_told(rules, kept):
    game, told = bring({}, Scenario().house_rules(rules), xpThreshold=1000)
    assert game.campaign.house_rules.overrides == rules
    assert f"{kept}: the file has only the module's default" in told
    assert "XP for a new hex" not in told


def test_the_tables_other_rules_and_comments_stay_and_a_second_import_changes_nothing():
    table = a_kingdom().house_rules("# Ours\nsettings.region_activities = 5\n")
    game, _ = bring({"expandMagicUse": True, "ruinThreshold": 5}, table, xpThreshold=500)
    rules = game.realm.rules
    assert (rules.preset, rules.settings.region_activities, rules.advancement.xp_per_level) == ("house", 5, 500)
    assert "# Ours" in game.campaign.house_rules.overrides
    before = game.campaign.copy()
    assert bring({"expandMagicUse": True, "ruinThreshold": 5}, game, xpThreshold=500)[0].campaign == before


def test_fame_is_imported_under_the_sheets_own_cap():
    assert bring({"maximumFamePoints": 6}, fame={"now": 5, "type": "famous"})[0].kingdom.fame == 5


@pytest.mark.parametrize(
    "settings",
    [
        {"rpToXpConversionRate": 0.5},
        {"eventDc": 10**30},
        {"proficiencyMode": "double"},
        {"proficiencyMode": "default"},
        {"expandMagicUse": "maybe"},
        {"cultEventDc": -1},
        {"leaderKingdomSkills": {"ruler": ["sailing"]}},
        {"resourceDicePerTown": 2},
        {"kingdomEventsTable": "RollTable.abc"},
    ],
)
def test_an_option_that_cannot_carry_over_is_named_and_the_rest_is_imported(settings):
    game, told = bring(settings | {"maximumFamePoints": 4})
    assert changed(game) == {"tables.fame_cap": 4}
    assert next(iter(settings)) in told


def test_the_cults_events_become_a_secret_track_that_keeps_its_failures():
    cult = {"cultOfTheFlowerEvents": True, "cultEventDc": 18, "cultEventDcStep": 3}
    game, told = bring(cult, turnsWithoutCultEvent=2)
    assert not any(
        "Cult:" in change.text or "cult's" in change.text for change in report_for_players(game.result.report).changes
    )
    (prepared,) = bring(cult, game, turnsWithoutCultEvent=2)[0].kingdom.events.prepared
    assert (prepared.track, prepared.misses) == (EventTrack(18, 3), 2)
    assert "at DC 12" in told


def test_an_npcs_kind_carries_over_and_the_bonuses_are_named_as_missing():
    leaders = {"general": {"uuid": "Actor.a", "type": "highlyMotivatedNpc"}}
    game, told = bring({"enableLeadershipModifiers": True}, leaders=leaders)
    assert game.kingdom.leaders["general"].kind == "motivated"
    assert "/leader bonus" in told


def test_the_summary_counts_the_pace_as_one_setting_as_the_list_does():
    _, told = bring({"vanceAndKerensharaXP": True, "settlementsGenerateRd": True})
    assert "The table takes 2 settings from the file" in told
