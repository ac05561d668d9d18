import json

import pytest

from rules.base.terms import Rank
from rules.core.secrets import campaign_for_players, report_for_players
from rules.model.progress import TakenFeat
from tests.support.imports import foundry_sheet, imported, refusal_of, said
from tests.support.kingdoms import a_kingdom

BUILD = {
    "manual": False,
    "charter": {"id": "conquest", "name": "Conquest", "boosts": ["loyalty", "free"], "flaw": "culture"},
    "heartland": {"id": "hillOrPlain", "name": "Hill or Plain", "boosts": ["loyalty"]},
    "government": {
        "name": "Republic",
        "boosts": ["stability", "loyalty", "free"],
        "skills": ["engineering", "politics"],
    },
    "boosts": {
        "charter": ["economy"],
        "government": ["culture"],
        "1": ["loyalty", "economy", "culture"],
        "5": ["loyalty", "culture"],
    },
    "skills": {"engineering": {"rank": 0}, "politics": {"rank": 2}, "trade": {"rank": 1}},
}


def feat(slug, location, **more):
    system = {"category": "kingdom-feat", "slug": slug, "location": location}
    return {"type": "campaignFeature", "name": "Ein Talent", "system": system} | more


def party_actor(flags=None, **changes):
    campaign = {
        "type": "kingmaker",
        "active": True,
        "name": "Tuskwater",
        "capital": "Stagfall",
        "level": 4,
        "size": 12,
        "xp": {"value": 340, "max": 1000},
        "aspiration": "infamy",
        "build": BUILD,
        "abilities": {"economy": {"value": 11, "ruin": {"value": 4, "max": 12}, "penalty": -1}},
        "leadership": {"ruler": {"uuid": "Actor.x", "vacant": True, "invested": True}, "warden": {"uuid": None}},
        "resources": {
            "points": 17,
            "fame": {"value": 1, "max": 3},
            "dice": {"number": None, "bonus": 1},
            "commodities": {"food": {"value": 3, "max": 0}},
            "workSites": {"ore": {"value": 1, "resource": 0}},
        },
        "settlements": {"a1": {"name": "Stagfall", "type": "town", "level": 3}},
        "unrest": {"value": 3, "anarchyThreshold": 20},
        "event": {"dc": 6, "text": "<p>The duke is a vampire</p>"},
        "customModifiers": {"trade": [{"label": "Old oath", "modifier": 1}]},
    }
    items = [
        feat("pull-together", "government"),
        feat("skill-training", "kingdom-2"),
        feat("kingdom-assurance", "x99", flags={"pf2e": {"rulesSelections": {"assurance": "trade"}}}),
        feat("quick-recovery", "kingdom-6"),
        {"type": "effect", "name": "Hidden curse"},
        *[{"type": "equipment", "name": "Rope"}] * 600,
    ]
    system = {"campaign": campaign | changes}
    return json.dumps({"name": "The Party", "type": "party", "system": system, "items": items, "flags": flags})


def test_a_party_actor_starts_a_kingdom_with_its_figures():
    kingdom = imported(party_actor()).kingdom
    crime = kingdom.ruins["crime"]

    assert (kingdom.name, kingdom.level, kingdom.xp, kingdom.unrest, kingdom.rp) == ("Tuskwater", 4, 340, 3, 17)
    assert (kingdom.charter, kingdom.heartland, kingdom.government) == ("conquest", "hill-or-plain", "republic")
    assert (kingdom.renown, kingdom.fame, kingdom.events.misses, kingdom.commodities["food"]) == ("infamy", 1, 2, 3)
    assert (crime.points, crime.penalty, crime.threshold) == (4, 1, 12)
    assert (set(kingdom.leaders), kingdom.invested) == ({"ruler"}, ["ruler"])
    assert (kingdom.rank("engineering"), kingdom.rank("politics")) == (Rank.TRAINED, Rank.EXPERT)


@pytest.mark.parametrize(("level", "culture", "loyalty"), [(4, 10, 18), (5, 12, 19)])
def test_scores_come_from_the_choices_up_to_the_kingdoms_level(level, culture, loyalty):
    scores = imported(party_actor(level=level)).kingdom.scores

    assert scores == {"culture": culture, "economy": 14, "loyalty": loyalty, "stability": 12}


def test_scores_typed_by_hand_are_taken_as_they_are():
    assert imported(party_actor(build=BUILD | {"manual": True})).kingdom.scores["economy"] == 11


def test_feats_arrive_and_skill_training_does_not_train_a_second_skill():
    scenario = imported(party_actor())

    feats = [TakenFeat("pull-together"), TakenFeat("skill-training"), TakenFeat("kingdom-assurance", "trade")]
    assert (scenario.kingdom.progress.feats, scenario.campaign.decisions) == (feats, [])


def test_an_old_file_in_another_language_is_matched_by_its_boosts():
    charter = {"name": "Schenkung", "boosts": ["economy", "free"], "flaw": "loyalty"}
    kingdom = imported(party_actor(build=BUILD | {"charter": charter}, unrest=7, settlements=None, event=None)).kingdom

    assert (kingdom.charter, kingdom.unrest) == ("grant", 7)


def test_the_gm_is_told_what_the_file_lacks_and_the_players_hear_no_secret():
    scenario = imported(party_actor(), a_kingdom())
    heard = repr((report_for_players(scenario.result.report), campaign_for_players(scenario.campaign)))

    for lacking in ("Size 12", "Work Sites", "Old oath", "Hidden curse", "Resource Dice (+1)", "Milestones", "Groups"):
        assert lacking in said(scenario)
    assert "“Stagfall (town)”" in said(imported(party_actor()))
    assert scenario.campaign.notes == ["The duke is a vampire"]
    assert not any(secret in heard for secret in ("vampire", "curse", "oath"))


def test_importing_it_again_adds_nothing():
    once = imported(party_actor()).campaign

    assert imported(party_actor(), imported(party_actor())).campaign == once


def test_the_modules_kingdom_outranks_the_systems_and_the_preview_says_so():
    scenario = imported(party_actor({"pf2e-kingmaker-tools": {"kingdom-sheet": foundry_sheet()}}))

    assert scenario.kingdom.level == 5
    assert "The pf2e system's own kingdom" in said(scenario)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"active": False}, "has no kingdom"),
        ({"active": "building"}, "still being created"),
        ({"level": 40}, "at level"),
        ({"settlements": {str(number): {} for number in range(501)}}, "more than 500"),
    ],
)
def test_a_party_that_cannot_be_used_is_refused_with_its_cause(changes, cause):
    assert cause in refusal_of(party_actor(**changes))
