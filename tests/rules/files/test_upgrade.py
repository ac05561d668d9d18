import json

import msgspec
import pytest

from rules.base.refusal import Refusal
from rules.core.action import load_action
from rules.derived.feat_benefits import FOCUSED
from rules.files.campaign_import import read_export
from rules.files.upgrade import upgraded
from rules.model import event_subjects as about
from rules.model.campaign import FORMAT, Campaign

NAMES = {"name": "Greenmarch", "charter": "open", "heartland": "forest-or-swamp", "government": "feudalism"}


def format_1(*, campaign=(), **kingdom):
    return {"format": 1, "kingdom": NAMES | kingdom, **dict(campaign)}


def opened(document):
    return msgspec.convert(upgraded(document), Campaign)


def running(event, **fields):
    return {"running": [{"id": "e1", "event": event, "began": 1, **fields}]}


def test_each_mark_of_a_turn_finds_its_own_field():
    marks = ["pull-together", "assurance:arts", "built:inn", "invest:2", "upkeep-waits"]
    turn = opened(format_1(turn={"used": marks})).kingdom.turn

    assert (turn.feats_used, turn.assured, turn.built) == (["pull-together"], ["arts"], ["inn"])
    assert (turn.reorganised, turn.upkeep_waits) == ({"invest": 2}, True)


def test_the_next_planned_event_and_the_later_ones_become_one_list():
    events = opened(format_1(events={"planned": "plague", "planned_later": ["discovery"]})).kingdom.events

    assert events.plans == ["plague", "discovery"]


def test_focused_attention_gets_its_key_and_a_gms_namesake_does_not():
    named = {"type": "circumstance", "value": 2, "source": "Focused Attention"}
    held = opened(format_1(modifiers=[named | {"once": True}, named])).kingdom.modifiers

    assert [modifier.key for modifier in held] == [FOCUSED, ""]


def test_what_was_ever_built_is_still_not_the_first():
    town = {"4.4": {"name": "Oakhold", "hex": "4.4", "ever_built": ["built:inn"]}}
    campaign = opened(format_1(works={"ever_built": ["built:palace"]}, campaign={"settlements": town}))

    assert (campaign.kingdom.works.ever_built, campaign.settlements["4.4"].ever_built) == (["palace"], ["inn"])


@pytest.mark.parametrize(
    ("event", "figures"), [("plague", (2, 0, 0)), ("festive-invitation", (0, 2, 0)), ("squatters", (0, 0, 2))]
)
def test_an_events_tally_becomes_what_it_counted(event, figures):
    (read,) = opened(format_1(events=running(event, tally=2))).kingdom.events.running

    assert (read.care, read.gift, read.mouths) == figures


@pytest.mark.parametrize(
    ("event", "key", "subject"),
    [
        ("assassination-attempt", "notable", about.Person()),
        ("public-scandal", "general", about.Person("general")),
        ("diplomatic-overture", "general", about.ForeignGroup("general")),
        ("festive-invitation", "northmark", about.ForeignGroup("northmark")),
        ("feud", "4.5", about.RivalSettlement("4.5")),
        ("drug-den", "D4", about.LocalLot("D4")),
        ("squatters", "D4", about.LocalLot("D4")),
        ("inquisition", "4.4 D4", about.StandingStructure("4.4", "D4")),
        ("building-demand", "build inn 2", about.Demand("build", "inn", 2)),
        ("monster-activity", "swims", about.Monster("swims")),
        ("land-rush", "mine", about.PossibleSite("mine")),
        ("visiting-celebrity", "northmark", about.ForeignGroup("northmark")),
    ],
)
def test_an_events_subject_becomes_what_its_key_named(event, key, subject):
    events = opened(format_1(events=running(event, subject=key) | {"queued": [{"event": event, "subject": key}]}))

    assert [events.kingdom.events.running[0].subject, events.kingdom.events.queued[0].subject] == [subject] * 2


def test_an_import_that_waited_for_apply_through_an_upgrade_is_upgraded_too():
    waiting = json.dumps({"campaign": format_1(turn={"used": ["assurance:arts"]})})
    campaign = load_action(f"RestoreCampaign {waiting}").campaign

    assert (campaign.format, campaign.kingdom.turn.assured) == (FORMAT, ["arts"])


@pytest.mark.parametrize(
    "damaged",
    [
        format_1(turn={"used": [7]}),
        format_1(turn=[]),
        format_1(events={"running": [{}]}),
        format_1(campaign={"house_rules": 3}),
        format_1(campaign={"house_rules": {"overrides": "[events"}}),
    ],
)
def test_a_damaged_export_of_an_older_format_is_refused(damaged):
    with pytest.raises(Refusal, match=r"damaged or wrongly edited|In its house rules"):
        read_export({"format": 1, "kingdom": damaged})
