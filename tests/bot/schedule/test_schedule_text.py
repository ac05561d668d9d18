from datetime import UTC, datetime
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import msgspec
import pytest

from bot.schedule.days import read_end_of_day
from bot.schedule.recurrence import Rhythm
from bot.schedule.schedule_text import read_rhythm, read_schedule, rhythm_text
from rules.base.refusal import Refusal

BERLIN = "Europe/Berlin"


def moment(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())


THURSDAY_NOON = moment(2026, 1, 1, 11)


def coming(typed, zone=BERLIN, after=THURSDAY_NOON, shown_in=None):
    times = islice(read_rhythm(typed, zone, after).times_after(after), 3)
    return ", ".join(f"{datetime.fromtimestamp(due, ZoneInfo(shown_in or zone)):%d/%m %H:%M}" for due in times)


@pytest.mark.parametrize(
    ("typed", "times"),
    [
        ("Friday 19:00", "02/01 19:00, 09/01 19:00, 16/01 19:00"),
        ("fri 7pm", "02/01 19:00, 09/01 19:00, 16/01 19:00"),
        ("7.30 P.M. on Fridays", "02/01 19:30, 09/01 19:30, 16/01 19:30"),
        ("Mon, Thu 18:30", "01/01 18:30, 05/01 18:30, 08/01 18:30"),
        ("every tues and thurs at 12am", "06/01 00:00, 08/01 00:00, 13/01 00:00"),
        ("daily 9am", "02/01 09:00, 03/01 09:00, 04/01 09:00"),
        ("weekdays at noon", "02/01 12:00, 05/01 12:00, 06/01 12:00"),
        ("sat to mon 19h30", "03/01 19:30, 04/01 19:30, 05/01 19:30"),
        ("every 3 days 18:00", "01/01 18:00, 04/01 18:00, 07/01 18:00"),
        ("every other day 8am", "02/01 08:00, 04/01 08:00, 06/01 08:00"),
        ("every 2 weeks Sunday 17:00", "04/01 17:00, 18/01 17:00, 01/02 17:00"),
        ("every other Monday 12pm", "05/01 12:00, 19/01 12:00, 02/02 12:00"),
        ("fortnightly mon/fri 20:00", "02/01 20:00, 12/01 20:00, 16/01 20:00"),
    ],
)
def test_a_schedule_is_read_as_people_type_it(typed, times):
    assert coming(typed) == times


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Friday", "one time of day"),
        ("Friday 7", "one time of day"),
        ("Mon 18:00, Thu 19:00", "one time of day"),
        ("Friday 25:00", "isn't a time of day"),
        ("Friday 13pm", "isn't a time of day"),
        ("Blursday 19:00", "“blursday” isn't a day"),
        ("t 19:00", "isn't a day"),
        ("19:00", "either the days of the week"),
        ("every 3 days Friday 19:00", "either the days of the week"),
        ("every 0 days 19:00", "from 1 to 366 days"),
        ("every 99 weeks Friday 19:00", "from 1 to 366 days"),
    ],
)
def test_an_unclear_schedule_is_refused_rather_than_guessed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        coming(typed)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("daily 9am", "Every day at 09:00"),
        ("every 3 days 6pm", "Every 3 days at 18:00"),
        ("every 7 days 6pm", "Every Thursday at 18:00"),
        ("thu mon 18:30", "Every Monday and Thursday at 18:30"),
        ("every 2 weeks sun 5pm", "Every 2 weeks on Sunday at 17:00"),
        ("last and 1st fri 7pm", "Every month on the first Friday and last Friday at 19:00"),
        ("22nd, 11th every 3 months 7pm", "Every 3 months on the 11th and 22nd at 19:00"),
    ],
)
def test_a_schedule_is_said_back_in_full(typed, text):
    assert rhythm_text(read_rhythm(typed, BERLIN, THURSDAY_NOON)) == f"{text}, Europe/Berlin time"


@pytest.mark.parametrize("zone", [BERLIN, "America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati"])
def test_the_wall_clock_time_holds_for_ten_years(zone):
    times = islice(read_rhythm("every 3 days 19:00", zone, THURSDAY_NOON).times_after(THURSDAY_NOON), 1220)
    local = [datetime.fromtimestamp(due, ZoneInfo(zone)) for due in times]
    assert {f"{when:%H:%M}" for when in local} == {"19:00"}
    assert {(later.date() - earlier.date()).days for earlier, later in pairwise(local)} == {3}


def test_a_time_that_the_clocks_skip_comes_an_hour_later():
    assert coming("daily 02:30", after=moment(2026, 3, 28)) == "28/03 02:30, 29/03 03:30, 30/03 02:30"


