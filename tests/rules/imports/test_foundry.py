import json

import pytest

from rules.model.progress import TakenFeat
from rules.secrets import report_for_players
from rules.terms import Rank
from rules.turn.starting import StartTurn
from tests.support.imports import foundry_sheet, imported, refusal_of, said
from tests.support.kingdoms import a_kingdom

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


def test_stock_that_finds_no_storage_is_not_lost_silently():
    assert "Part of the Food: storage is too small" in said(brought(commodities={"now": {"food": 9}}))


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
