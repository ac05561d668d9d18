"""Rewards, the calendar and deadlines."""

from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import gm, table
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, suggesting
from cogs.kit.viewer import Viewer, look_as_gm
from rules.base.refusal import Refusal
from rules.core.action import Action
from rules.core.decisions import Option
from rules.derived.dates import deadlines_by, turn_text
from rules.gm.calendar import MeetDeadline, RemoveDeadline, SetCalendar, SetDeadline, read_calendar, read_deadline
from rules.gm.rewards import GiveReward


@gm.command()
@app_commands.describe(what="+30 xp, +10 rp, -1d4 unrest", why="Told to the table")
async def reward(interaction: Interaction, what: str, why: str = "") -> None:
    """Give several things at once."""
    await act(interaction, GiveReward(what, why), private=True)


@table.command()
@app_commands.describe(start="This turn's date: March 1204", months="Your own, with commas")
async def calendar(interaction: Interaction, start: str, months: str = "") -> None:
    """Make each turn a month."""
    realm = (await look_as_gm(interaction)).realm
    await act(interaction, SetCalendar(read_calendar(realm, start, months)), private=True)


def _deadlines(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (Option(one.what, one.what, turn_text(viewer.realm, one.turn)) for one in deadlines_by(viewer.realm))


@table.command()
@app_commands.describe(what="The bridge by turn 12", turn="Or a date", met="It is done", remove="Drop it")
@autocomplete(what=suggesting(_deadlines, gm=True))
async def deadline(
    interaction: Interaction, what: str, turn: str = "", met: bool = False, remove: bool = False
) -> None:
    """Put a deadline on the board."""
    realm = (await look_as_gm(interaction)).realm
    if sum((bool(turn), met, remove)) > 1:
        raise Refusal("Give only one of turn, met and remove.")
    action: Action
    if met or remove:
        action = MeetDeadline(what) if met else RemoveDeadline(what)
    else:
        action = SetDeadline(read_deadline(realm, what, turn))
    await act(interaction, action, private=True)
