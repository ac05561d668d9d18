"""Schedules as people type them."""

import re
from datetime import date, time, timedelta

from msgspec.structs import replace

from bot.schedule.clock_times import CLOCK_TIME, read_clock_time
from bot.schedule.days import LONGEST_DAYS, WEEKDAYS, index_of, local_date
from bot.schedule.months import is_monthly, monthly_text, read_monthly
from bot.schedule.recurrence import Rhythm
from bot.schedule.zones import keep_same_time, read_zone, split_zone
from rules.base.refusal import Refusal
from rules.base.wording import counted, listed, quoted

_CYCLE = re.compile(r"\bevery (?:(\d{1,9}) ?)?(day|week)s?\b")
_SYNONYMS = {
    r"each": "every",
    r"daily": "every day",
    r"weekly": "every week",
    r"fortnightly|biweekly|every fortnight": "every 2 weeks",
    r"every (?:other|second) day": "every 2 days",
    r"every (?:other|second)(?: week)?": "every 2 weeks",
    r"weekdays?": "mon-fri",
    r"weekends?": "sat-sun",
}
_FILLERS = {"every", "at", "on", "and"}
_EXAMPLES = "Try “Friday 19:00”, “Mon, Thu 6:30pm”, “every 2 weeks Sunday 17:00” or “first Friday of the month 7pm”."


def read_schedule(when: str, timezone: str, usual_zone: str, moment: int) -> Rhythm:
    return read_rhythm(*_with_zone(when, timezone, usual_zone, moment), moment)


def revise_rhythm(old: Rhythm, when: str, timezone: str, moment: int) -> Rhythm:
    """Changes only those of the days, the time of day and the zone that are given."""
    when, zone = _with_zone(when, timezone, old.zone, moment)
    at, days = _time_and_days(when, old.at)
    if set(days.split()) <= _FILLERS:
        return replace(old, zone=zone, at=at)
    return _on_days(days, zone, at, moment)


def _with_zone(when: str, timezone: str, usual_zone: str, moment: int) -> tuple[str, str]:
    """The time zone may be given in `timezone` or within `when`. With neither, it is `usual_zone`."""
    when, zone_in_when = split_zone(when, moment)
    zones = list(filter(None, [timezone and read_zone(timezone, moment), zone_in_when])) or [usual_zone]
    if not zones[0]:
        raise Refusal("Give the timezone option too: type a large city, or the time on your clock, and pick a zone.")
    if not keep_same_time(zones, moment):
        raise Refusal(f"That gives two time zones, {listed(zones)}. Leave one of them out.")
    return when, zones[0]


def read_rhythm(typed: str, zone: str, moment: int) -> Rhythm:
    """A cycle begins with its first time after `moment`."""
    at, days = _time_and_days(typed)
    return _on_days(days, zone, at, moment)


def _time_and_days(typed: str, usual: time | None = None) -> tuple[time, str]:
    text = re.sub(r"\b(?:noon|midday)\b", "12:00", " ".join(typed.lower().split()))
    text = re.sub(r"\bmidnight\b", "00:00", text)
    found = list(CLOCK_TIME.finditer(text))
    if not found and usual is not None:
        return usual, text
    if len(found) != 1:
        raise Refusal(f"Give one time of day, as 19:00 or 7pm. {_EXAMPLES}")
    return read_clock_time(found[0]), " ".join(CLOCK_TIME.sub(" ", text).split())


def _on_days(text: str, zone: str, at: time, moment: int) -> Rhythm:
    return (_in_months if is_monthly(text) else _in_days)(text, zone, at, moment)


def _in_months(text: str, zone: str, at: time, moment: int) -> Rhythm:
    monthly = read_monthly(text)
    without_gaps = Rhythm(zone, at, local_date(moment, zone).replace(day=1), monthly=replace(monthly, every=1))
    first = local_date(next(without_gaps.times_after(moment)), zone)
    return Rhythm(zone, at, first.replace(day=1), monthly=monthly)


def _in_days(text: str, zone: str, at: time, moment: int) -> Rhythm:
    for pattern, meaning in _SYNONYMS.items():
        text = re.sub(rf"\b(?:{pattern})\b", meaning, text)
    every = _CYCLE.search(text)
    weekdays = _read_weekdays(_CYCLE.sub(" ", text, count=1))
    number, unit = (int(every[1] or 1), every[2]) if every else (1, "week")
    if (unit == "week") != bool(weekdays):
        raise Refusal(f"Give either the days of the week or a number of days. {_EXAMPLES}")
    cycle = number * 7 if weekdays else number
    if not 1 <= cycle <= LONGEST_DAYS:
        raise Refusal(f"Turns can be from 1 to {LONGEST_DAYS} days apart. {_EXAMPLES}")
    today = local_date(moment, zone)
    without_gaps = Rhythm(zone, at, _monday_of(today), 7, weekdays) if weekdays else Rhythm(zone, at, today, 1)
    first = local_date(next(without_gaps.times_after(moment)), zone)
    return Rhythm(zone, at, _monday_of(first) if weekdays else first, cycle, without_gaps.days)


def rhythm_text(rhythm: Rhythm) -> str:
    """`Every 2 weeks on Sunday at 17:00, Europe/Berlin time`."""
    weeks, odd_days = divmod(rhythm.cycle, 7)
    if rhythm.monthly:
        days = monthly_text(rhythm.monthly)
    elif odd_days:
        days = counted(rhythm.cycle, "day") if rhythm.cycle > 1 else "day"
    else:
        days = listed(WEEKDAYS[(rhythm.first_day.weekday() + day) % 7].title() for day in rhythm.days)
        days = f"{weeks} weeks on {days}" if weeks > 1 else days
    return f"Every {days} at {rhythm.at:%H:%M}, {rhythm.zone.replace('_', ' ')} time"


def _read_weekdays(text: str) -> tuple[int, ...]:
    days: set[int] = set()
    for word in re.findall(r"[^\s,/&+.@]+", re.sub(r"\s*(?:[-–]|\bto\b)\s*", "-", text)):
        if word not in _FILLERS:
            start, _, end = word.partition("-")
            first, last = index_of(start, WEEKDAYS), index_of(end or start, WEEKDAYS)
            if first is None or last is None:
                raise Refusal(f"{quoted(word)} isn't a day of the week. {_EXAMPLES}")
            days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
    return tuple(sorted(days))


def _monday_of(day: date) -> date:
    return day - timedelta(day.weekday())
