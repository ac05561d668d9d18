"""The GM sets the calendar and deadlines.

These actions hold turns by number, worked out beforehand, so that they mean the same when a rewind replays them.
"""

import re

from rules.base.limits import MAX_DEADLINES, MAX_MONTHS
from rules.base.name_matching import clean_name, folded, match, means_nothing, split_list
from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import capitalised, listed, quoted
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.dates import date_of, deadline_text, month_and_year, turn_text
from rules.gm.typed_dates import read_date, read_turn
from rules.model.calendar import MAX_DEADLINE_TEXT, OUR_MONTHS, Calendar, Deadline
from rules.model.report import Placement

_BY = re.compile(r"(?P<what>.+?),?\s+by\s+(?!.*\sby\s)(?P<when>.+)", re.I)
_WITHIN = re.compile(r"(?P<what>.+?),?\s+(?:with)?(?P<when>in \d+ (?:turn|month)s?)", re.I)
_ARTICLE = re.compile(r"^(?:the|an?)\s+", re.I)


class SetCalendar(Action, frozen=True, stored_as="SetCalendar"):
    calendar: Calendar | None

    def apply(self, game: Game) -> None:
        if game.campaign.calendar == self.calendar:
            raise NothingChanges("The calendar is like that already." if self.calendar else "There is no calendar.")
        game.campaign.calendar, turn = self.calendar, max(1, game.turn)
        game.report.title = "The calendar"
        if not self.calendar:
            game.note("Turns no longer have dates")
            return
        game.note(
            f"Turn {turn} is {date_of(game, turn)}", f"each turn is a month, so {date_of(game, turn + 1)} is next"
        )
        if self.calendar.months != OUR_MONTHS:
            game.note("The months", listed(self.calendar.months, most=MAX_MONTHS))


def read_calendar(realm: Realm, start: str, months: str = "") -> Calendar | None:
    """`start` is this turn's date. The months stay as they are unless given, and so does the year."""
    if means_nothing(start):
        return None
    old, turn = realm.campaign.calendar, max(1, realm.turn)
    names = _read_months(months) if months else old.months if old else OUR_MONTHS
    month, year, era = read_date(start, names)
    if year is not None:
        return Calendar(turn, month, year, era, names)
    if not old:
        raise Refusal(f"That date has no year. Write it as {names[month]} 1204.")
    return Calendar(turn, month, month_and_year(old, turn)[1], era or old.era, names)


def _read_months(typed: str) -> tuple[str, ...]:
    if means_nothing(typed):
        return OUR_MONTHS
    parts = split_list(typed)
    if not 2 <= len(parts) <= MAX_MONTHS:
        raise Refusal(f"A year has 2 to {MAX_MONTHS} months. List them in order, with commas between.")
    names = tuple(clean_name(part, "month's name") for part in parts)
    keys = [folded(name) for name in names]
    if twice := [name for name in names if keys.count(folded(name)) > 1]:
        raise Refusal(f"{quoted(twice[0])} is in the list twice. Give each month a name of its own.")
    return names


class SetDeadline(Action, frozen=True, stored_as="SetDeadline"):
    """Adds it, or moves the one with the same words."""

    deadline: Deadline

    def apply(self, game: Game) -> None:
        events = game.kingdom.events
        if self.deadline in events.deadlines:
            raise NothingChanges("That deadline is on the board already.")
        others = [one for one in events.deadlines if _gist(one) != _gist(self.deadline)]
        if len(others) >= MAX_DEADLINES:
            raise Refusal(f"{MAX_DEADLINES} deadlines are set, which is the most. Mark one as met, or remove it.")
        game.report.title = "A deadline moves" if len(others) < len(events.deadlines) else "A deadline"
        events.deadlines = [*others, self.deadline]
        game.note(deadline_text(game, self.deadline, game.turn))


class MeetDeadline(Action, frozen=True, stored_as="MeetDeadline"):
    what: str

    def apply(self, game: Game) -> None:
        deadline = _take_off_the_board(game, self.what)
        met = "Met late" if game.turn > deadline.turn else "Met in time"
        game.report.title, game.report.placement = "A deadline is met", Placement.NEWS
        game.note(deadline.what, f"{met.lower()}, as it was set for {turn_text(game, deadline.turn)}")
        game.kingdom.turn.events[f"deadline {folded(deadline.what)}"] = f"{met}: {deadline.what}"


class RemoveDeadline(Action, frozen=True, stored_as="RemoveDeadline"):
    what: str

    def apply(self, game: Game) -> None:
        game.report.title = "A deadline is removed"
        game.note(_take_off_the_board(game, self.what).what, "the GM's ruling")


def read_deadline(realm: Realm, what: str, turn: str = "") -> Deadline:
    """With no `turn`, `what` holds both: `the bridge by turn 12`."""
    if not turn:
        whole = clean_name(what, "deadline", 2 * MAX_DEADLINE_TEXT).rstrip(".!")
        if not (parts := _WITHIN.fullmatch(whole) or _BY.fullmatch(whole)):
            raise Refusal("A deadline needs a turn. Give that option, or write it as: the bridge by turn 12.")
        what, turn = parts["what"], parts["when"]
    due, earliest = read_turn(realm, turn), max(1, realm.turn)
    if due < earliest:
        raise Refusal(f"That turn is past. Give {turn_text(realm, earliest)} or a later one.")
    return Deadline(capitalised(clean_name(what, "deadline", MAX_DEADLINE_TEXT)), due)


def _gist(deadline: Deadline) -> str:
    return folded(_ARTICLE.sub("", deadline.what))


def _take_off_the_board(game: Game, typed: str) -> Deadline:
    deadlines = game.kingdom.events.deadlines
    if not deadlines:
        raise NothingChanges("No deadline is set. `/gm table deadline` with a turn sets one.")
    return deadlines.pop(match(typed, {at: one.what for at, one in enumerate(deadlines)}, "deadline"))
