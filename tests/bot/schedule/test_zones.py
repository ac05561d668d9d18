from datetime import UTC, datetime

import pytest

from bot.schedule.days import MONTHS, WEEKDAYS
from bot.schedule.zone_names import COMMON
from bot.schedule.zones import clock_text, read_zone, split_zone, zones_like
from rules.base.refusal import Refusal

NOON = int(datetime(2026, 1, 1, 12, 3, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        ("Berlni", "Europe/Berlin"),
        ("Germany", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("EST", "America/New_York"),
        ("Eastern Time", "America/New_York"),
        ("Boston", "America/New_York"),
        ("America/New_York · now 07:00", "America/New_York"),
        ("Central European Summer Time", "Europe/Berlin"),
        ("Mumbai", "Asia/Kolkata"),
        ("India Standard Time", "Asia/Kolkata"),
        ("17:30", "Asia/Kolkata"),
        ("São Paulo", "America/Sao_Paulo"),
        ("utc", "UTC"),
    ],
)
def test_a_time_zone_goes_by_its_name_city_country_nickname_or_clock(typed, zone):
    assert read_zone(typed, NOON) == zone
    assert zone in zones_like(typed, NOON)[:3]


def test_a_name_that_several_zones_share_is_asked_about():
    with pytest.raises(Refusal, match=r"could mean Asia/Kolkata \(now 17:33\), Europe/Dublin .* or Asia/Jerusalem"):
        read_zone("IST", NOON)
    assert zones_like("IST", NOON)[:3] == ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]


def test_one_time_on_clocks_that_part_in_summer_is_asked_about():
    with pytest.raises(Refusal, match=r"could mean America/Denver \(now 05:03\).*America/Phoenix"):
        read_zone("5:03am", NOON)


@pytest.mark.parametrize("typed", ["UTC+2", "Etc/GMT+2", "Mordor", "../zone.tab", "/", "York", "Bolton", "Ista"])
def test_anything_else_is_never_guessed_and_the_refusal_gives_a_way_that_works(typed):
    with pytest.raises(Refusal, match="type the time on your clock"):
        read_zone(typed, NOON)


@pytest.mark.parametrize(
    ("typed", "clocks"), [("7am", "07:03"), ("07:00", "07:03"), ("7:00", "07:03 19:03"), ("19h", "19:03")]
)
def test_the_time_on_a_clock_suggests_the_zones_that_show_it(typed, clocks):
    assert {clock_text(zone, NOON) for zone in zones_like(typed, NOON)} == {f"now {it}" for it in clocks.split()}


def test_zones_are_suggested_best_first_and_an_unknown_city_gets_the_commonest():
    assert zones_like("lon", NOON)[0] == "Europe/London"
    assert zones_like("pst", NOON)[0] == "America/Los_Angeles"
    assert zones_like("Poughkeepsie", NOON) == list(COMMON)


def test_every_common_zone_exists_and_no_word_of_a_schedule_is_taken_for_one():
    assert [read_zone(zone, NOON) for zone in COMMON] == list(COMMON)
    words = [name[:length] for name in (*WEEKDAYS, *MONTHS) for length in (2, 3, 4, 9)]
    words += ["am", "pm", "at", "on", "and", "of", "the", "every", "day", "week", "last", "noon", "midday", "time"]
    assert [word for word in words if split_zone(word, NOON)[1]] == []
