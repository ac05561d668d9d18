import asyncio
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.schedule import scheduler
from bot.store import timers
from cogs.timer_posts import MOST_FAILED_POSTS
from tests.support.calendar import (
    DAY,
    FRIDAY,
    HOUR,
    WEEK,
    down_until,
    fail_posts,
    pinged,
    saying,
    schedule,
    skip_to,
    wait_until,
)
from tests.support.discord_table import text_of


def warnings_of(result):
    return [followup.content for followup in result.followups if followup.ephemeral]


def posts_tried(table):
    path = f"/channels/{table.channel.id}/messages"
    return sum((request.method, request.path) == ("POST", path) for request in table.env.http_requests)


async def test_reports_wait_out_a_server_error_and_keep_their_order(table):
    await table.found()
    await schedule(table, "auto")
    fail_posts(table, 503, times=2)

    posted = await wait_until(table, FRIDAY + HOUR)

    titles = [message.embeds[0].title for message in posted[:2]]
    assert titles == ["Turn 1 of Greenmarch ends", "Turn 2 of Greenmarch begins"]
    assert (await table.kingdom()).turn.number == 2


async def test_the_leaders_are_still_pinged_when_only_the_board_fails(table):
    await table.found(players=True, start=False)
    await schedule(table, "auto")
    table.bot.remove_listener(table.bot.get_cog("Board").on_played)

    posted = await wait_until(table, FRIDAY + HOUR)

    assert [pinged(message) for message in posted] == [set(), {table.ruler.id, table.warden.id}]
    assert (await table.saved()).settings.board == (table.channel.id, posted[1].id)


async def test_a_server_error_that_never_ends_is_given_up_and_reported(table):
    await table.found(start=False)
    await schedule(table)
    before = posts_tried(table)
    fail_posts(table, 500, times=None)

    await wait_until(table, FRIDAY + 3 * DAY)

    assert posts_tried(table) - before == 1 + len(scheduler.RETRY_DELAYS)
    assert "Discord didn't take it" in warnings_of(await table.run("forecast"))[0]


async def test_a_forbidden_channel_is_reported_once_and_only_to_the_gm(table):
    await table.found(players=True, start=False)
    await schedule(table)
    fail_posts(table, 403)

    assert await wait_until(table, FRIDAY + DAY) == []

    assert warnings_of(await table.run("forecast", table.ruler)) == []
    assert "isn't allowed to post" in warnings_of(await table.run("forecast"))[0]
    assert warnings_of(await table.run("forecast")) == []
    assert saying("is due", await wait_until(table, FRIDAY + WEEK + HOUR))


async def test_a_deleted_channel_is_not_tried_for_ever_and_a_new_one_takes_over(table):
    await table.found(start=False)
    await schedule(table, when="daily 19:00")
    before = posts_tried(table)
    table.env.backend.delete_channel(table.channel.id)

    await table.env.advance_time((10 * DAY).total_seconds())

    assert posts_tried(table) - before == MOST_FAILED_POSTS
    table.channel = table.guild.create_text_channel("new-kingdom")
    (warning,) = warnings_of(await table.run("forecast"))
    assert "that channel is gone" in warning
    assert "The schedule is paused" in warning
    await schedule(table, when="daily 19:00")
    assert saying("is due", await wait_until(table, table.env.now() + DAY))


@pytest.mark.parametrize(
    ("mode", "writes"), [*(("remind", writes) for writes in range(5)), *(("auto", writes) for writes in range(8))]
)
async def test_a_crash_at_any_write_neither_loses_the_message_nor_starts_two_turns(table, monkeypatch, mode, writes):
    await table.found()
    await schedule(table, mode)
    await wait_until(table, FRIDAY - HOUR)
    old, left, loop = table.bot, iter(range(writes, -100, -1)), asyncio.get_running_loop()

    def dying(write):
        def write_or_die(*arguments):
            if table.bot is old and next(left) <= 0:
                loop.call_soon_threadsafe(old.scheduler._task.cancel)
                raise asyncio.CancelledError
            return write(*arguments)

        return write_or_die

    monkeypatch.setattr(timers, "add", dying(timers.add))
    monkeypatch.setattr(timers, "finish", dying(timers.finish))
    await wait_until(table, FRIDAY + HOUR)
    assert old.scheduler._task.cancelled()
    await down_until(table, FRIDAY + 2 * HOUR)

    words = "Turn 2 of Greenmarch begins" if mode == "auto" else "Turn 2 of Greenmarch is due"
    sent = [request.json for request in table.env.http_requests if request.method == "POST"]
    nonces = {body["nonce"] for body in sent if words in str(body).replace("**", "") and body["enforce_nonce"]}
    assert len(nonces) == 1, "Discord shows one message for each nonce"
    assert (await table.kingdom()).turn.number == (2 if mode == "auto" else 1)
    assert saying("nobody acted" if mode == "auto" else "is due", await wait_until(table, FRIDAY + WEEK + HOUR))


async def test_a_year_of_weekly_turns_through_restarts_faults_and_both_clock_changes(table, monkeypatch):
    monkeypatch.setattr(scheduler, "LONGEST_SLEEP", WEEK.total_seconds())
    table.dice(d20=1)
    await table.found(players=True, start=False)
    await schedule(table, "auto", timezone="Europe/Berlin")
    fridays = [datetime(2026, 1, 2, 19, tzinfo=ZoneInfo("Europe/Berlin")) + weeks * WEEK for weeks in range(52)]
    faults = {5: 403, 13: 500, 21: 404, 30: 502, 44: 503}
    warned = []

    for turn, friday in enumerate((friday.astimezone(UTC) for friday in fridays), 1):
        await skip_to(table, friday - HOUR / 60)
        assert (await table.kingdom()).turn.number == turn - 1
        if turn % 7 == 0:
            await table.restart()
        if turn in faults:
            fail_posts(table, faults[turn], times=2)
        await skip_to(table, friday + HOUR / 60)
        assert (await table.kingdom()).turn.number == turn
        await skip_to(table, friday + HOUR)
        await table.run("turn done", table.ruler)
        for stat, value in (("food", 4), ("unrest", 0)):
            warned += [turn for _ in warnings_of(await table.run("gm set", stat=stat, value=value))]

    messages = table.public_messages()
    begun = [text_of(message).split("\n")[0] for message in saying("Greenmarch begins", messages)]
    assert begun == [f"Turn {turn} of Greenmarch begins" for turn in range(1, 53) if turn not in (5, 21)]
    assert len(saying("Still to do", messages)) == 51
    assert warned == [5, 21]
    assert {friday.astimezone(UTC).hour for friday in fridays} == {17, 18}
