from functools import partial

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.table import Table, TableSettings
from bot.table_bindings import rearrange
from cogs.gm.command_groups import gm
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
    caller = caller_of(interaction)

    def change(table: Table) -> TableSettings:
        if not caller.manages_server:
            table.require(caller, Who.GM)
        if gm_role and gm_role.is_default():
            raise Refusal("The GM role can't be everyone's: all would see the GM's secrets. Make a role for the GM.")
        chosen = {"channel_id": channel, "gm_role_id": gm_role, "player_role_id": player_role}
        settings = replace(table.settings, channel_id=table.settings.channel_id or interaction.channel_id)
        if gm_role and settings.gm_role_id not in (None, gm_role.id):  # the old role's members are no longer GMs
            settings = replace(settings, known_gms=())
        return replace(settings, **{name: choice.id for name, choice in chosen.items() if choice})

    table = await rearrange(interaction.client.games, caller, change, partial(channel_chain, interaction))
    actor, remarks = table.actor(caller), []
    if not actor.gm:
        remarks.append("⚠️ You don't have the GM role, so of the `/gm` commands you keep only this one.")
    if not table.for_gm.founded:
        remarks.append(next_step_line(table.for_gm, actor))
    await show_table(interaction, table, remarks)
