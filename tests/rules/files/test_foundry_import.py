import json

import msgspec
import pytest

from rules.base.terms import Rank
from rules.core.secrets import report_for_players
from rules.files.upgrade import upgraded
from rules.gm.affairs import EditGroup
from rules.gm.modifiers import ImposeModifier
from rules.model.campaign import Campaign
from rules.model.effects import Gain
from rules.model.modifiers import Modifier, ModifierType
from rules.model.progress import TakenFeat
from rules.model.scenes import Scene
from rules.model.turn import Delayed
from rules.turn.start_turn import StartTurn
from rules.upkeep.consumption import consumption_parts
from rules.upkeep.resources import resource_dice_parts
from rules.upkeep.sums import total
from tests.support.imports import foundry_sheet, imported, refusal_of, said
from tests.support.kingdoms import Scenario, a_kingdom

AUTOMATED = {"automateStats": True}


def brought(into=None, **changes):
    return imported(json.dumps(foundry_sheet(**changes)), into)


def test_a_sheet_starts_a_kingdom_with_its_figures():
    kingdom = brought().kingdom

    assert (kingdom.name, kingdom.level, kingdom.xp, kingdom.unrest, kingdom.rp) == ("Tuskwater", 5, 340, 3, 17)
    assert (kingdom.charter, kingdom.heartland, kingdom.government) == ("grant", "hill-or-plain", "republic")
    assert (kingdom.renown, kingdom.fame, kingdom.events.misses) == ("infamy", 1, 2)
    assert kingdom.scores == {"culture": 12, "economy": 16, "loyalty": 8, "stability": 18}
    assert kingdom.commodities == {"food": 3, "lumber": 4, "luxuries": 0, "ore": 1, "stone": 2}
    assert kingdom.rank("agriculture") is Rank.EXPERT
    assert (kingdom.ruins["crime"].points, kingdom.ruins["crime"].penalty, kingdom.ruins["crime"].threshold) == (
        4,
        1,
        12,
    )
    assert (set(kingdom.leaders), kingdom.invested) == ({"ruler", "general"}, ["ruler"])
    assert set(kingdom.progress.milestones) == {"village", "size-10"}
    (group,) = kingdom.affairs.groups.values()
    assert (group.name, group.negotiation_dc, group.relations, group.trade_agreement) == ("River Folk", 18, True, True)


def test_feats_come_with_their_choices_and_not_from_levels_ahead():
    assert brought().kingdom.progress.feats == [
        TakenFeat("pull-together"),
        TakenFeat("skill-training", "magic"),
        TakenFeat("civil-service", "warden"),
    ]


def test_with_automation_on_the_choices_outrank_the_stored_numbers():
    kingdom = brought(settings=AUTOMATED).kingdom

    assert kingdom.scores == {"culture": 12, "economy": 18, "loyalty": 12, "stability": 16}
    trained = {skill: rank.steps for skill, rank in kingdom.ranks.items() if rank.steps}
    assert trained == {"engineering": 1, "politics": 1, "trade": 2, "defense": 1, "magic": 1}
    assert (kingdom.ruins["crime"].threshold, kingdom.ruins["decay"].threshold) == (10, 12)


def test_muddle_through_raises_its_thresholds_once():
    rises = [{ruin: {"value": by, "increase": True}} for ruin, by in (("strife", 2), ("crime", 1), ("corruption", 1))]
    government = {"type": "yeomanry", "featRuinThresholdIncreases": rises}
    kingdom = brought(settings=AUTOMATED, government=government, features=[]).kingdom

    assert [track.threshold for track in kingdom.ruins.values()] == [11, 11, 10, 12]
    assert TakenFeat("muddle-through", "strife decay") in kingdom.progress.feats


