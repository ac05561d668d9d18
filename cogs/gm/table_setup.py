from functools import partial

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.table import Table, TableSettings
from bot.table_bindings import rearrange
from cogs.gm.command_groups import gm
from cogs.kit.channel_problems import channel_problem
from cogs.kit.replies import Message, reply
from cogs.kit.viewer import caller_of, channel_chain
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.embeds.help import next_step_line
from rules.embeds.pages import Block, paginate


@gm.command(name="setup")
@app_commands.describe(channel="For announcements", gm_role="Who is a GM", player_role="Who may play")
async def set_up(
    interaction: Interaction,
    channel: discord.TextChannel | discord.Thread | None = None,
    gm_role: discord.Role | None = None,
    player_role: discord.Role | None = None,
) -> None:
    """Set the table's channel and roles."""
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
    settings = table.settings
    lines = [
        f"**Channel**: <#{settings.channel_id}>",
        f"**GM**: {f'<@&{settings.gm_role_id}>' if settings.gm_role_id else 'anyone with Manage Server'}",
        f"**Players**: the leaders{f' and <@&{settings.player_role_id}>' if settings.player_role_id else ''}",
    ]
    if not table.actor(caller).gm:
        lines.append("⚠️ You don't have the GM role, so of the `/gm` commands you keep only this one.")
    lines += await channel_warnings(interaction, settings.channel_id or 0)
    if not table.for_gm.founded:
        lines.append(next_step_line(table.for_gm, table.actor(caller)))
    await reply(interaction, Message(paginate("The table", [Block("", lines)])[0]), ephemeral=True)


async def channel_warnings(interaction: Interaction, channel_id: int) -> list[str]:
    problem = await channel_problem(interaction.guild, channel_id)
    return [f"⚠️ Announcements may fail: {problem}."] if problem else []
