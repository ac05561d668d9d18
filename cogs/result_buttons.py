"""The buttons on a result."""

from functools import partial

from bot.client import Interaction
from bot.store import log
from bot.store.confirmations import Request
from cogs.kit.actions import act, carry_out
from cogs.kit.replies import reply, turn_page
from cogs.kit.result_message import drawn_result, full_result, recall
from cogs.kit.routes import OBSOLETE, Index, Once, pressed_ticket, route
from cogs.kit.viewer import look, look_as_gm, worked_out
from rules.base.refusal import Refusal
from rules.core.action import load_action


@route("result")
async def turn_result_page(interaction: Interaction, table_id: int, entry_id: int, for_gm: bool, page: Index) -> None:
    table = (await (look_as_gm if for_gm else look)(interaction, table_id)).table
    played = await recall(interaction.client.database, table, entry_id)
    await turn_page(interaction, await drawn_result(interaction.client, played, for_gm=for_gm, page=page))


@route("working")
async def show_working(
    interaction: Interaction, table_id: int, entry_id: int, for_gm: bool, page: Index | None = None
) -> None:
    """The card's own button has no page. It gets a new message, so that even a private card keeps its place."""
    viewer = await (look_as_gm if for_gm else look)(interaction, table_id)
    played = await recall(interaction.client.database, viewer.table, entry_id)
    drawing = partial(full_result, played, page or 0, "working", table_id, entry_id, int(for_gm), for_gm=for_gm)
    message = await worked_out(interaction, viewer, drawing)
    await (reply(interaction, message, ephemeral=True) if page is None else turn_page(interaction, message))


@route("amend")
async def take_offer(interaction: Interaction, table_id: int, entry_id: int, index: Index) -> None:
    table = (await look(interaction, table_id)).table
    offers = (await log.find_entry(interaction.client.database, table.id, entry_id)).report.offers
    if index >= len(offers):
        raise Refusal(OBSOLETE)
    await carry_out(interaction, Request(amendment=(entry_id, offers[index].amendment)), table_id=table_id)


@route("follow", Once.CONTROL)
async def follow_up(interaction: Interaction, index: Index) -> None:
    """The `head` of this button's ticket is the log entry of the result that shows it."""
    table = (await look(interaction)).table
    entry = await log.find_entry(interaction.client.database, table.id, pressed_ticket(interaction).head)
    if entry.standing != "stands" or index >= len(entry.report.follow_ups):
        raise Refusal("That result was undone or rolled again, so its buttons no longer apply.")
    interaction.extras["follows"] = entry.id
    await act(interaction, load_action(entry.report.follow_ups[index].action))
