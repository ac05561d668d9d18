"""Days as people name them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from rules.base.refusal import Refusal
from rules.base.wording import quoted

LONGEST_DAYS = 366
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)


def read_end_of_day(typed: str, zone: str, moment: int) -> int:
    """The moment at which a day such as `2026-08-15`, `15 Aug`, `Sunday` or `2 weeks` is over."""
    today = local_date(moment, zone)
    day = _read_day(" ".join(typed.lower().replace(",", " ").split()), today)
    if day is None:
        raise Refusal(f"{quoted(typed)} isn't a day that I can read. Try “15 Aug”, “Sunday”, “2 weeks” or “off”.")
    if not 0 <= (day - today).days <= LONGEST_DAYS:
        raise Refusal(f"{day} isn't within the coming year. Give a day from today on.")
    return int(datetime.combine(day + timedelta(1), time(), ZoneInfo(zone)).timestamp())


def _read_day(text: str, today: date) -> date | None:
    text = re.sub(r"^(?:until|till) ", "", text)
    if text.startswith("this ") and index_of(text.removeprefix("this "), WEEKDAYS) == today.weekday():
        return today
    text = {"today": "0 days", "tomorrow": "1 day", "next week": "1 week"}.get(text, text)
    text = re.sub(r"^(?:next|this) ", "", text)
    if span := re.fullmatch(r"(?:for |in )?(\d{1,4}|a) ?(day|week)s?", text):
        return today + timedelta(int(span[1].replace("a", "1")) * (7 if span[2] == "week" else 1))
    if (weekday := index_of(text, WEEKDAYS)) is not None:
        return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    text = re.sub(r"^([a-z]+) (\w+)", r"\2 \1", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b| of\b", "", text))
    named = re.fullmatch(r"(\d\d?) ([a-z]+)(?: (\d{4}))?", text)
    with suppress(ValueError):  # no such day
        if named and (month := index_of(named[2], MONTHS)) is not None:
            has_passed = (month + 1, int(named[1])) < (today.month, today.day)
            return date(int(named[3] or today.year + has_passed), month + 1, int(named[1]))
        return date.fromisoformat(text)
    return None


def index_of(word: str, names: tuple[str, ...]) -> int | None:
    """The index of the one name that starts with `word`, which may be a plural, or else None."""
    stem = word.removesuffix("s") if len(word) > 3 else word
    places = [place for place, name in enumerate(names) if name.startswith(stem)]
    return places[0] if len(places) == 1 else None


def local_date(moment: int, zone: str) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).date()
