"""Days of the month as people name them: `first and third Friday`, `the 15th of every other month`."""

import re

from bot.schedule.days import WEEKDAYS, index_of
from bot.schedule.recurrence import LAST, Monthly
from rules.base.refusal import Refusal
from rules.base.wording import listed, quoted

_MOST_MONTHS = 12
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": LAST}
_PLACE_WORDS = {place: word for word, place in _PLACES.items()}
_ORDINAL = re.compile(rf"\b(?:{'|'.join(_PLACES)}|\d\d?(?:st|nd|rd|th))\b")
_NUMBER = re.compile(r"(\d\d?)(?:st|nd|rd|th)?")
_MONTHS = re.compile(r"\b(?:(?:every|each) (?:(\d{1,9}) ?|(other|second) ))?month(?:s|ly)?\b")
_EVERY_NTH = re.compile(r"\b(?:every|each) (second|third|fourth|fifth|[2-9](?:nd|rd|th))\b")
_FILLERS = {"a", "and", "at", "day", "days", "each", "every", "in", "of", "on", "once", "the", "twice"}
_EXAMPLES = "Try “first Friday of the month 19:00”, “1st and 15th monthly 7pm” or “last Sunday of every 2 months 5pm”."


def is_monthly(text: str) -> bool:
    if _MONTHS.search(text):
        return True
    ordinals, counted = _ORDINAL.findall(text), _EVERY_NTH.search(text)
    if not counted or len(ordinals) > 1:
        return bool(ordinals)
    if counted[1] == "second":  # as in "every other"
        return False
    raise Refusal(
        f"{quoted(counted[0])} could count weeks, or days in the month. "
        "Write it as “every 3 weeks Friday 19:00” or as “third Friday of the month 19:00”."
    )


def read_monthly(text: str) -> Monthly:
    """`text` is in lower case, with its time of day removed."""
    months = _MONTHS.search(text)
    every = int(months[1]) if months and months[1] else 2 if months and months[2] else 1
    if not 1 <= every <= _MOST_MONTHS:
        raise Refusal(f"Turns can be from 1 to {_MOST_MONTHS} months apart. {_EXAMPLES}")
    weekdays: set[tuple[int, int]] = set()
    places: list[int] = []
    used = False  # a weekday has used `places`. They stay, so that "first Saturday and Sunday" works
    for word in re.findall(r"[^\s,/&+.@]+", _MONTHS.sub(" ", text, count=1)):
        number = _NUMBER.fullmatch(word)
        if number or word in _PLACES:
            if used:
                places, used = [], False
            places.append(int(number[1]) if number else _PLACES[word])
        elif word not in _FILLERS:
            weekdays |= _placed(word, places)
            used = True
    dates = set() if used else set(places)
    if bool(weekdays) == bool(dates) or not all(date == LAST or 1 <= date <= 31 for date in dates):
        raise Refusal(f"Give either weekdays with their place in the month, or dates from 1st to 31st. {_EXAMPLES}")
    ordered = sorted(weekdays, key=lambda day: (day[0] == LAST, day))
    return Monthly(every, tuple(ordered), tuple(sorted(dates, key=lambda date: (date == LAST, date))))


def monthly_text(monthly: Monthly) -> str:
    """`month on the first Friday`, to follow "Every"."""
    days = [f"{_PLACE_WORDS[place]} {WEEKDAYS[weekday].title()}" for place, weekday in monthly.weekdays]
    days += ["last day" if date == LAST else f"{date}{_ordinal_suffix(date)}" for date in monthly.dates]
    return f"{'month' if monthly.every == 1 else f'{monthly.every} months'} on the {listed(days, most=40)}"


def _placed(word: str, places: list[int]) -> set[tuple[int, int]]:
    weekday = index_of(word, WEEKDAYS)
    if weekday is None:
        raise Refusal(f"{quoted(word)} isn't a day of the week. {_EXAMPLES}")
    if not places or not all(place == LAST or 1 <= place <= 4 for place in places):
        day = WEEKDAYS[weekday].title()
        raise Refusal(f"Say which {day}: the first, second, third, fourth or last of the month. {_EXAMPLES}")
    return {(place, weekday) for place in places}


def _ordinal_suffix(date: int) -> str:
    return "th" if date in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(date % 10, "th")
