"""Backing, objecting to, rolling and withdrawing a proposal. A proposal's number is never used again."""

from functools import partial

from bot.client import Interaction
from cogs.kit.actions import act
from cogs.kit.components import picked
from cogs.kit.panel_controls import with_way_back
from cogs.kit.proposal_rows import as_the_gms, proposal_buttons
from cogs.kit.replies import Message, turn_page
from cogs.kit.routes import route
from cogs.kit.viewer import Viewer, look, worked_out
from rules.council.proposals import RollProposal, VoteOnProposal, WithdrawProposal, find_proposal
from rules.embeds.proposals import proposal_embed, standing_of
from rules.model.proposals import Stance


@route("proposal")
async def open_proposal(interaction: Interaction, table_id: int) -> None:
    viewer, number = await look(interaction, table_id), int(picked(interaction)[0])
    await turn_page(interaction, await worked_out(interaction, viewer, partial(_card, viewer, number)))


@route("stance")
async def vote(interaction: Interaction, table_id: int, number: int, stance: Stance) -> None:
    await act(interaction, VoteOnProposal(number, stance), table_id=table_id)


@route("roll-proposal")
async def roll(interaction: Interaction, table_id: int, number: int) -> None:
    await act(interaction, RollProposal(number), table_id=table_id)


@route("withdraw")
async def withdraw(interaction: Interaction, table_id: int, number: int) -> None:
    await act(interaction, WithdrawProposal(number), table_id=table_id)


def _card(viewer: Viewer, number: int) -> Message:
    """It is a page of the member's panel, so a press on it leads there and leaves no used card behind."""
    table, realm, actor = viewer.table, viewer.realm, viewer.actor
    standing = standing_of(realm, find_proposal(realm, number), table.settings.approvals, table.absent)
    embed = proposal_embed(realm, as_the_gms(standing) if actor.gm else standing)
    return Message(embed, with_way_back([proposal_buttons(table, standing, actor)]))
