"""The post on which members take the free roles. It works in every turn, until the GM closes it."""

from bot.client import Interaction
from bot.free_roles import take_free_role
from bot.table import Table
from cogs.kit.auto_defer import hold_open
from cogs.kit.components import Row, button, in_rows
from cogs.kit.replies import Message, text_message, try_post, turn_page
from cogs.kit.routes import route, ticket_for
from cogs.kit.viewer import caller_of, look_as_gm
from rules.base.terms import Role
from rules.derived.leader_roles import free_roles
from rules.embeds.guide import free_roles_embed


async def post_free_roles(interaction: Interaction, table: Table) -> None:
    """Call this once the interaction is answered."""
    channel_id = table.settings.channel_id or caller_of(interaction).channel_ids[0]
    await try_post(interaction.client, channel_id, _message(table), interaction, "The roles couldn't be posted")


@route("offer-roles")
async def offer(interaction: Interaction, table_id: int) -> None:
    table = (await look_as_gm(interaction, table_id)).table
    free_roles(table.for_players)  # refuses if the founding was undone
    await turn_page(interaction, text_message("✓ The players can take their roles in the channel."))
    await post_free_roles(interaction, table)


@route("take-role")
async def take(interaction: Interaction, table_id: int, role: Role) -> None:
    bot = interaction.client
    played = await take_free_role(bot.games, caller_of(interaction, table_id), interaction.user.id, role)
    interaction.extras["saved"] = True
    await hold_open(interaction, in_place=True)
    bot.dispatch("played", played, interaction.channel_id, interaction)
    await _redraw(interaction, _message(await bot.games.tables.find(caller_of(interaction, table_id))))


@route("close-roles")
async def close(interaction: Interaction, table_id: int) -> None:
    table = (await look_as_gm(interaction, table_id)).table
    await hold_open(interaction, in_place=True)
    closed = Message(content="The GM now gives out the roles. `/leader show` says who holds each.")
    closed.rows = [_first_turn(table)]
    await _redraw(interaction, closed)


def _message(table: Table) -> Message:
    """A taken role keeps its button, so that the others don't move under a member's finger."""
    roles = [button(role.label, "take-role", table.id, role) for role in Role]
    for_the_gm = [*_first_turn(table), button("GM: close the roles", "close-roles", table.id)]
    return Message(free_roles_embed(table.for_players), [*in_rows(roles), for_the_gm])


def _first_turn(table: Table) -> Row:
    is_due = table.for_players.founded and table.turn == 0
    return [button("GM: start turn 1", "start", ticket_for(table), primary=True)] if is_due else []


async def _redraw(interaction: Interaction, message: Message) -> None:
    await interaction.edit_original_response(**message.replacing_parts())
