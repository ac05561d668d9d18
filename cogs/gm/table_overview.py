"""How the table is set, as `/gm setup` and `/gm schedule` show it to the GM."""

from collections.abc import Sequence
from itertools import islice

from bot.client import Interaction
from bot.schedule.recurrence import now
from bot.schedule.schedule_text import rhythm_text
from bot.table import Table
from cogs.kit.channel_problems import channel_problem
from cogs.kit.components import Row
from cogs.kit.replies import Message, reply
from cogs.timer_posts import channel_of
from rules.base.wording import listed
from rules.council.approval import APPROVERS, approvable
from rules.embeds.markdown import plain
from rules.embeds.pages import Block, paginate

_MOST_LISTED = 20
_MODES = {
    "remind": "The leaders are pinged with a forecast and a Start button. Nothing changes until someone presses it.",
    "auto": "The open turn closes on its defaults, and the next starts. A turn in which nobody acts pauses this.",
}


async def show_table(
    interaction: Interaction, table: Table, remarks: Sequence[str] = (), rows: Sequence[Row] = ()
) -> None:
    """Every setting, each with the command that changes it. `remarks` go first."""
    blocks = [
        Block("", [*remarks, *await channel_warnings(interaction, table)]),
        Block("Where and who · /gm setup", _seating_lines(table)),
        Block("When · /gm schedule", schedule_lines(table)),
        Block("Next, on your clock", next_times(table)),
        Block("How · /gm table", _conduct_lines(table)),
    ]
    await reply(interaction, Message(paginate("The table", blocks)[0], rows), ephemeral=True)


async def channel_warnings(interaction: Interaction, table: Table) -> list[str]:
    channel_id = channel_of(table)
    problem = channel_id and await channel_problem(interaction.guild, channel_id)
    return [f"⚠️ Announcements may fail: {problem}."] if problem else []


def schedule_lines(table: Table) -> list[str]:
    schedule, halt = table.settings.schedule, table.settings.clock.halt
    if not schedule:
        return ["There is no schedule. Turns start when you give `/turn start`."]
    lines = [f"**{rhythm_text(schedule.rhythm)}**, in <#{channel_of(table)}>."]
    lines.append(f"**Mode**: {schedule.mode}. {_MODES[schedule.mode]}")
    if table.settings.paused:
        lines.append("⚠️ The table is paused, and so the schedule waits too.")
    elif halt and not table.running_schedule:
        lines.append(f"⚠️ It has paused itself, because {plain(halt.reason)}. Give its `mode` again to resume it.")
    if not table.for_gm.founded:
        lines.append("⚠️ Nothing happens until there is a kingdom: `/kingdom found`.")
    return lines


def next_times(table: Table) -> list[str]:
    schedule = table.settings.schedule
    return [f"<t:{due}:F> (<t:{due}:R>)" for due in islice(schedule.rhythm.times_after(now()), 3)] if schedule else []


def _seating_lines(table: Table) -> list[str]:
    settings = table.settings
    channel = f"<#{settings.channel_id}>" if settings.channel_id else "none yet. `/gm setup` makes it this one"
    return [
        f"**Channel**: {channel}",
        *([f"**Played in**: <#{settings.place}>"] if settings.place else []),
        f"**GM**: {f'<@&{settings.gm_role_id}>' if settings.gm_role_id else 'anyone with Manage Server'}",
        f"**Players**: the leaders{f' and <@&{settings.player_role_id}>' if settings.player_role_id else ''}",
    ]


def _conduct_lines(table: Table) -> list[str]:
    settings, kingdom = table.settings, table.campaign.kingdom
    by_vote = kingdom and kingdom.progress.by_vote
    benched = listed((f"<@{member}>" for member in sorted(settings.benched)), most=_MOST_LISTED)
    return [
        f"**Pause**: {'paused, so only the GM can act' if settings.paused else 'not paused'}",
        f"**Bench**: {benched or 'nobody'}",
        f"**Approval**: {_approval_text(table)}",
        f"**Dice**: {'members roll their own d20s' if settings.real_dice else 'the bot rolls them all'}",
        f"**Voting**: {'on, for level-up choices' if by_vote else 'off, so any player makes a level-up choice'}",
    ]


def _approval_text(table: Table) -> str:
    held = (plain(option.label) for option in approvable(table.for_players) if option.key in table.settings.approval)
    waiting = listed(held, most=_MOST_LISTED)
    return f"by {APPROVERS[table.settings.approver]}, for {waiting}" if waiting else "no activity needs it"
