"""Which timers a table's state calls for."""

from bot.schedule.recurrence import now
from bot.schedule.scheduler import Scheduler
from bot.store import timers
from bot.store.database import Connection
from bot.table import Table
from bot.write_path import ExtraWrite
from rules.core.realm import Realm
from rules.turn.who_is_done import everyone_is_done


def timer_writes(scheduler: Scheduler, before: Table, after: Table) -> list[ExtraWrite]:
    """The commit hook: the timer writes that a change calls for. Most changes need none."""
    writes: list[ExtraWrite] = []
    if after.running_schedule != before.running_schedule:
        writes.append(plan_next_turn)
    if _is_finished(after) and not _is_finished(before):
        writes.append(lambda connection, saved: timers.add(connection, saved.id, "all-done", saved.turn, now()))
    if writes:
        scheduler.wake()
    return writes


def _is_finished(table: Table) -> bool:
    return everyone_is_done(Realm(table.campaign), table.sidelined)


async def plan_next_turn(connection: Connection, table: Table) -> None:
    """Replace the turn and nudge timers. Counting from now means that only one missed turn is caught up."""
    await timers.cancel(connection, table.id, "turn", "nudge")
    if schedule := table.running_schedule:
        due = next(schedule.rhythm.times_after(now()))
        await timers.add(connection, table.id, "turn", due, due)
        if (nudge_at := due - schedule.rhythm.notice) > now():
            await timers.add(connection, table.id, "nudge", due, nudge_at)
