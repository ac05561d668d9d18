"""Answering decisions, and listing those that are open."""

from functools import partial

from bot.client import Interaction
from cogs.gm.exploring import describe_button, wanted_hexes
from cogs.gm.groups import gm
from cogs.kit.acting import act
from cogs.kit.choices import MORE, decision_row, decision_rows
from cogs.kit.components import page_buttons, picked
from cogs.kit.looking import Sight, look, look_as_gm, worked_out
from cogs.kit.replying import Message, reply, sentence, turn_page
from cogs.kit.routes import Index, address, route
from cogs.kit.spent import spends_controls
from rules.actor import require
from rules.decisions import Answer, find_decision
from rules.embeds.pages import Block, paginate
from rules.embeds.report import prompt_lines
from rules.refusal import Refusal
from rules.terms import Who
from rules.wording import listed

_ON_A_PAGE = 3


@route("answer")
async def answer(interaction: Interaction, table_id: int, number: int, key: str = "") -> None:
    sight = await look(interaction, table_id)
    decision = find_decision(sight.table.for_gm, number)
    require(sight.realm, sight.actor, decision.who)
    key = key or picked(interaction)[0]
    if key.startswith(MORE):
        skip = int(key.removeprefix(MORE))
        row = await worked_out(interaction, sight, partial(decision_row, sight.table, decision, skip=skip))
        await turn_page(interaction, sentence(decision.prompt, row))
    else:
        spends_controls(interaction, address("answer", table_id, number))
        await act(interaction, Answer(decision.number, key), private=decision.who is Who.GM, table_id=sight.table.id)


@route("decisions")
async def list_decisions(interaction: Interaction, table_id: int, page: Index) -> None:
    sight = await look(interaction, table_id)
    await turn_page(
        interaction, await worked_out(interaction, sight, partial(_listing, sight, "Open choices", "decisions", page))
    )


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
    sight = await look_as_gm(interaction, table_id)
    return await worked_out(interaction, sight, partial(_listing, sight, "Inbox", "inbox", page))


def _listing(sight: Sight, title: str, name: str, page: int) -> Message:
    decisions = sorted(sight.realm.campaign.decisions, key=lambda decision: decision.who is not Who.GM)
    wanted = wanted_hexes(sight.table) if name == "inbox" else []
    if not (decisions or wanted):
        return sentence("✓ Nothing is waiting to be decided.")
    pages = max(1, -(-len(decisions) // _ON_A_PAGE))
    page = min(page, pages - 1)
    shown = decisions[page * _ON_A_PAGE :][:_ON_A_PAGE]
    blocks = [
        Block("", prompt_lines(sight.realm, shown)),
        Block("The players asked about", [listed(wanted)] if wanted else []),
    ]
    embed = paginate(f"{title}: {len(decisions) + len(wanted)} waiting", blocks)[0]
    hexes = [describe_button(sight.table, hex_id) for hex_id in wanted]
    return Message(embed, [*decision_rows(sight.table, shown), hexes, page_buttons(page, pages, name, sight.table.id)])
