from datetime import timedelta

import pytest
from msgspec.structs import replace

from rules.model.turn import Phase
from tests.support.calendar import (
    DAY,
    FRIDAY,
    HOUR,
    WEEK,
    configure,
    down_until,
    pinged,
    saying,
    schedule,
    wait_until,
)
from tests.support.discord_table import is_refusal, labels_of, text_of


async def turn_of(table):
    return (await table.kingdom()).turn.number


async def test_setting_a_schedule_answers_with_the_next_three_times(table):
    await table.found()
    answer = await schedule(table, when="fri 8pm", timezone="berlin")

    assert answer.ephemeral
    assert "Every Friday at 20:00, Europe/Berlin time" in text_of(answer)
    assert all(f"<t:{(FRIDAY + weeks * WEEK).timestamp():.0f}:F>" in text_of(answer) for weeks in range(3))
    assert "Europe/Berlin" in text_of(await table.run("gm schedule", when="daily 9am"))
    assert (await table.suggest("gm schedule", "timezone", "toky"))[0]["name"] == "Asia/Tokyo · now 09:00"


async def test_a_refused_schedule_sets_nothing(table):
    await table.found(players=True)

    assert "Only the GM" in await table.refusal("gm schedule", table.ruler, when="fri 7pm", timezone="UTC")
    assert "timezone option" in await table.refusal("gm schedule", when="fri 7pm")
    assert "no time zone called" in await table.refusal("gm schedule", when="fri 7pm", timezone="Mordor")
    assert "time of day" in await table.refusal("gm schedule", when="soon", timezone="UTC")
    assert await wait_until(table, FRIDAY + HOUR) == []


async def test_a_reminder_changes_nothing_but_lets_a_leader_start_that_one_turn(table):
    await table.found(players=True, start=False)
    await schedule(table)
    before = (await table.saved()).document
    assert await wait_until(table, FRIDAY - timedelta(seconds=1)) == []
    assert "Only the GM can start" in await table.refusal("turn start", table.ruler)

    (reminder,) = await wait_until(table, FRIDAY + HOUR)

    assert pinged(reminder) == {table.ruler.id, table.warden.id}
    assert "Forecast for turn 1" in text_of(reminder)
    assert (await table.saved()).document == before
    await table.restart()
    assert is_refusal(await table.click(reminder, "Start turn 1", table.stranger))
    second = await table.slow_click(reminder, "Start turn 1", table.warden)
    assert not is_refusal(await table.click(reminder, "Start turn 1", table.ruler))
    assert is_refusal(await second())
    assert await turn_of(table) == 1
    assert not (await table.saved()).turn_due


async def test_a_reminder_says_when_the_last_turn_is_still_open_and_pings_the_gm_too(table):
    await table.found(players=True)
    await schedule(table)

    (reminder,) = saying("is due", await wait_until(table, FRIDAY + HOUR))

    assert "Turn 1 is still open" in text_of(reminder)
    assert table.gm.id in pinged(reminder)


async def test_auto_closes_the_turn_starts_the_next_and_pings_the_leaders_once(table):
    await table.found(players=True)
    await schedule(table, "auto")
    await wait_until(table, FRIDAY - HOUR)

    posted = await wait_until(table, FRIDAY + HOUR)

    assert [message.embeds[0].title for message in posted[:2]] == [
        "Turn 1 of Greenmarch ends",
        "Turn 2 of Greenmarch begins",
    ]
    assert labels_of(posted[0]) == ["Next"]
    assert [pinged(message) for message in posted if pinged(message)] == [{table.ruler.id, table.warden.id}]
    assert (await table.kingdom()).turn.phase is Phase.ACTIVITIES


async def test_auto_pauses_after_a_turn_in_which_nobody_acted_until_the_gm_resumes_it(table):
    await table.found(players=True, start=False)
    await schedule(table, "auto")

    (paused,) = saying("nobody acted in turn 1", await wait_until(table, FRIDAY + 3 * WEEK + HOUR))

    assert pinged(paused) == {table.gm.id}
    assert await turn_of(table) == 1
    assert is_refusal(await table.click(paused, "resume", table.ruler))
    assert "Every Friday" in text_of(await table.click(paused, "resume"))
    assert is_refusal(await table.click(paused, "resume"))
    await wait_until(table, FRIDAY + 4 * WEEK + HOUR)
    assert await turn_of(table) == 2


@pytest.mark.parametrize(("command", "options"), [("gm undo", {}), ("gm rewind", {"turn": 1})])
async def test_a_schedule_that_a_start_by_hand_resumed_runs_on_when_that_start_is_taken_back(table, command, options):
    await table.found(start=False)
    await schedule(table, "auto")
    await wait_until(table, FRIDAY + WEEK + HOUR)
    await table.next_turn()
    await table.run(command, **options)
    await table.restart()

    await wait_until(table, FRIDAY + 2 * WEEK + HOUR)
    assert await turn_of(table) == 2