@pytest.mark.parametrize(
    "form",
    [
        lambda sheet: json.dumps({"name": "Party", "flags": {"pf2e-kingmaker-tools": {"kingdom-sheet": sheet}}}),
        lambda sheet: json.dumps(sheet, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda sheet: json.dumps(sheet).encode("utf-16"),
        lambda sheet: json.dumps(sheet | {"level": "5", "xp": 340.0, "somethingNew": {"a": [1]}}),
    ],
)
def test_every_ordinary_form_gives_the_same_kingdom(form):
    assert imported(form(foundry_sheet())).campaign == brought().campaign


@pytest.mark.parametrize("field", foundry_sheet())
def test_any_field_may_be_absent_or_null(field):
    sheet = foundry_sheet()
    del sheet[field]

    assert imported(json.dumps(sheet)).campaign == brought(**{field: None}).campaign


def test_it_says_what_is_missing_and_how_to_add_it():
    text = said(brought(charter={"type": "piracy"}, bonusFeats=[{"id": "sea-legs"}], homebrewFeats=[{}]))

    for words in ("Size 12", "/gm annex", "/gm settlement", "/leader assign", "bandit-activity", "Old oath"):
        assert words in text
    for words in ("charter “piracy”", "feat “sea-legs”", "homebrewFeats", "Work Sites"):
        assert words in text


def test_a_group_with_no_name_is_not_dropped_silently():
    assert "A group with no name" in said(brought(groups=[{"negotiationDC": 15}]))


def test_stock_that_finds_no_storage_yet_waits_for_the_land():
    scenario = brought(commodities={"now": {"lumber": 7}})
    assert "Part of the Lumber: storage is too small for now" in said(scenario)

    imported("row,column,terrain,claimed\n" + "".join(f"1,{column},hills,yes\n" for column in range(10)), scenario)
    scenario.play(StartTurn())

    assert scenario.kingdom.commodities["lumber"] == 7


@pytest.mark.parametrize("typed", ["infamous", " Infamy", "infamous.", "\N{FULLWIDTH LATIN SMALL LETTER I}nfamous"])
def test_infamy_is_read_however_it_is_spelled(typed):
    assert brought(fame={"type": typed}).kingdom.renown == "infamy"


def test_a_kingdom_here_keeps_its_land_players_and_turn():
    scenario = brought(a_kingdom("4.4..4.6", players=True, turn=7))

    assert (scenario.kingdom.name, len(scenario.kingdom.claimed), scenario.realm.turn) == ("Tuskwater", 3, 7)
    assert scenario.kingdom.leaders["ruler"].player == 1
    assert "Level: 1 → 5" in said(scenario)


def test_importing_twice_adds_nothing_twice():
    assert brought(brought()).campaign == brought().campaign


def test_the_next_turn_brings_what_the_sheet_promised():
    text = "\n".join(brought().play(StartTurn()).explained())

    assert "Ore 1 → 2: Foundry" in text
    assert "11d4" in text


def test_the_gms_notes_stay_secret():
    scenario = brought()

    assert scenario.campaign.notes == ["The duke is a vampire"]
    assert "vampire" not in repr(report_for_players(scenario.result.report))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (json.dumps(foundry_sheet(level=99)), "<= 20 - at level"),
        (json.dumps(foundry_sheet(ruin=[])), "at ruin"),
        (json.dumps(foundry_sheet())[:-9], "cut short"),
        ('{"name": "A goblin", "type": "npc"}', "holds no kingdom"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=range(5),
)
def test_a_sheet_that_cannot_be_read_is_refused_with_its_cause(file, cause):
    assert cause in refusal_of(file)


def test_what_a_sheet_leaves_blank_or_unreadable_stays_and_is_named():
    game = imported(json.dumps(foundry_sheet()))
    assert "Blank or unreadable" not in said(game)

    scores = {"culture": None, "economy": 16, "loyalty": 8, "stabilty": 20}
    imported(json.dumps(foundry_sheet(level=None, fame={"now": 1, "type": "?"}, abilityScores=scores)), game)

    assert (game.kingdom.level, game.kingdom.renown) == (5, "infamy")
    assert "level (5), Fame or Infamy (Infamy), Culture (12) and Stability (18). These stay as they were" in said(game)
    assert "Unknown names (“stabilty”)" in said(game)


def test_a_new_kingdom_is_told_first_of_a_level_or_a_renown_that_the_sheet_does_not_give():
    warning = brought(level=None, fame={"now": 1, "type": "?"}).result.report.changes[1]

    assert warning.text.startswith("⚠️ Blank or unreadable in the file: level (1) and Fame or Infamy (Fame)")


@pytest.mark.parametrize("office", [{"uuid": None, "vacant": False}, {}, {"uuid": "Actor.x", "vacant": True}])
def test_a_role_is_vacant_if_it_is_marked_so_or_has_no_actor(office):
    assert "general" not in brought(leaders={"general": office}).kingdom.leaders
    assert "general" not in brought(a_kingdom(), leaders={"general": office}).kingdom.leaders


def test_a_player_keeps_a_role_unless_the_sheet_marks_it_vacant_and_then_the_preview_says_so():
    scenario = brought(a_kingdom(players=True), leaders={"ruler": {"uuid": None}, "warden": {"vacant": True}})

    assert scenario.kingdom.leaders["ruler"].player == 1
    assert "warden" not in scenario.kingdom.leaders
    assert "Players who lose their roles: Warden's character (Warden):" in said(scenario)


@pytest.mark.parametrize(
    ("given", "coming", "after"), [({"now": 2}, 2, 0), ({"next": 3}, 3, 0), ({"now": 2, "next": -1}, 2, -1)]
)
def test_resource_dice_and_consumption_bear_on_the_upkeeps_that_they_would_in_foundry(given, coming, after):
    realm = brought(a_kingdom(turn=7), resourceDice=given, consumption=given).realm

    assert [total(resource_dice_parts(realm, turn)) for turn in (8, 9, 10)] == [9 + coming, 9 + after, 9]
    assert [total(consumption_parts(realm, turn)) for turn in (8, 9, 10)] == [1 + coming, 1 + after, 1]


@pytest.mark.parametrize("automated", [True, False])
def test_ruin_thresholds_start_from_the_sheets_own_base(automated):
    settings = {"automateStats": automated, "ruinThreshold": 15}
    ruins = brought(settings=settings, ruin={"crime": {"value": 12, "penalty": 0}}).kingdom.ruins

    assert (ruins["crime"].points, ruins["crime"].threshold, ruins["crime"].penalty) == (12, 15, 0)
    assert ruins["decay"].threshold == 17


@pytest.mark.parametrize(("mode", "is_true"), [("manual", True), ("kingmaker", False), ("tileBased", False)])
def test_the_sheets_size_is_reported_only_where_the_module_does_not_count_it_from_a_map(mode, is_true):
    text = said(brought(settings={"automateResources": mode}))

    assert ("Size 12" in text, "counts them from its map" in text) == (is_true, not is_true)


@pytest.mark.parametrize("why", ["Foundry fire", "Foundry"])
def test_a_sheet_replaces_only_the_modifiers_and_effects_that_a_sheet_brought(why):
    scenario = brought(a_kingdom())
    scenario.play(ImposeModifier(-1, "dice", why=why))
    scenario.kingdom.delayed.append(Delayed("turn-start", 2, (Gain("ore"),), Scene(why)))
    brought(scenario, resourceDice={}, consumption={}, resourcePoints={}, fame={}, commodities={})

    assert [(held.source, held.value) for held in scenario.kingdom.modifiers] == [(why, -1)]
    assert [delayed.effects for delayed in scenario.kingdom.delayed] == [(Gain("ore"),)]


def test_armies_that_an_earlier_release_imported_are_not_counted_twice():
    old = msgspec.to_builtins(a_kingdom(modifiers=[Modifier(ModifierType.CONSUMPTION, 4, "Foundry's armies")]).campaign)
    scenario = brought(Scenario(msgspec.convert(upgraded(old | {"format": 1}), Campaign)))

    assert [held.value for held in scenario.kingdom.modifiers if held.type == "consumption"] == [1]


def test_a_group_keeps_what_the_sheet_does_not_say_of_it():
    scenario = a_kingdom()
    scenario.play(EditGroup("River Folk", relations=True))
    (group,) = scenario.kingdom.affairs.groups.values()
    group.negotiation_dc, group.nation = 25, True

    assert list(brought(scenario, groups=[{"name": "River Folk"}]).kingdom.affairs.groups.values()) == [group]


@pytest.mark.parametrize(("changes", "food"), [({}, 2), ({"level": 1, "xp": 0}, 3)])
def test_only_a_kingdom_that_was_never_played_is_spared_consumption_in_its_first_upkeep(changes, food):
    scenario = brought(**changes)
    scenario.play(StartTurn())

    assert scenario.kingdom.commodities["food"] == food
