"""Which timers a table's state calls for."""

from bot.schedule.scheduler import Scheduler
from bot.schedule.times import now
from bot.store import timers
from bot.store.database import Connection
from bot.table import Table
from rules.turn.waiting import everyone_is_done


async def follow_change(scheduler: Scheduler, connection: Connection, before: Table, after: Table) -> None:
    """The commit hook. Most changes need no timer, and cost no query here."""
    if after.running_schedule != before.running_schedule:
        await plan_next_turn(connection, after)
        scheduler.wake()
    if everyone_is_done(after.for_gm) and not everyone_is_done(before.for_gm):
        await timers.add(connection, after.id, "all-done", after.for_gm.turn, now())
        scheduler.wake()


async def plan_next_turn(connection: Connection, table: Table) -> None:
    """It counts from now, so however many times were missed, only one is caught up."""
    await timers.cancel(connection, table.id, "turn", "nudge")
    if schedule := table.running_schedule:
        due = next(schedule.rhythm.times_after(now()))
        await timers.add(connection, table.id, "turn", due, due)
        if (nudge_at := due - schedule.rhythm.notice) > now():
            await timers.add(connection, table.id, "nudge", due, nudge_at)
