"""When a table's turns fall."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import count, islice, pairwise
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil.rrule import MONTHLY, rrule, rruleset, weekday
from discord.utils import utcnow

from rules.base.structs import Value

Mode = Literal["remind", "auto"]
MINUTE, HOUR, DAY = 60, 3600, 86400
LAST = -1  # as a place in the month
_SHORTEST_MONTH = 28
_TURNS_COMPARED = 40


def now() -> int:
    """Unix time. Every `moment` in this package is one."""
    return int(utcnow().timestamp())


class Monthly(Value, frozen=True):
    every: int = 1  # months
    weekdays: tuple[tuple[int, int], ...] = ()  # each with its place in the month first: (1, 4) is the first Friday
    dates: tuple[int, ...] = ()  # in a month that is too short, a date falls on its last day

    def days_from(self, first_day: date) -> Iterator[date]:
        months, days = partial(rrule, MONTHLY, datetime.combine(first_day, time()), self.every), rruleset()
        for place, day in self.weekdays:
            days.rrule(months(byweekday=weekday(day, place)))
        for day in self.dates:
            days.rrule(months(bymonthday=range(_SHORTEST_MONTH, day + 1) or day, bysetpos=LAST))
        return (day.date() for day in days)


class Rhythm(Value, frozen=True):
    """A cycle of days, or some in each month, on a wall clock: 19:00 stays 19:00 when the clocks change."""

    zone: str
    at: time
    first_day: date
    cycle: int = 1  # in days
    days: tuple[int, ...] = (0,)  # which days of the cycle have a turn
    monthly: Monthly | None = None  # in place of a cycle

    def times_after(self, moment: int) -> Iterator[int]:
        """A time skipped by daylight saving falls after the jump. A repeated time falls on its first occurrence."""
        zone = ZoneInfo(self.zone)
        yesterday = datetime.fromtimestamp(moment, zone).date() - timedelta(1)
        times = (int(datetime.combine(day, self.at, zone).timestamp()) for day in self._days_from(yesterday))
        return (due for due in times if due > moment)

    @property
    def notice(self) -> int:
        """How long before a deadline its nudge comes: a quarter of the shortest turn, and at most a day."""
        days = islice(self._days_from(self.first_day), _TURNS_COMPARED)
        return min(DAY, min((later - earlier).days for earlier, later in pairwise(days)) * DAY // 4)

    def _days_from(self, start: date) -> Iterator[date]:
        if self.monthly:
            return (day for day in self.monthly.days_from(self.first_day) if day >= start)
        offsets = count(max(0, (start - self.first_day).days))
        return (self.first_day + timedelta(offset) for offset in offsets if offset % self.cycle in self.days)


class Schedule(Value, frozen=True):
    rhythm: Rhythm
    mode: Mode
    since: int  # when it was set or last resumed
    channel_id: int  # where it was set, for a table with no channel of its own
    set_by: int | None = None  # pinged as the GM, at a table with no GM role


class Halt(Value, frozen=True):
    """The schedule has paused itself. It goes on when the GM resumes it, or once a later turn is started by hand."""

    turn: int
    reason: str


class Clock(Value, frozen=True):
    """The state of a running schedule."""

    due_turn: int | None = None  # the turn that any leader may start
    halt: Halt | None = None
    failed_posts: int = 0  # in a row
    trouble: str = ""  # to tell the GM at their next command; already escaped