async def test_a_turn_that_was_due_once_is_not_due_again_after_a_rewind(table):
    await table.found(players=True, start=False)
    await schedule(table)
    await wait_until(table, FRIDAY + HOUR)
    await table.run("turn start", table.ruler)
    await table.run("gm rewind", turn=0)
    assert "Only the GM can start" in await table.refusal("turn start", table.ruler)


async def test_starting_a_turn_by_hand_resumes_a_paused_schedule(table):
    await table.found(start=False)
    await schedule(table, "auto")
    await wait_until(table, FRIDAY + WEEK + HOUR)
    await table.run("turn end")
    await table.run("turn start")

    await wait_until(table, FRIDAY + 2 * WEEK + HOUR)

    assert await turn_of(table) == 3


async def test_auto_never_ends_a_turn_that_would_destroy_the_kingdom(table):
    await table.found()
    await schedule(table, "auto")
    lost = await table.run("gm lose", hexes="4.4")
    await table.click(lost, labels_of(lost)[0])

    assert saying("would destroy the kingdom", await wait_until(table, FRIDAY + WEEK + HOUR))
    assert not (await table.kingdom()).destroyed


async def test_a_turn_begun_a_little_early_by_hand_is_not_closed_at_once(table):
    await table.found(start=False)
    await schedule(table, "auto")
    await wait_until(table, FRIDAY - HOUR)
    await table.run("turn start")

    assert await wait_until(table, FRIDAY + HOUR) == []
    await wait_until(table, FRIDAY + WEEK + HOUR)
    assert await turn_of(table) == 2


async def test_one_nudge_goes_only_to_those_with_something_left(table):
    await table.found(players=True)
    await schedule(table, "auto")
    await table.run("turn done", table.ruler)
    assert await wait_until(table, FRIDAY - DAY - HOUR) == []

    (nudge,) = await wait_until(table, FRIDAY - HOUR)

    assert pinged(nudge) == {table.warden.id}
    assert "(Warden): 2 Leadership activities\nShared: 3 Region activities and Civic" in text_of(nudge)


async def test_a_leader_with_only_shared_activities_left_is_nudged_too(table):
    await table.found(players=True)
    await schedule(table, "auto")
    await table.run("gm edit allowance", step="leadership", by=-2)

    (nudge,) = await wait_until(table, FRIDAY - HOUR)

    assert pinged(nudge) == {table.ruler.id, table.warden.id}
    assert "Leadership" not in text_of(nudge)


async def test_when_all_are_done_the_gm_is_told_and_nobody_is_nudged(table):
    await table.found(players=True)
    await schedule(table)
    await table.run("turn done", table.ruler)
    assert not saying("Every leader of", table.public_messages())
    await table.run("turn done", table.warden)

    assert await wait_until(table, FRIDAY - HOUR) == []
    (told,) = saying("Every leader of", table.public_messages())
    assert pinged(told) == {table.gm.id}


async def test_after_weeks_of_downtime_one_reminder_catches_up(table):
    await table.found(players=True, start=False)
    await schedule(table)

    assert len(await down_until(table, FRIDAY + 3 * WEEK + DAY)) == 1
    assert await wait_until(table, FRIDAY + 4 * WEEK - HOUR) == []
    assert len(await wait_until(table, FRIDAY + 4 * WEEK + HOUR)) == 1


async def test_after_weeks_of_downtime_auto_plays_one_turn_and_sends_no_late_nudge(table):
    await table.found(players=True)
    await schedule(table, "auto")

    assert not saying("Still to do", await down_until(table, FRIDAY + 3 * WEEK + DAY))
    assert await turn_of(table) == 2


async def test_a_paused_table_gets_nothing_and_no_catch_up_either(table):
    await table.found(players=True)
    await schedule(table, "auto")
    await configure(table, lambda saved: replace(saved.settings, paused=True))
    assert await wait_until(table, FRIDAY + DAY) == []

    await configure(table, lambda saved: replace(saved.settings, paused=False))

    await wait_until(table, FRIDAY + WEEK - HOUR)
    assert await turn_of(table) == 1
    await wait_until(table, FRIDAY + WEEK + HOUR)
    assert await turn_of(table) == 2


async def test_a_schedule_that_is_turned_off_says_no_more(table):
    await table.found(players=True)
    await schedule(table)
    await table.run("gm schedule", when="off")

    assert await wait_until(table, FRIDAY + HOUR) == []


async def test_reminders_give_the_date_and_any_deadline_that_is_due(table):
    await table.found(players=True)
    await table.run("gm table calendar", start="March 1204")
    await table.run("gm table deadline", what="The bridge", turn="April")
    await schedule(table)

    (reminder,) = saying("is due", await wait_until(table, FRIDAY + HOUR))

    assert "Turn 2 of Greenmarch (April 1204) is due" in text_of(reminder)
    assert "The bridge, by turn 2 (April 1204): due this turn" in text_of(reminder)
