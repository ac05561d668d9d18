"""Each turn's date, and the deadlines that the GM has set."""

from operator import attrgetter

from rules.base.wording import counted
from rules.core.realm import Realm
from rules.model.calendar import Calendar, Deadline


def month_and_year(calendar: Calendar, turn: int) -> tuple[int, int]:
    """The founding, which is turn 0, shares the first turn's month."""
    years, month = divmod(calendar.month + max(1, turn) - calendar.turn, len(calendar.months))
    return month, calendar.year + years


def date_of(realm: Realm, turn: int) -> str:
    """`March 1204`. Empty if the table keeps no calendar."""
    if not (calendar := realm.campaign.calendar):
        return ""
    month, year = month_and_year(calendar, turn)
    return f"{calendar.months[month]} {year} {calendar.era}".rstrip()


def dated(realm: Realm, title: str, turn: int) -> str:
    """`Turn 3 · March 1204`, or the title alone."""
    return f"{title} · {date}" if (date := date_of(realm, turn)) else title


def turn_text(realm: Realm, turn: int) -> str:
    """`turn 3 (March 1204)`, for the middle of a sentence."""
    return f"turn {turn} ({date})" if (date := date_of(realm, turn)) else f"turn {turn}"


def deadlines_by(realm: Realm, turn: int | None = None) -> list[Deadline]:
    """Those that are due in that turn or overdue by then, or else all. The earliest is first."""
    found = (one for one in realm.kingdom.events.deadlines if turn is None or one.turn <= turn)
    return sorted(found, key=attrgetter("turn"))


def deadline_text(realm: Realm, deadline: Deadline, turn: int) -> str:
    """`The bridge, by turn 12: due in 3 turns`, as it stands in that turn."""
    left = deadline.turn - turn
    state = f"due in {counted(left, 'turn')}" if left > 0 else "overdue" if left else "due this turn"
    return f"{deadline.what}, by {turn_text(realm, deadline.turn)}: {state}"
