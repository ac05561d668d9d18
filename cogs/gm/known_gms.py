"""Who the GMs are. With only the `guilds` intent Discord won't say who holds a role, so the bot notes whom it sees."""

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


def _after_seeing(table: Table, caller: Caller, doing_gm_work: bool) -> TableSettings:
    """With no GM role, any manager of the server may act as GM, but only those who do are noted."""
    settings, member = table.settings, caller.member_id
    if not table.actor(caller).gm:
        return replace(settings, known_gms=tuple(known for known in settings.known_gms if known != member))
    if member and member not in settings.known_gms and (settings.gm_role_id or doing_gm_work):
        return replace(settings, known_gms=(*settings.known_gms, member)[-MOST_KNOWN_GMS:])
    return settings


class Roster(commands.Cog):
    @commands.Cog.listener()
    async def on_app_command_completion(
        self, interaction: Interaction, command: app_commands.Command[commands.Cog, ..., None]
    ) -> None:
        games, doing_gm_work = interaction.client.games, command.root_parent is gm
        with suppress(Refusal):  # the command needed no table
            caller = caller_of(interaction)
            table = await games.tables.find(caller)
            if table.id and _after_seeing(table, caller, doing_gm_work) != table.settings:
                await games.configure(caller, lambda latest: _after_seeing(latest, caller, doing_gm_work))


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Roster())