def test_a_time_that_the_clocks_repeat_comes_once():
    assert coming("daily 02:30", after=moment(2026, 10, 24), shown_in="UTC") == "24/10 00:30, 25/10 00:30, 26/10 01:30"


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("2026-08-15", moment(2026, 8, 15, 22)),
        ("15 Aug", moment(2026, 8, 15, 22)),
        ("August 15th, 2026", moment(2026, 8, 15, 22)),
        ("1 feb", moment(2027, 2, 1, 23)),
        ("Sunday", moment(2026, 7, 5, 22)),
        ("next Sunday", moment(2026, 7, 5, 22)),
        ("tomorrow", moment(2026, 7, 2, 22)),
        ("until tomorrow", moment(2026, 7, 2, 22)),
        ("until next Sunday", moment(2026, 7, 5, 22)),
        ("this Wednesday", moment(2026, 7, 1, 22)),
        ("Wednesday", moment(2026, 7, 8, 22)),
        ("15th of August", moment(2026, 8, 15, 22)),
        ("2 weeks", moment(2026, 7, 15, 22)),
    ],
)
def test_an_absence_lasts_through_its_last_day(typed, ends):
    assert read_end_of_day(typed, BERLIN, moment(2026, 7, 1, 12)) == ends


@pytest.mark.parametrize("typed", ["30 Feb", "3/4", "2025-01-01", "9999-12-31", "9999 weeks", "soon"])
def test_a_day_that_is_unclear_or_not_in_the_coming_year_is_refused(typed):
    with pytest.raises(Refusal):
        read_end_of_day(typed, BERLIN, THURSDAY_NOON)


@pytest.mark.parametrize(
    ("typed", "times"),
    [
        ("first Friday of the month 19:00", "02/01 19:00, 06/02 19:00, 06/03 19:00"),
        ("7pm on the last Sunday of every month", "25/01 19:00, 22/02 19:00, 29/03 19:00"),
        ("every second Friday of the month 19:00", "09/01 19:00, 13/02 19:00, 13/03 19:00"),
        ("every 1st & 3rd Thu 9am", "15/01 09:00, 05/02 09:00, 19/02 09:00"),
        ("first sat and sun monthly noon", "03/01 12:00, 04/01 12:00, 01/02 12:00"),
        ("first Thursday of every other month 9am", "05/02 09:00, 02/04 09:00, 04/06 09:00"),
        ("monthly on the 15th at 18:00", "15/01 18:00, 15/02 18:00, 15/03 18:00"),
        ("30th of each month 18:00", "30/01 18:00, 28/02 18:00, 30/03 18:00"),
        ("1st and last day of the month 18:00", "01/01 18:00, 31/01 18:00, 01/02 18:00"),
        ("every second Friday 19:00", "02/01 19:00, 16/01 19:00, 30/01 19:00"),
    ],
)
def test_a_table_can_meet_monthly(typed, times):
    assert coming(typed) == times


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("monthly 19:00", "Give either weekdays"),
        ("32nd monthly 19:00", "from 1st to 31st"),
        ("Friday monthly 19:00", "Say which Friday"),
        ("fifth Friday of the month 19:00", "fourth or last"),
        ("every 3rd Friday 19:00", "could count weeks"),
        ("first Friday every 13 months 19:00", "from 1 to 12 months"),
    ],
)
def test_an_unclear_monthly_schedule_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        coming(typed)


def test_a_schedule_that_was_stored_with_no_months_still_runs():
    stored = b'{"zone":"Europe/Berlin","at":"17:00:00","first_day":"2025-12-29","cycle":14,"days":[6]}'
    rhythm = msgspec.json.decode(stored, type=Rhythm)
    assert rhythm == read_rhythm("every 2 weeks Sunday 17:00", BERLIN, THURSDAY_NOON)
    assert msgspec.json.encode(rhythm) == stored


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("Friday 7pm", 24), ("daily 7pm", 6), ("every 2 weeks sat, sun 7pm", 6), ("last Friday monthly 7pm", 24)],
)
def test_the_nudge_comes_a_quarter_of_the_shortest_turn_early_and_a_day_at_most(typed, hours):
    assert read_rhythm(typed, BERLIN, THURSDAY_NOON).notice == hours * 3600


@pytest.mark.parametrize(
    ("when", "timezone", "zone"),
    [
        ("Friday 7pm EST", "", "America/New_York"),
        ("7pm (Eastern Standard Time) on Fridays", "", "America/New_York"),
        ("Friday 19:00 Europe/London", "", "Europe/London"),
        ("Friday 7pm ET", "Toronto", "America/Toronto"),
        ("Friday 7pm", "", BERLIN),
    ],
)
def test_a_schedule_may_name_its_time_zone(when, timezone, zone):
    said = rhythm_text(read_schedule(when, timezone, BERLIN, THURSDAY_NOON))
    assert said == f"Every Friday at 19:00, {zone.replace('_', ' ')} time"


@pytest.mark.parametrize(
    ("when", "timezone", "cause"),
    [
        ("Friday 7pm EST", "Berlin", "two time zones"),
        ("Friday 7pm IST", "", "could mean"),
        ("fri 7pm", "", "option too"),
    ],
)
def test_a_schedule_needs_one_clear_time_zone(when, timezone, cause):
    with pytest.raises(Refusal, match=cause):
        read_schedule(when, timezone, "", THURSDAY_NOON)
