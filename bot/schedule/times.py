"""When a table's turns fall."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Literal
from zoneinfo import ZoneInfo

from discord.utils import utcnow

from rules.model import Value

Mode = Literal["remind", "auto"]
MINUTE, HOUR, DAY = 60, 3600, 86400


def now() -> int:
    """Unix time, as every moment in this package is."""
    return int(utcnow().timestamp())


class Rhythm(Value, frozen=True):
    """A cycle of days on a wall clock, so that 19:00 stays 19:00 when the clocks change."""

    zone: str
    at: time
    first_day: date
    cycle: int  # in days
    days: tuple[int, ...] = (0,)  # which days of the cycle have a turn

    def times_after(self, moment: int) -> Iterator[int]:
        """A time that the clocks skip comes that much later, and one that they repeat comes the first time."""
        zone = ZoneInfo(self.zone)
        yesterday = datetime.fromtimestamp(moment, zone).date() - timedelta(1)
        for offset in count(max(0, (yesterday - self.first_day).days)):
            if offset % self.cycle in self.days:
                due = int(datetime.combine(self.first_day + timedelta(offset), self.at, zone).timestamp())
                if due > moment:
                    yield due

    @property
    def notice(self) -> int:
        """How long before a deadline its nudge comes: a quarter of a usual turn, and at most a day."""
        return min(DAY, DAY * self.cycle // len(self.days) // 4)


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
    """What has come of running the schedule."""

    due_turn: int | None = None  # the turn that any leader may start
    halt: Halt | None = None
    failed_posts: int = 0  # in a row
    trouble: str = ""  # to tell the GM at their next command; already escaped
