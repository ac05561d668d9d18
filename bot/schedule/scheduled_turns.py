"""What happens at a scheduled time. Nothing here talks to Discord: each message to post is saved as a timer."""

from msgspec.structs import replace

from bot.schedule.recurrence import Clock, Halt, Schedule, now
from bot.schedule.turn_timers import plan_next_turn
from bot.store import timers
from bot.store.attendance import attendance
from bot.store.database import Connection
from bot.store.timers import Kind, Timer
from bot.table import Caller, Table
from bot.write_path import Games
from rules.base.refusal import NeedsConfirmation, Refusal
from rules.core.action import Action
from rules.model.turn import Phase
from rules.territory.size_zero import faces_destruction
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn


def caller_for(timer: Timer) -> Caller:
    return Caller(timer.guild_id, "The schedule", table_id=timer.table_id)


async def run_scheduled_turn(games: Games, timer: Timer) -> None:
    """The commit that starts a turn also replaces this timer, so a crash can't start the turn twice."""
    caller = caller_for(timer)
    async with games.tables.locked(caller) as table:
        schedule, realm = table.running_schedule, table.for_gm
        if not schedule or not await timers.stands(games.database, timer):
            return
        table = await games.save_settings(table, table.with_clock(halt=None))
        opened_at, anybody_acted = await attendance(games.database, table.id, realm.turn)
        if not realm.founded or realm.kingdom.destroyed or _only_just_opened(table, schedule, timer, opened_at):
            await games.save_settings(table, table.settings, plan_next_turn)
        elif schedule.mode == "remind":
            await _announce(games, table, replace(table.settings.clock, due_turn=realm.turn + 1), "reminder")
        elif realm.kingdom.turn.phase is not Phase.OVER and faces_destruction(realm):
            await _halt(games, table, f"ending turn {realm.turn} would destroy the kingdom")
        elif opened_at > schedule.since and not anybody_acted:
            await _halt(games, table, f"nobody acted in turn {realm.turn}")
        else:
            await _advance(games, caller, table)


def _only_just_opened(table: Table, schedule: Schedule, timer: Timer, opened_at: int) -> bool:
    """Whether the open turn began after this deadline's nudge. It then counts as the scheduled turn, begun early."""
    is_open = table.for_gm.kingdom.turn.phase is not Phase.OVER
    return is_open and opened_at > max(schedule.since, timer.about - schedule.rhythm.notice)


async def _advance(games: Games, caller: Caller, table: Table) -> None:
    try:
        if table.for_gm.kingdom.turn.phase is Phase.ACTIVITIES:
            table = await _play(games, caller, table, EndTurn())
        await _play(games, caller, table, StartTurn())
    except Refusal:
        # The refusal may hold a secret, so it isn't posted. The GM sees it by starting the turn by hand.
        await _halt(games, table, f"turn {table.turn + 1} couldn't be started")


async def _play(games: Games, caller: Caller, table: Table, action: Action) -> Table:
    async def report(connection: Connection, after: Table) -> None:
        await timers.add(connection, after.id, "report", after.head, now())
        if isinstance(action, StartTurn):
            await plan_next_turn(connection, after)

    confirmed: tuple[str, ...] = ()
    while True:
        try:
            return (await games.play_locked(caller, table, action, confirmed, report)).table
        except NeedsConfirmation as asked:
            confirmed = (*confirmed, asked.warning)


async def _halt(games: Games, table: Table, reason: str) -> None:
    await _announce(games, table, replace(table.settings.clock, halt=Halt(table.turn, reason)), "halted")


async def _announce(games: Games, table: Table, clock: Clock, kind: Kind) -> None:
    async def announce(connection: Connection, after: Table) -> None:
        await timers.add(connection, after.id, kind, after.turn, now())
        await plan_next_turn(connection, after)

    await games.save_settings(table, replace(table.settings, clock=clock), announce)
