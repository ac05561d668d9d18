import re

import pytest

from rules.embeds.events import event_pages
from tests.support.kingdoms import a_kingdom

REALM = a_kingdom().realm


def page_text(realm, key):
    (page,) = event_pages(realm, key)
    fields = (f"{field.name}: {field.value}" for field in page.fields)
    return "\n".join([page.title, page.description, *fields, page.footer.text]).replace("**", "")


@pytest.mark.parametrize("key", REALM.rules.events)
def test_each_event_has_one_page_with_its_four_degrees_and_no_placeholder(key):
    text = page_text(REALM, key)
    assert all(f"\n{degree}: " in text for degree in ("Critical success", "Success", "Failure", "Critical failure"))
    assert not re.search(r"[{}_]", text)


def test_a_page_gives_the_check_the_place_and_the_ways_to_end():
    text = page_text(REALM, "plague")
    for fact in (
        "DC: Control +1",
        "Skill: Defense",
        "the largest settlement",
        "−4 item (no Dump)",
        "2 faces of the event die",
    ):
        assert fact in text
    assert "Failure: Unrest +1d6; every Ruin +1." in text
    assert "Ends on: critical success" in text


def test_a_page_follows_the_tables_house_rules():
    realm = a_kingdom().house_rules('events.plague.outcomes.failure = [{ do = "gain", track = "crime" }]').realm
    assert "\nFailure: Crime +1." in page_text(realm, "plague")
