"""Every scene that format 1 could hold, in a decision or in a delayed effect."""

import copy
import json
from contextlib import suppress

import msgspec
import pytest

from rules.base.refusal import Refusal
from rules.base.terms import Commodity, Role, Ruin, Skill
from rules.core.decisions import QUESTIONS
from rules.files.campaign_export import export
from rules.files.campaign_import import read_export
from rules.files.upgrade import upgraded
from rules.model import scenes as about
from rules.model.campaign import Campaign
from rules.model.effects import Gain
from rules.model.event_subjects import Monster
from rules.model.hexes import FeatureKind
from rules.model.settlements import Condition, Site
from tests.rules.files.test_upgrade import format_1
from tests.support.kingdoms import a_kingdom

KESH = about.Appointment(Role.WARDEN, "Kesh", 2)
CONSENT = {"name": "Kesh", "seat": "2", "role": "warden", "skill": "war", "agreed": "ruler ruler", "asked": "general"}
# Each with its choice and its details. An activity or an event passes its scene on to any effect.
PASSED_ON = [
    ("", {}, None),
    ("next-turn", {}, about.Mode("next-turn")),
    ("invest", {}, about.Mode("invest")),
    ("settled", {}, about.Mode("settled")),
    ("prepare", {}, about.Mode("prepare")),
    ("danger", {"foe": "hazards"}, about.Mode("danger", "hazards")),
    ("remove", {"feature": "fort"}, about.Mode("remove", "remove:fort")),
    ("remove", {"feature": "lumber camp"}, about.Mode("remove", "remove:lumber-camp")),
    ("remove", {"feature": "ruins (Temple)"}, about.Mode("remove", "remove:ruins")),
    ("remove", {"feature": "The Old Mine"}, about.Mode("remove", "remove:unique")),
    ("target", {"target": "Pitax"}, about.Mode("target", "Pitax")),
    ("ore", {}, about.OfCommodity(Commodity.ORE)),
    ("crime", {}, about.OfRuin(Ruin.CRIME)),
    ("lumber-camp", {}, about.OfFeature(FeatureKind.LUMBER_CAMP)),
    ("bridge", {}, about.OfFeature(FeatureKind.BRIDGE)),
    ("warden", {"bonus": "2"}, about.OfRole(Role.WARDEN)),
    ("warden", {"name": "Kesh", "seat": "2"}, KESH),
    ("warden", {"name": "Kesh", "seat": ""}, about.Appointment(Role.WARDEN, "Kesh", None)),
    ("", {"name": "Elmford"}, about.NewVillage("Elmford")),
    ("inn", {"site": '{"lots":["A1"]}', "trade": "ale"}, about.Construction("inn", Site(("A1",)), "ale")),
    ("inn", {"lot": "A1", "rest": "A2"}, about.Demolition("inn", "A1", "A2")),
    ("", {"kind": "plague", "traits": "dangerous"}, about.OfEvent("plague", None)),
    ("swims", {"kind": "monster-activity", "traits": ""}, about.OfEvent("monster-activity", Monster("swims"))),
    ("", {"kinds": "", "condition": "working"}, None),
]
OWN = [
    ("absorbed-as", "", {"kinds": "mill inn", "condition": "working"}, about.Absorption(("mill", "inn"), "working")),
    ("absorbed-into", "inn", {"kinds": "inn", "condition": "ruined"}, about.FreeStructure("inn", Condition.RUINED)),
    ("approval", "", {"request": "[]"}, about.Request("[]")),
    ("called-check", "arts trade", {}, about.CalledCheck((Skill.ARTS, Skill.TRADE))),
    ("consent", "", CONSENT, about.Consent(KESH, "war", (Role.RULER, Role.RULER), Role.GENERAL)),
    (
        "dig-again",
        "",
        {"kind": "archaeological-find", "turn": "3"},
        about.SecondDig("archaeological-find", after_turn=3),
    ),
    ("event-to-end", "crime", {}, about.OfEntry("crime")),
    ("feat-pick", "civil-service", {}, about.OfEntry("civil-service")),
    ("foreseen-event", "", {"plague": "Plague", "feud": "Feud"}, about.Foreseen(("plague", "feud"))),
    ("gift-site", "shrine", {}, about.FreeStructure("shrine", Condition.WORKING)),
    ("level-choice", "ruin", {}, about.OfLevel("ruin", 1)),
    ("liquidate", "short", {}, None),
    ("new-attempt", "warden", {}, about.OfRole(Role.WARDEN)),
    ("replace-disgraced", "warden", {}, about.OfRole(Role.WARDEN)),
    ("rubble", "bridge", {}, about.Mode("bridge")),
    ("setback", "unrest", {"why": "a feud"}, about.Setback(None, "a feud", 1, piece=False)),
    ("setback", "crime", {"why": "a feud", "piece": ""}, about.Setback(Ruin.CRIME, "a feud", 1, piece=True)),
    ("site-to-lose", "decay", {}, about.OfRuin(Ruin.DECAY)),
    ("site-to-lose", "", {}, None),
    ("struck-settlement", "feud", {}, about.OfEntry("feud")),
    ("take-in", "shrine", {"kind": "ruins"}, about.FreeStructure("shrine", Condition.RUINED)),
    ("take-in", "shrine", {"kind": "structure"}, about.FreeStructure("shrine", Condition.WORKING)),
]


