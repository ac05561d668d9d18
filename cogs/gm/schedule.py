from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.schedule.recurrence import Clock, Mode, Schedule, now
from bot.schedule.schedule_text import read_schedule, revise_rhythm
from bot.schedule.zones import clock_text, zones_like
from bot.table import Caller, Table, TableSettings
from cogs.gm.command_groups import gm
from cogs.gm.table_overview import channel_warnings, next_times, schedule_lines, show_table
from cogs.kit.autocomplete import label_of
from cogs.kit.components import MENU_SIZE
from cogs.kit.replies import Message, reply, text_message
from cogs.kit.routes import route
from cogs.kit.viewer import caller_of, configure_as_gm, look_as_gm
from rules.base.name_matching import folded
from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.embeds.pages import Block, paginate

_OFF = ("off", "never", "none", "stop")


async def _zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=label_of(Option(zone, zone, clock_text(zone, now()))), value=zone)
        for zone in zones_like(typed, now())[:MENU_SIZE]
    ]


@gm.command(name="schedule")
@app_commands.describe(
    when="Friday 19:00, first Friday 7pm, off", timezone="A city, or the time on your clock", mode="At first: remind"
)
@app_commands.autocomplete(timezone=_zones)
async def set_schedule(
    interaction: Interaction,
    when: app_commands.Range[str, 1, 100] | None = None,
    timezone: app_commands.Range[str, 1, 100] | None = None,
    mode: Mode | None = None,
) -> None:
    """Remind the table of turns, or run them."""
    if not (when or timezone or mode):
        await show_table(interaction, (await look_as_gm(interaction)).table)
        return
    caller = caller_of(interaction)

    def change(table: Table) -> TableSettings:
        clock = table.settings.clock
        if when and folded(when) in _OFF:
            return replace(table.settings, schedule=None, clock=Clock(trouble=clock.trouble))
        schedule = _changed(table, caller, when or "", timezone or "", mode)
        return replace(table.settings, schedule=schedule, clock=Clock(clock.due_turn, trouble=clock.trouble))

    table = await configure_as_gm(interaction, change)
    await reply(interaction, await _summary(interaction, table), ephemeral=True)


@route("resume-schedule")
async def resume(interaction: Interaction, table_id: int) -> None:
    def change(table: Table) -> TableSettings:
        if not (table.settings.schedule and table.settings.clock.halt):
            raise Refusal("The schedule has already been resumed or changed. `/gm schedule` sets a new one.")
        return replace(table.with_clock(halt=None), schedule=replace(table.settings.schedule, since=now()))

    table = await configure_as_gm(interaction, change, table_id)
    await reply(interaction, await _summary(interaction, table), ephemeral=True)


def _changed(table: Table, caller: Caller, when: str, zone: str, mode: Mode | None) -> Schedule:
    """Whatever isn't given stays as it was. It moves to the caller's channel only if it can't post in its own."""
    if (old := table.settings.schedule) is None:
        if not when:
            raise Refusal("There is no schedule to change yet. Give the when option too, such as Friday 19:00.")
        rhythm = read_schedule(when, zone, "", now())
        return Schedule(rhythm, mode or "remind", now(), caller.channel_ids[0], caller.member_id)
    channel_id = caller.channel_ids[0] if table.settings.clock.failed_posts else old.channel_id
    return Schedule(revise_rhythm(old.rhythm, when, zone, now()), mode or old.mode, now(), channel_id, caller.member_id)


async def _summary(interaction: Interaction, table: Table) -> Message:
    if not table.settings.schedule:
        return text_message("✓ There is no schedule now. Turns start when you give `/turn start`.")
    lines = [*schedule_lines(table), *await channel_warnings(interaction, table)]
    return Message(paginate("The schedule", [Block("", lines), Block("Next, on your clock", next_times(table))])[0])
