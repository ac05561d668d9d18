"""The buttons on a result."""

from contextlib import suppress

from bot.client import Interaction
from bot.games import Played
from bot.store import log
from cogs.kit.acting import act, amend
from cogs.kit.components import route
from cogs.kit.looking import look, look_as_gm
from cogs.kit.replying import UNSENT, turn_page
from cogs.kit.results import result_message
from rules.action import load_action
from rules.refusal import Refusal


async def _played(interaction: Interaction, table_id: str, entry_id: str, *, as_gm: bool = False) -> Played:
    table = (await (look_as_gm if as_gm else look)(interaction, int(table_id))).table
    return Played(table, await log.find_entry(interaction.client.database, table.id, int(entry_id)))


@route("result")
async def turn_result_page(interaction: Interaction, table_id: str, entry_id: str, for_gm: str, page: str) -> None:
    played = await _played(interaction, table_id, entry_id, as_gm=for_gm == "1")
    await turn_page(interaction, result_message(played, for_gm=for_gm == "1", page=int(page)))


@route("amend")
async def take_offer(interaction: Interaction, table_id: str, entry_id: str, index: str) -> None:
    entry = (await _played(interaction, table_id, entry_id)).entry
    await amend(interaction, int(table_id), entry.id, entry.report.offers[int(index)].amendment)
    await _mark_superseded(interaction, await _played(interaction, table_id, entry_id))


async def _mark_superseded(interaction: Interaction, played: Played) -> None:
    """Left as it was, the first result would stand in the channel as if it had happened, with its buttons."""
    message = interaction.message
    if message and not message.flags.ephemeral and played.entry.standing != "stands":
        with suppress(*UNSENT):  # it was deleted, or the bot can't see the channel
            await message.edit(embed=result_message(played).embed, view=None, attachments=[])


@route("follow")
async def follow_up(interaction: Interaction, table_id: str, entry_id: str, index: str) -> None:
    entry = (await _played(interaction, table_id, entry_id)).entry
    if entry.standing != "stands":
        raise Refusal("That result was undone or rolled again, so its buttons no longer apply.")
    await act(interaction, load_action(entry.report.follow_ups[int(index)].action), table_id=int(table_id))