def decision(kind, choice="", details=(), amount=1, **fields):
    scene = {"source": "x", "hexes": ["4.4"], "choice": choice, "details": dict(details), "amount": amount}
    return {"kind": kind, "prompt": "?", "scene": scene, "number": 1, "effect": {"do": "gain", "track": "rp"}} | fields


def opened(old):
    return msgspec.convert(upgraded(format_1(campaign={"decisions": [old]})), Campaign).decisions[0]


@pytest.mark.parametrize(("kind", "choice", "details", "expected"), OWN)
def test_a_question_with_a_scene_of_its_own_is_about_the_same_thing(kind, choice, details, expected):
    assert opened(decision(kind, choice, details)).scene == about.Scene("x", hexes=("4.4",), about=expected)


@pytest.mark.parametrize(("choice", "details", "expected"), PASSED_ON)
def test_the_scene_of_an_activity_or_an_event_is_the_same_wherever_it_waits(choice, details, expected):
    delayed = {"moment": "turn-end", "turn": 1, "effects": [], "scene": decision("", choice, details, 3)["scene"]}
    (later,) = msgspec.convert(upgraded(format_1(delayed=[delayed])), Campaign).kingdom.delayed

    assert (later.scene.about, later.scene.choice, later.scene.count) == (expected, choice, 3)
    for kind in set(QUESTIONS) - {kind for kind, *_ in OWN}:
        assert opened(decision(kind, choice, details)).scene.about == expected


def test_an_amount_becomes_what_it_counted():
    assert opened(decision("level-choice", "feat", amount=4)).scene.about == about.OfLevel("feat", 4)
    assert opened(decision("setback", "crime", {"why": "x"}, amount=0)).scene.about.crisis == 0


@pytest.mark.parametrize(("choice", "effect"), [("short", Gain("any-ruin")), ("", None)])
def test_a_treasury_that_fell_short_still_owes_its_ruin(choice, effect):
    assert opened(decision("liquidate", choice, effect=None)).effect == effect


@pytest.mark.parametrize(("limited", "left"), [(True, 1), (False, None)])
def test_luxuries_that_were_already_dealt_still_count_against_their_half(limited, left):
    shared = {"do": "gain", "track": "any-commodity", "split": True, "half_luxuries": limited}
    read = opened(decision("which-track", "ore", {"luxuries": "2", "food": "1"}, amount=7, effect=shared))

    assert (read.luxuries_left, read.scene.choice) == (left, "ore")


def imported(*decisions, version=1):
    document = json.loads(export(a_kingdom().realm))
    document["kingdom"] |= {"format": version, "decisions": copy.deepcopy(list(decisions))}
    return read_export(document)


@pytest.mark.parametrize("odd", [None, 7, float("inf"), "", "x", "{", [], {}], ids=repr)
def test_a_damaged_scene_is_read_or_refused_but_never_crashes(odd):
    for kind, choice, details, _ in (*OWN, *(("for-the-gm", *row) for row in PASSED_ON)):
        sound = decision(kind, choice, details)
        edits = [{name: odd} for name in ("choice", "amount", "details")]
        for edit in (*edits, *({"details": details | {name: odd}} for name in details)):
            with suppress(msgspec.ValidationError):
                assert opened(sound | {"scene": sound["scene"] | edit}).kind == kind


@pytest.mark.parametrize(
    ("old", "version", "cause"),
    [
        (decision("setback", "gold", {"why": "x"}), 1, "gold"),
        (decision("setback", "crime"), 1, "laid out"),
        (decision("approval", "", {"request": "{"}), 1, "can't be answered"),
        (decision("setback", scene={"source": "x", "about": {"is": "ruin", "key": "crime"}}), 2, "can't be answered"),
        (decision("new-attempt", scene={"source": "x"}), 2, "can't be answered"),
    ],
)
def test_an_export_with_a_scene_that_does_not_fit_its_question_is_refused(old, version, cause):
    with pytest.raises(Refusal, match=cause):
        imported(old, version=version)
