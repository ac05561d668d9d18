from tests.support.calendar import DAY, FRIDAY, HOUR, WEEK, down_until, schedule, wait_until
from tests.support.discord_table import text_of


async def test_a_monthly_schedule_in_its_own_time_zone_outlives_a_restart(table):
    await table.found(players=True, start=False)
    answer = await table.run("gm schedule", when="first Friday of the month 2pm EST", mode="auto")
    assert "Every month on the first Friday at 14:00, America/New York time" in text_of(answer)
    await wait_until(table, FRIDAY + HOUR)
    assert (await table.kingdom()).turn.number == 1
    await table.run("turn done", table.ruler)
    await down_until(table, FRIDAY + 4 * WEEK)
    assert (await table.kingdom()).turn.number == 1
    await wait_until(table, FRIDAY + 5 * WEEK + HOUR)
    assert (await table.kingdom()).turn.number == 2


async def test_turns_on_two_days_running_both_start(table):
    await table.found(players=True, start=False)
    await schedule(table, "auto", when="every 2 weeks Fri, Sat 19:00")
    await wait_until(table, FRIDAY + HOUR)
    await table.run("turn done", table.ruler)
    await wait_until(table, FRIDAY + DAY + HOUR)
    assert (await table.kingdom()).turn.number == 2
