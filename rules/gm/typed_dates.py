"""Dates and turns, as a GM types them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.base.limits import MAX_SET_TURN, MAX_YEAR
from rules.base.name_matching import clean_name, match
from rules.base.refusal import Refusal
from rules.base.wording import listed, quoted
from rules.core.realm import Realm
from rules.derived.dates import month_and_year

_LONGEST = 150
_YEAR_FIRST = re.compile(r"(?P<year>\d{3,})[/. -](?P<month>\d\d?)(?:[/.-]\d\d?)?(?P<era>\D*)", re.A)
_MONTH_FIRST = re.compile(r"(?P<month>\d\d?)[/. -](?P<year>\d+)(?P<era>\D*)", re.A)
_THOUSANDS = re.compile(r"(?<=\b\d),(?=\d{3}\b)", re.A)
_DAY = re.compile(r"\b\d\d?(?:st|nd|rd|th)\b", re.A | re.I)
_NUMBER = re.compile(r"\d+", re.A)
_SMALL_WORDS = ("of", "the", "in", "year", "month")
_COUNTED_DOWN = re.compile(r"(?:^|\s)[-−]\d|\bB\.?C\.?E?\b", re.I)
_END_OF = re.compile(r"^(?:the )?end of ", re.I)
_TURN = re.compile(r"(?:turn\s*)?(\d+)", re.A)
_TURNS_AHEAD = re.compile(r"(?:\+|in\s)\s*(\d+)(?:\s+(?:turn|month)s?)?", re.A)
_NAMED_TURNS = {"now": 0, "this turn": 0, "this month": 0, "next": 1, "next turn": 1, "next month": 1}


class Date(NamedTuple):
    month: int  # its place among the months, from 0
    year: int | None
    era: str


def read_date(typed: str, months: Sequence[str]) -> Date:
    """`March 1204`, `15 mar 1204 AR`, `1204-03` or a bare `March`. A day is passed over, since a turn is a month."""
    text = _THOUSANDS.sub("", clean_name(typed, "date", _LONGEST))
    if _COUNTED_DOWN.search(text):
        raise Refusal("The calendar counts its years upward. Give a year of 0 or more, in an era that does so too.")
    if figures := _YEAR_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text):
        if _era(figures["era"]) and (named := _spelt_month(text, months)):  # `15 1204 March` has a day, not a month
            return _with_year(*named)
        if not 1 <= int(figures["month"]) <= len(months):
            raise Refusal(f"The year has {len(months)} months, so there is no month {figures['month']}.")
        return _with_year(int(figures["month"]) - 1, f"{figures['year']} {figures['era']}")
    return _with_year(*_spelt_month(text, months) or _guessed_month(text, months))


def read_turn(realm: Realm, typed: str) -> int:
    """`12`, `turn 12`, `next turn`, `in 3 turns`, or a date. A month with no year is the next of that name."""
    typed = _END_OF.sub("", clean_name(typed, "turn", _LONGEST))
    text = typed.casefold()
    if text in _NAMED_TURNS:
        turn = realm.turn + _NAMED_TURNS[text]
    elif ahead := _TURNS_AHEAD.fullmatch(text):
        turn = realm.turn + int(ahead[1])
    elif number := _TURN.fullmatch(text):
        turn = int(number[1])
    elif calendar := realm.campaign.calendar:
        try:
            date = read_date(typed, calendar.months)
        except Refusal as no_date:
            raise Refusal(f"{no_date} A turn can also be written as 12 or in 3 turns.") from None
        now, length = max(1, realm.turn), len(calendar.months)
        month, year = month_and_year(calendar, now)
        later = date.month - month
        turn = now + (later % length if date.year is None else later + (date.year - year) * length)
    else:
        raise Refusal(
            f"{quoted(typed)} isn't a turn. Write one as 12 or in 3 turns. A date needs `/gm table calendar` first."
        )
    if turn > MAX_SET_TURN:
        raise Refusal(f"That is too far off. Give a turn up to {MAX_SET_TURN:,}.")
    return turn


def _spelt_month(text: str, months: Sequence[str]) -> tuple[int, str] | None:
    """The month that is written out in the text, and the rest. The longest wins: `Deep Winter` over `Winter`."""
    for name in sorted(months, key=len, reverse=True):
        edge = r"\w" if name[-1].isdigit() else r"[^\W\d]"
        if found := re.search(rf"(?<!\w){re.escape(name)}(?!{edge})", text, re.I):
            return months.index(name), f"{text[: found.start()]} {text[found.end() :]}"
    return None


def _guessed_month(text: str, months: Sequence[str]) -> tuple[int, str]:
    text = _DAY.sub(" ", text)
    for words in filter(_era, _NUMBER.split(text)):
        try:
            return match(_era(words), dict(enumerate(months)), "month"), text.replace(words, " ", 1)
        except Refusal:
            continue
    raise Refusal(
        f"{quoted(text)} doesn't name one of the months: {listed(months, 'or', len(months))}. "
        f"Write a date as {months[0]} 1204. For other months, give `/gm table calendar` their list."
    )


def _with_year(month: int, rest: str) -> Date:
    rest = _DAY.sub(" ", rest)
    numbers = [int(number) for number in _NUMBER.findall(rest)]
    if len(numbers) > 2:
        raise Refusal("That date has too many numbers. Give only its month and its year.")
    year = next((number for number in numbers if number > 31), numbers[-1] if numbers else None)
    if year and year > MAX_YEAR:
        raise Refusal(f"The calendar's years run up to {MAX_YEAR:,}. Give one of those.")
    era = _era(_NUMBER.sub(" ", rest))
    return Date(month, year, era and clean_name(era, "era's name"))


def _era(text: str) -> str:
    """The text without the punctuation and the small words at its ends."""
    words = [word for word in text.replace(",", " ").split() if any(map(str.isalpha, word))]
    while words and words[0].casefold() in _SMALL_WORDS:
        words.pop(0)
    while words and words[-1].casefold() in _SMALL_WORDS:
        words.pop()
    return " ".join(words).strip("-/")
