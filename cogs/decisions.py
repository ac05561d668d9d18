"""Answering decisions, and listing those that are open."""

import math
from functools import partial

from bot.client import Interaction
from cogs.gm.command_groups import gm
from cogs.gm.hex_requests import describe_button, wanted_hexes
from cogs.kit.actions import act
from cogs.kit.components import page_buttons, picked
from cogs.kit.decision_rows import MORE, decision_row, decision_rows
from cogs.kit.replies import Message, reply, text_message, turn_page
from cogs.kit.routes import Index, address, route
from cogs.kit.spent_controls import spends_controls
from cogs.kit.viewer import Viewer, look, look_as_gm, worked_out
from cogs.level_votes import cast_vote
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.base.wording import listed
from rules.core.actor import require
from rules.core.decisions import Answer, find_decision, is_put_to_vote
from rules.embeds.pages import Block, paginate
from rules.embeds.result import prompt_lines

_ON_A_PAGE = 3


@route("answer")
async def answer(interaction: Interaction, table_id: int, number: int, key: str = "") -> None:
    viewer = await look(interaction, table_id)
    decision = find_decision(viewer.table.for_gm, number)
    require(viewer.realm, viewer.actor, decision.who)
    key = key or picked(interaction)[0]
    if key.startswith(MORE):
        skip = int(key.removeprefix(MORE))
        row = await worked_out(interaction, viewer, partial(decision_row, viewer.table, decision, skip=skip))
        await turn_page(interaction, text_message(decision.prompt, row))
    elif is_put_to_vote(viewer.realm, decision) and not viewer.actor.gm:
        await cast_vote(interaction, viewer.table.id, number, key)
    else:
        spends_controls(interaction, address("answer", table_id, number))
        await act(interaction, Answer(decision.number, key), private=decision.who is Who.GM, table_id=viewer.table.id)


@route("decisions")
async def list_decisions(interaction: Interaction, table_id: int, page: Index) -> None:
    viewer = await look(interaction, table_id)
    listing = partial(_listing, viewer, "Open choices", "decisions", page)
    await turn_page(interaction, await worked_out(interaction, viewer, listing))


@route("inbox")
async def open_inbox(interaction: Interaction, table_id: int, page: Index) -> None:
    if not (await look(interaction, table_id)).actor.gm:
        raise Refusal("Only the GM can open this: they have a private choice to make. It needs nothing from you.")
    await turn_page(interaction, await _inbox(interaction, table_id, page))


@gm.command()
async def inbox(interaction: Interaction) -> None:
    """What is waiting for you, or for the table."""
    await reply(interaction, await _inbox(interaction, None, 0), ephemeral=True)


async def _inbox(interaction: Interaction, table_id: int | None, page: int) -> Message:
    viewer = await look_as_gm(interaction, table_id)
    return await worked_out(interaction, viewer, partial(_listing, viewer, "Inbox", "inbox", page))


def _listing(viewer: Viewer, title: str, route_name: str, page: int) -> Message:
    decisions = sorted(viewer.realm.campaign.decisions, key=lambda decision: decision.who is not Who.GM)
    wanted = wanted_hexes(viewer.table) if route_name == "inbox" else []
    if not (decisions or wanted):
        return text_message("✓ Nothing is waiting to be decided.")
    pages = max(1, math.ceil(len(decisions) / _ON_A_PAGE))
    page = min(page, pages - 1)
    shown = decisions[page * _ON_A_PAGE :][:_ON_A_PAGE]
    blocks = [
        Block("", prompt_lines(viewer.realm, shown, viewer.table.sidelined)),
        Block("The players asked about", [listed(wanted)] if wanted else []),
    ]
    embed = paginate(f"{title}: {len(decisions) + len(wanted)} waiting", blocks)[0]
    hexes = [describe_button(viewer.table, hex_id) for hex_id in wanted]
    paging = page_buttons(page, pages, route_name, viewer.table.id)
    return Message(embed, [*decision_rows(viewer.table, shown), hexes, paging])
