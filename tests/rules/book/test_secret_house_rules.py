"""What a GM writes for their own eyes in the house rules reaches no player, and their events wait until they happen."""

import pytest

from rules.book.secret_house_rules import STAND_IN_KEY, with_stand_in
from rules.core.decisions import options_of
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.embeds.topics import topic_pages, topics
from rules.files.campaign_export import export
from rules.gm.events import EndEvent, StartEvent
from rules.gm.settlement_placement import PlaceStructure
from rules.house.effect_vocabulary import OPEN_CALLS
from tests.support.events import text_in
from tests.support.house_rules import uploading
from tests.support.imports import imported
from tests.support.kingdoms import RULER, a_kingdom

WYRM = """
# The duke is a vampire.
[events.wyrm]
name = "Wyrm Rising"
weight = 1
skill = "defense"
tags = ["scaly"]
outcomes.failure = [{ do = "gm", text = "the vampire did it" }]
"""
DELVE = """
[activities.delve]
name = "Delve"
step = "region"
outcomes.success = [
  { do = "gm", text = "a vampire at once" },
  { do = "event", name = "wyrm" },
  { do = "later", when = "next-turn-end", effects = [
    { do = "gm", text = "a vampire later" }, { do = "event", name = "wyrm" },
  ] },
  { do = "choose", options = [
    { label = "Dig on", effects = [{ do = "gm", text = "a vampire by choice" }, { do = "event", name = "wyrm" }] },
    { label = "Seal it", effects = [{ do = "call", name = "end-every", argument = "wyrm" }] },
  ] },
]
"""
WARDS = """
[structures.ward-tower]
name = "Ward Tower"
cost = { rp = 6 }
skills = ["defense"]
item_bonus = 1
bonus_to = ["wyrm"]

[activities.keep-watch]
name = "Keep Watch"
step = "region"
outcomes.success = [{ do = "modifier", type = "status", value = 2, to = ["wyrm"], lasts = "always" }]
"""


def view(scenario):
    return Realm(campaign_for_players(scenario.campaign))


def all_that_players_can_read(scenario):
    realm = view(scenario)
    pages = [page.to_dict() for topic in topics(realm) for page in topic_pages(realm, topic.key)]
    choices = [options_of(realm, decision) for decision in realm.campaign.decisions]
    return f"{pages} {choices} {export(realm, secrets=False).decode()}".casefold()


def test_a_note_for_the_gm_and_the_files_comments_stay_secret_after_the_event_has_happened():
    scenario = a_kingdom().house_rules(WYRM)
    scenario.play(StartEvent("wyrm"))
    scenario.play(EndEvent("e1"))

    assert "wyrm rising" in all_that_players_can_read(scenario)
    assert "vampire" not in all_that_players_can_read(scenario)
    assert export(scenario.realm).count(b"vampire") == 2


def test_a_note_for_the_gm_that_is_added_to_a_built_in_event_is_secret():
    scenario = a_kingdom().house_rules('events.plague.on_arrival = [{ do = "gm", text = "a vampire spreads it" }]')

    assert "vampire" not in all_that_players_can_read(scenario)


def test_a_new_event_is_announced_to_the_gm_alone():
    scenario = a_kingdom()
    result = scenario.play(uploading(f"settings.region_activities = 4\n{WYRM}"))

    assert "New event: Wyrm Rising" in result.explained()
    assert [change.heading for change in result.report.changes if not change.secret] == ["Region activities a turn"]
    assert "wyrm" not in all_that_players_can_read(scenario)
    assert "scaly" not in all_that_players_can_read(scenario)


@pytest.mark.parametrize("file", [WYRM.replace("weight = 1", "weight = 9"), ""])
def test_changing_or_removing_a_secret_event_is_not_announced(file):
    result = a_kingdom().house_rules(WYRM).play(uploading(file))

    assert [change.secret for change in result.report.changes] == [True]


@pytest.mark.parametrize("answer", ["Dig on", "Seal it"])
def test_an_activity_that_leads_to_secrets_gives_none_away_as_it_is_played(answer):
    scenario = a_kingdom(players=True).house_rules(WYRM + DELVE)
    told = text_in(scenario.do("delve", RULER))
    seen = all_that_players_can_read(scenario)
    told += text_in(scenario.answer(answer, RULER))

    assert "The coming Event phase brings A secret event" in told
    assert not any(word in f"{told.casefold()} {seen}" for word in ("wyrm", "vampire"))


def test_a_queued_event_becomes_known_as_it_arrives():
    scenario = a_kingdom().house_rules(WYRM + DELVE)
    scenario.do("delve")
    scenario.answer("Dig on")

    assert "Wyrm Rising" in text_in(scenario.end_turn())
    assert "wyrm" in view(scenario).rules.events


def test_a_secret_event_that_is_drawn_but_cannot_happen_stays_secret():
    scenario = a_kingdom().house_rules(f'{WYRM}needs = ["castle"]')
    result = scenario.end_turn(d20=20, d101=101)

    assert "Wyrm Rising can't happen: it needs a Castle" in result.explained()
    assert "The draw is A secret event" in text_in(result)
    assert not any(word in text_in(result) for word in ("Wyrm", "Castle"))


def test_a_good_omen_shows_the_players_both_of_the_events_that_they_choose_from():
    scenario = a_kingdom().house_rules(WYRM)
    scenario.kingdom.events.omen = "good"
    scenario.end_turn(d20=20, d101=[101, 73])
    realm = view(scenario)

    assert "Wyrm Rising" in [option.label for option in options_of(realm, realm.campaign.decisions[0])]


def test_a_bonus_against_a_secret_event_names_it_only_once_it_has_happened():
    scenario = a_kingdom().house_rules(WYRM + WARDS)
    told = text_in(scenario.play(PlaceStructure("4.4", "Ward Tower"))) + text_in(scenario.do("keep-watch"))
    copy = view(scenario)

    assert "+2 status on secret event checks" in told
    assert "+1 item on secret event checks" in all_that_players_can_read(scenario)
    assert "wyrm" not in f"{told.casefold()} {all_that_players_can_read(scenario)}"
    assert imported(export(copy, secrets=False)).campaign == copy.campaign

    scenario.play(StartEvent("wyrm"))
    assert "+1 item on wyrm checks" in all_that_players_can_read(scenario)
    assert view(scenario).kingdom.modifiers == scenario.kingdom.modifiers


def test_a_secret_event_whose_key_is_a_skill_hides_no_bonus_to_that_skill():
    scenario = a_kingdom().house_rules(
        (WYRM + WARDS).replace("events.wyrm", "events.trade").replace('"wyrm"', '"trade"')
    )
    scenario.do("keep-watch")

    assert [modifier.to for modifier in view(scenario).kingdom.modifiers] == [("trade",)]
    assert view(scenario).rules.structures["ward-tower"].bonus_to == ("trade",)


def test_a_players_copy_imports_though_its_rules_name_a_secret_event():
    bonus = '[feats.slayers]\nname = "Slayers"\nmodifiers = [{ type = "status", value = 2, to = ["scaly"] }]'
    scenario = a_kingdom().house_rules(WYRM + DELVE + bonus)
    scenario.do("delve")
    copy = view(scenario)

    assert imported(export(copy, secrets=False)).campaign == copy.campaign


def test_every_named_effect_that_takes_an_event_is_given_the_stand_in():
    calls = [{"do": "call", "name": name, "argument": "wyrm"} for name, use in OPEN_CALLS.items() if "event" in use]

    assert {call["argument"] for call in with_stand_in(calls, {"wyrm"}, set())} == {STAND_IN_KEY}
