"""Time zones, by their name, their city, their country, what people call them, or the time on their clocks."""

import re
from datetime import datetime, timedelta
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from bot.schedule.clock_times import CLOCK_TIME, read_clock_time
from bot.schedule.recurrence import DAY
from bot.schedule.zone_names import COMMON, zone_names
from rules.base.name_matching import SEPARATOR, Name, Names, folded, suggests
from rules.base.refusal import Refusal
from rules.base.wording import listed, quoted

_BY_CLOCK = "In the timezone option, type the time on your clock, such as 19:30, and pick from the list."
_FILLER = re.compile(r"\b(?:standard|daylight|savings?|summer|time|timezone|zone)\b", re.IGNORECASE)
_LONGEST_NAME = 5  # in words
_MINUTES_OUT = 7  # how wrong a clock may be. Zones are at least 15 minutes apart


def read_zone(typed: str, moment: int) -> str:
    """Near misses are refused: most cities have no zone of their own, so one is likelier another city than a typo."""
    name = typed.partition(SEPARATOR)[0]
    if found := _showing_time(name, moment) or _named(name) or _named(name.rpartition("/")[2]):
        return _only(name, found, moment)
    close = _distinct_clocks(_names().meant(name), moment)
    swapped = [
        zone for zone in close if any(sorted(folded(it)) == sorted(folded(name)) for it in _labels()[zone].others)
    ]
    if len(swapped) == 1:  # only its letters are out of order
        return swapped[0]
    guess = f" Did you mean {listed(close, 'or', most=3)}?" if close else ""
    raise Refusal(f"There is no time zone called {quoted(typed)}.{guess} {_BY_CLOCK}")


def split_zone(typed: str, moment: int) -> tuple[str, str]:
    """`Friday 7pm EST` is `Friday 7pm` and New York's zone. With no zone in it, the second is ""."""
    words = typed.split()
    for length in range(_LONGEST_NAME, 0, -1):
        for start in range(len(words) - length + 1):
            name = " ".join(words[start : start + length])
            if not re.search(r"\d", name) and (found := _named(name)):
                return " ".join([*words[:start], *words[start + length :]]), _only(name, found, moment)
    return typed, ""


def zones_like(typed: str, moment: int) -> list[str]:
    """Zones that match, best first. If none does, the commonest zones."""
    if found := _showing_time(typed, moment):
        clocks = _distinct_clocks(found, moment)
        return [*clocks, *(zone for zone in found if zone not in clocks)]
    name = _FILLER.sub("", typed.partition(SEPARATOR)[0])
    fits, wanted = suggests(name), folded(name)
    found = [zone for zone, label in _labels().items() if fits(label, "")]
    found.sort(key=lambda zone: not any(folded(it).startswith(wanted) for it in _labels()[zone].others))
    return list(dict.fromkeys([*_named(name), *found])) or list(COMMON)


def clock_text(zone: str, moment: int) -> str:
    return f"now {_clock(zone, moment):%H:%M}"


def keep_same_time(zones: list[str], moment: int) -> bool:
    return len(_distinct_clocks(zones, moment)) == 1


@cache
def _labels() -> dict[str, Name]:
    return {zone: Name(zone, *others) for zone, others in zone_names().items()}


@cache
def _names() -> Names[str]:
    return Names(_labels().items(), "time zone")


@lru_cache(maxsize=1024)  # more than there are zones. `ZoneInfo` itself keeps only eight, and reads the rest again
def _zone_info(zone: str) -> ZoneInfo:
    return ZoneInfo(zone)


def _clock(zone: str, moment: int) -> datetime:
    return datetime.fromtimestamp(moment, _zone_info(zone))


def _named(name: str) -> list[str]:
    return _names().spelt(_FILLER.sub("", name))


def _showing_time(typed: str, moment: int) -> list[str]:
    """The zones in which it is now the typed time. `7pm` is any time in that hour, and `7:30` is am or pm."""
    if not (found := CLOCK_TIME.fullmatch(typed.strip().lower())):
        return []
    try:
        at = read_clock_time(found)
    except Refusal:
        return []
    either_half = not found[3] and 1 <= at.hour <= 12 and not found[0].startswith("0")
    span = (12 if either_half else 24) * 60
    early, late = (_MINUTES_OUT, _MINUTES_OUT) if found[2] or found[5] else (0, 59)

    def shows_it(zone: str) -> bool:
        clock = _clock(zone, moment)
        return ((clock.hour - at.hour) * 60 + clock.minute - at.minute + early) % span <= early + late

    return list(filter(shows_it, _labels()))


def _only(name: str, zones: list[str], moment: int) -> str:
    first, *others = _distinct_clocks(zones, moment)
    if others:
        choices = listed((f"{zone} ({clock_text(zone, moment)})" for zone in (first, *others)), "or", most=6)
        raise Refusal(f"{quoted(name)} could mean {choices}. Give the one that you mean.")
    return first


def _distinct_clocks(zones: list[str], moment: int) -> list[str]:
    """Drop each zone whose clock matches an earlier zone's throughout the coming year."""
    clocks: dict[tuple[timedelta | None, ...], str] = {}
    for zone in zones:
        weeks = range(moment, moment + 366 * DAY, 7 * DAY)
        clocks.setdefault(tuple(_clock(zone, week).utcoffset() for week in weeks), zone)
    return list(clocks.values())
