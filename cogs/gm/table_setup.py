from functools import partial

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.table import Table, TableSettings
from bot.table_bindings import rearrange
from cogs.gm.command_groups import gm
from cogs.gm.guide_card import guide_row
from cogs.gm.table_overview import show_table
from cogs.kit.viewer import caller_of, channel_chain
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.embeds.help import next_step_line


@gm.command(name="setup")
@app_commands.describe(channel="For announcements", gm_role="Who is a GM", player_role="Who may play")
async def set_up(
    interaction: Interaction,
    channel: discord.TextChannel | discord.Thread | None = None,
    gm_role: discord.Role | None = None,
    player_role: discord.Role | None = None,
) -> None:
    """See the table's settings, or set its channel and roles."""
    channel_id, gm_role_id, player_role_id = (
        choice.id if choice else None for choice in (channel, gm_role, player_role)
    )
    table = await place_table(interaction, channel_id, gm_role_id, player_role_id)
    actor, remarks = table.actor(caller_of(interaction)), []
    if not actor.gm:
        remarks.append("⚠️ You don't have the GM role, so of the `/gm` commands you keep only this one.")
    if not table.for_gm.founded:
        remarks.append(next_step_line(table.for_gm, actor))
    await show_table(interaction, table, remarks, [guide_row(table, actor)])


async def place_table(
    interaction: Interaction,
    channel_id: int | None = None,
    gm_role_id: int | None = None,
    player_role_id: int | None = None,
) -> Table:
    """What is left out stays as it is, but a table with no channel gets this one."""
    caller = caller_of(interaction)

    def change(table: Table) -> TableSettings:
        if not caller.manages_server:
            table.require(caller, Who.GM)
        if gm_role_id == caller.guild_id:  # the id of everyone's role
            raise Refusal("The GM role can't be everyone's: all would see the GM's secrets. Make a role for the GM.")
        chosen = {"channel_id": channel_id, "gm_role_id": gm_role_id, "player_role_id": player_role_id}
        settings = replace(table.settings, channel_id=table.settings.channel_id or interaction.channel_id)
        if gm_role_id and settings.gm_role_id not in (None, gm_role_id):  # the old role's members are no longer GMs
            settings = replace(settings, known_gms=())
        return replace(settings, **{name: choice for name, choice in chosen.items() if choice})

    return await rearrange(interaction.client.games, caller, change, partial(channel_chain, interaction))
