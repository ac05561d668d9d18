"""Who the GMs are. The `guilds` intent doesn't list a role's members, so GMs are noted as they use commands."""

from contextlib import suppress

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Interaction, KingdomBot
from bot.table import Caller, Table, TableSettings
from cogs.gm.command_groups import gm
from cogs.kit.viewer import caller_of
from rules.base.refusal import Refusal

MOST_KNOWN_GMS = 3


def _with_caller_noted(table: Table, caller: Caller, used_gm_command: bool) -> TableSettings:
    """With no GM role every server manager counts as a GM, so only those who use a `/gm` command are noted."""
    settings, member = table.settings, caller.member_id
    if not table.actor(caller).gm:
        return replace(settings, known_gms=tuple(known for known in settings.known_gms if known != member))
    if member and member not in settings.known_gms and (settings.gm_role_id or used_gm_command):
        return replace(settings, known_gms=(*settings.known_gms, member)[-MOST_KNOWN_GMS:])
    return settings


async def on_app_command_completion(
    interaction: Interaction, command: app_commands.Command[commands.Cog, ..., None]
) -> None:
    games, used_gm_command = interaction.client.games, command.root_parent is gm
    with suppress(Refusal):  # the command needed no table
        caller = caller_of(interaction)
        table = await games.tables.find(caller)
        if table.id and _with_caller_noted(table, caller, used_gm_command) != table.settings:
            await games.configure(caller, lambda latest: _with_caller_noted(latest, caller, used_gm_command))


async def setup(bot: KingdomBot) -> None:
    bot.add_listener(on_app_command_completion)
