from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from cogs.kit.acting import act
from cogs.kit.looking import look
from cogs.kit.replying import Message, reply
from cogs.kit.suggesting import known_hexes
from rules.export import export
from rules.founding.found import FoundQuickly


class Kingdoms(commands.GroupCog, group_name="kingdom", group_description="The kingdom as a whole"):
    @app_commands.command()
    @app_commands.describe(
        name="The kingdom's name",
        hex="Its first hex",
        capital="Its first village's name",
        quick="Take the recommended choices and eight NPC leaders",
    )
    @app_commands.autocomplete(hex=known_hexes())
    async def found(self, interaction: Interaction, name: str, hex: str, capital: str, quick: bool = False) -> None:
        """GM: found the kingdom."""
        await act(interaction, FoundQuickly(name, hex, capital))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """The kingdom as a JSON file. A GM's copy has the secrets."""
        sight = await look(interaction)
        realm = sight.table.for_gm if sight.actor.gm else sight.realm
        note = "This copy holds the GM's secrets." if sight.actor.gm else "This copy holds what the players know."
        await reply(interaction, Message(content=note, file=("kingdom.json", export(realm))), ephemeral=sight.actor.gm)


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Kingdoms())
