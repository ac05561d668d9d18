import pytest
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.chronicle.chapters import chapters
from rules.derived.dates import date_of
from rules.embeds.board import board_embed
from rules.files.campaign_export import summary
from rules.files.campaign_validation import mistakes_in
from rules.gm.calendar import MeetDeadline, RemoveDeadline, SetCalendar, SetDeadline, read_calendar, read_deadline
from rules.gm.typed_dates import read_turn
from tests.support.events import text_in
from tests.support.kingdoms import a_kingdom

SEASONS = "Thaw, High Sun, Winter, Deep Winter"


def set_date(game, start, months=""):
    game.play(SetCalendar(read_calendar(game.realm, start, months)))
    return game


def set_deadline(game, what, turn=""):
    game.play(SetDeadline(read_deadline(game.realm, what, turn)))
    return game


def deadlines_on_the_board(game):
    return "".join(field.value for field in board_embed(game.realm, [], {}).fields if field.name == "Deadlines")


@pytest.mark.parametrize(
    "typed",
    [
        *("March 1204", "mar 1204", "Mar. 1204", "marhc 1204", "1204 March", "March, 1,204", "march1204", "3/1204"),
        *("1204-03", "1204-03-15", "15 March 1204", "March 15th, 1204", "the 3rd of March in the year 1204"),
    ],
)
def test_a_date_is_read_as_people_type_it(typed):
    assert summary(set_date(a_kingdom(turn=7), typed).realm)["date"] == "March 1204"


@pytest.mark.parametrize(
    ("start", "months", "dates"),
    [
        ("November 1204", "", ["October 1204", "November 1204", "December 1204", "January 1205"]),
        ("deep winter 12 AR", SEASONS, ["Winter 12 AR", "Deep Winter 12 AR", "Thaw 13 AR", "High Sun 13 AR"]),
        ("Year 9, high", SEASONS, ["Thaw 9", "High Sun 9", "Winter 9", "Deep Winter 9"]),
        ("Moon 2 40", "Moon 1, Moon 2", ["Moon 1 40", "Moon 2 40", "Moon 1 41", "Moon 2 41"]),
    ],
)
def test_each_turn_is_a_month_before_and_after_the_one_that_was_dated(start, months, dates):
    game = set_date(a_kingdom(turn=5), start, months)
    assert [date_of(game.realm, turn) for turn in range(4, 8)] == dates
    assert mistakes_in(game.campaign) == []


def test_a_date_given_before_the_first_turn_is_the_first_turns():
    realm = set_date(a_kingdom(turn=0), "March 1204").realm
    assert [date_of(realm, turn) for turn in range(3)] == ["March 1204", "March 1204", "April 1204"]


def test_a_correction_keeps_the_months_and_the_year_and_a_dash_drops_the_calendar():
    game = set_date(set_date(a_kingdom(), "Thaw 12 AR", SEASONS), "winter")
    assert summary(game.realm)["date"] == "Winter 12 AR"
    assert summary(set_date(game, "May 3", "-").realm)["date"] == "May 3"
    assert summary(set_date(game, "-").realm)["date"] is None


@pytest.mark.parametrize(
    ("start", "months", "cause"),
    [
        ("March", "", "no year"),
        ("Frostfall 1204", "", "doesn't name one of the months"),
        ("March 1204", SEASONS, "Thaw, High Sun, Winter or Deep Winter"),
        ("13/1204", "", "no month 13"),
        ("March 44 BC", "", "upward"),
        ("Thaw 1", "Thaw Sun Frost", "with commas between"),
        ("Thaw 1", "Thaw, thaw", "twice"),
    ],
)
def test_a_bad_calendar_is_refused(start, months, cause):
    with pytest.raises(Refusal, match=cause):
        set_date(a_kingdom(), start, months)


@pytest.mark.parametrize(
    ("typed", "turn"),
    [("12", 12), ("Turn 12", 12), ("next turn", 6), ("in 3 months", 8), ("+2", 7), ("May 1205", 19), ("feb", 16)],
)
def test_a_turn_is_a_number_a_distance_or_a_date(typed, turn):
    assert read_turn(set_date(a_kingdom(turn=5), "March 1204").realm, typed) == turn


def test_the_date_is_on_the_board_the_turns_start_and_the_chronicle():
    game = set_date(a_kingdom(), "March 1204")
    assert game.next_turn().report.title == "Turn 2 of Greenmarch begins · April 1204"
    assert board_embed(game.realm, [], {}).title == "Greenmarch · Turn 2 · April 1204"
    assert [chapter.title for chapter in chapters(game.realm)] == ["Turn 1 · March 1204", "Turn 2 · April 1204"]


def test_a_deadline_counts_down_reminds_when_due_and_stays_until_it_is_met():
    game = set_deadline(a_kingdom(), "the bridge by the mill by turn 3")
    assert deadlines_on_the_board(game) == "The bridge by the mill, by turn 3: due in 2 turns"
    assert "bridge" not in text_in(game.next_turn())
    assert "⏰ The bridge by the mill, by turn 3: due this turn" in text_in(game.next_turn())
    game.next_turn()
    assert deadlines_on_the_board(game).endswith("overdue")
    game.play(MeetDeadline("bridge"))
    assert deadlines_on_the_board(game) == ""
    assert "Met late: The bridge by the mill" in chapters(game.realm)[-1].news


def test_a_deadline_moves_and_is_removed_without_a_trace():
    game = set_deadline(set_deadline(set_date(a_kingdom(), "March 1204"), "The bridge", "4"), "the bridge by August")
    assert deadlines_on_the_board(game) == "The bridge, by turn 6 (August 1204): due in 5 turns"
    game.play(RemoveDeadline("bridge"))
    assert (game.kingdom.events.deadlines, game.kingdom.turn.events) == ([], {})


@pytest.mark.parametrize(("what", "cause"), [("The bridge", "needs a turn"), ("The bridge by 2", "is past")])
def test_a_bad_deadline_is_refused(what, cause):
    with pytest.raises(Refusal, match=cause):
        set_deadline(a_kingdom(turn=3), what)


def test_an_imported_calendar_must_have_its_month():
    game = set_date(a_kingdom(), "March 1204")
    game.campaign.calendar = replace(game.campaign.calendar, months=())
    assert "months is 0" in mistakes_in(game.campaign)[0]


@pytest.mark.parametrize(
    "what",
    [
        "the bridge by the end of turn 4",
        "the bridge in 3 turns",
        "The bridge, within 3 months.",
        "the bridge by end of June",
    ],
)
def test_a_deadline_is_read_as_a_gm_would_say_it(what):
    game = set_deadline(set_date(a_kingdom(), "March 1204"), what)
    assert deadlines_on_the_board(game) == "The bridge, by turn 4 (June 1204): due in 3 turns"


def test_a_deadline_moves_with_or_without_its_article():
    game = set_deadline(set_deadline(a_kingdom(), "the bridge by turn 2"), "bridge", "3")
    assert deadlines_on_the_board(game) == "Bridge, by turn 3: due in 2 turns"


def test_with_a_calendar_an_unread_turn_is_told_both_ways_to_write_one():
    with pytest.raises(Refusal, match=r"Write a date as January 1204.*12 or in 3 turns"):
        set_deadline(set_date(a_kingdom(), "March 1204"), "stand by the king")
