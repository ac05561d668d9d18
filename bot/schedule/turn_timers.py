"""Which timers a table's state calls for."""

from bot.schedule.recurrence import now
from bot.schedule.scheduler import Scheduler
from bot.store import timers
from bot.store.database import Connection
from bot.table import Table
from bot.write_path import Rider
from rules.turn.who_is_done import everyone_is_done


def follow_change(scheduler: Scheduler, before: Table, after: Table) -> list[Rider]:
    """The commit hook. Most changes need no timer, and cost no query."""
    riders: list[Rider] = []
    if after.running_schedule != before.running_schedule:
        riders.append(plan_next_turn)
    if _is_finished(after) and not _is_finished(before):
        riders.append(lambda connection, saved: timers.add(connection, saved.id, "all-done", saved.turn, now()))
    if riders:
        scheduler.wake()
    return riders


def _is_finished(table: Table) -> bool:
    return everyone_is_done(table.for_gm, table.sidelined)


async def plan_next_turn(connection: Connection, table: Table) -> None:
    """It counts from now, so however many times were missed, only one is caught up."""
    await timers.cancel(connection, table.id, "turn", "nudge")
    if schedule := table.running_schedule:
        due = next(schedule.rhythm.times_after(now()))
        await timers.add(connection, table.id, "turn", due, due)
        if (nudge_at := due - schedule.rhythm.notice) > now():
            await timers.add(connection, table.id, "nudge", due, nudge_at)
