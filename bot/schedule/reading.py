"""Schedules as people type them."""

import re
from datetime import date, time, timedelta

from bot.schedule.days import LONGEST_DAYS, WEEKDAYS, local_date, place_of
from bot.schedule.times import Rhythm
from rules.refusal import Refusal
from rules.wording import counted, listed, quoted

_TIME = re.compile(r"\b(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\b\.?|\b(\d\d?)(?:[:.h](\d\d)|h)\b")
_CYCLE = re.compile(r"\bevery (?:(\d+) ?)?(day|week)s?\b")
_SYNONYMS = {
    r"each": "every",
    r"daily": "every day",
    r"weekly": "every week",
    r"fortnightly|biweekly|every fortnight": "every 2 weeks",
    r"every (?:other|second) day": "every 2 days",
    r"every (?:other|second)(?: week)?": "every 2 weeks",
    r"weekdays?": "mon-fri",
    r"weekends?": "sat-sun",
    r"noon|midday": "12:00",
    r"midnight": "00:00",
}
_FILLERS = {"every", "at", "on", "and"}
_EXAMPLES = "Try “Friday 19:00”, “Mon, Thu 6:30pm”, “daily 9am”, “every 3 days 18:00” or “every 2 weeks Sunday 17:00”."


def read_rhythm(typed: str, zone: str, moment: int) -> Rhythm:
    """A cycle begins with its first time after `moment`."""
    text = " ".join(typed.lower().split())
    for pattern, meaning in _SYNONYMS.items():
        text = re.sub(rf"\b(?:{pattern})\b", meaning, text)
    at = _read_time(text)
    text = _TIME.sub(" ", text)
    every = _CYCLE.search(text)
    weekdays = _read_weekdays(_CYCLE.sub(" ", text, count=1))
    number, unit = (int(every[1] or 1), every[2]) if every else (1, "week")
    if (unit == "week") != bool(weekdays):
        raise Refusal(f"Give either the days of the week or a number of days. {_EXAMPLES}")
    cycle = number * 7 if weekdays else number
    if not 1 <= cycle <= LONGEST_DAYS:
        raise Refusal(f"Turns can be from 1 to {LONGEST_DAYS} days apart. {_EXAMPLES}")
    today = local_date(moment, zone)
    unbroken = Rhythm(zone, at, _monday_of(today), 7, weekdays) if weekdays else Rhythm(zone, at, today, 1)
    first = local_date(next(unbroken.times_after(moment)), zone)
    return Rhythm(zone, at, _monday_of(first) if weekdays else first, cycle, unbroken.days)


def rhythm_text(rhythm: Rhythm) -> str:
    """`Every 2 weeks on Sunday at 17:00, Europe/Berlin time`."""
    weeks, odd_days = divmod(rhythm.cycle, 7)
    if odd_days:
        days = counted(rhythm.cycle, "day") if rhythm.cycle > 1 else "day"
    else:
        days = listed(WEEKDAYS[(rhythm.first_day.weekday() + day) % 7].title() for day in rhythm.days)
        days = f"{weeks} weeks on {days}" if weeks > 1 else days
    return f"Every {days} at {rhythm.at:%H:%M}, {rhythm.zone.replace('_', ' ')} time"


def _read_time(text: str) -> time:
    found = list(_TIME.finditer(text))
    if len(found) != 1:
        raise Refusal(f"Give one time of day, as 19:00 or 7pm. {_EXAMPLES}")
    half = found[0][3]
    hour, minute = (int(part or 0) for part in (found[0].group(1, 2) if half else found[0].group(4, 5)))
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        raise Refusal(f"{quoted(found[0][0])} isn't a time of day. Write it as 19:00 or 7pm.")
    return time(hour % 12 + 12 * (half == "p") if half else hour, minute)


def _read_weekdays(text: str) -> tuple[int, ...]:
    days: set[int] = set()
    for word in re.findall(r"[^\s,/&+.@]+", re.sub(r"\s*(?:[-–]|\bto\b)\s*", "-", text)):
        if word not in _FILLERS:
            start, _, end = word.partition("-")
            first, last = place_of(start, WEEKDAYS), place_of(end or start, WEEKDAYS)
            if first is None or last is None:
                raise Refusal(f"{quoted(word)} isn't a day of the week. {_EXAMPLES}")
            days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
    return tuple(sorted(days))


def _monday_of(day: date) -> date:
    return day - timedelta(day.weekday())
