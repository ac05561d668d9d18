from itertools import islice

from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.schedule.recurrence import Clock, Mode, Schedule, now
from bot.schedule.schedule_text import read_schedule, rhythm_text
from bot.schedule.zones import clock_text, zones_like
from bot.table import Table, TableSettings
from cogs.gm.command_groups import gm
from cogs.gm.table_setup import channel_warnings
from cogs.kit.autocomplete import label_of
from cogs.kit.components import MENU_SIZE
from cogs.kit.replies import Message, reply, text_message
from cogs.kit.routes import route
from cogs.kit.viewer import caller_of, configure_as_gm
from cogs.timer_posts import channel_of
from rules.base.name_matching import folded
from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.embeds.pages import Block, paginate

_MODES = {
    "remind": "The leaders are pinged with a forecast and a Start button. Nothing changes until someone presses it.",
    "auto": "The open turn closes on its defaults, and the next starts. A turn in which nobody acts pauses this.",
}


async def _zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=label_of(Option(zone, zone, clock_text(zone, now()))), value=zone)
        for zone in zones_like(typed, now())[:MENU_SIZE]
    ]


@gm.command(name="schedule")
@app_commands.describe(
    when="Friday 19:00, first Friday 7pm, off", timezone="A city, or the time on your clock", mode="Default: remind"
)
@app_commands.autocomplete(timezone=_zones)
async def set_schedule(
    interaction: Interaction,
    when: app_commands.Range[str, 1, 100],
    timezone: app_commands.Range[str, 1, 100] | None = None,
    mode: Mode = "remind",
) -> None:
    """Remind the table of turns, or run them."""
    caller = caller_of(interaction)

    def change(table: Table) -> TableSettings:
        old, schedule = table.settings.schedule, None
        if folded(when) not in ("off", "never", "none", "stop"):
            rhythm = read_schedule(when, timezone or "", old.rhythm.zone if old else "", now())
            schedule = Schedule(rhythm, mode, now(), caller.channel_ids[0], caller.member_id)
        return replace(table.settings, schedule=schedule, clock=Clock(trouble=table.settings.clock.trouble))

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


async def _summary(interaction: Interaction, table: Table) -> Message:
    schedule, channel_id = table.settings.schedule, channel_of(table)
    if not (schedule and channel_id):
        return text_message("✓ There is no schedule now. Turns start when you give `/turn start`.")
    lines = [f"**{rhythm_text(schedule.rhythm)}**, in <#{channel_id}>.", _MODES[schedule.mode]]
    if table.settings.paused:
        lines.append("⚠️ The table is paused, and so the schedule waits too.")
    if not table.for_gm.founded:
        lines.append("⚠️ Nothing happens until there is a kingdom: `/kingdom found`.")
    lines += await channel_warnings(interaction, channel_id)
    times = [f"<t:{due}:F> (<t:{due}:R>)" for due in islice(schedule.rhythm.times_after(now()), 3)]
    return Message(paginate("The schedule", [Block("", lines), Block("Next, on your clock", times)])[0])
