from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from cogs.kit.acting import act
from rules.turn.ending import EndTurn
from rules.turn.starting import StartTurn


class Turns(commands.GroupCog, group_name="turn", group_description="The kingdom turn"):
    @app_commands.command()
    async def start(self, interaction: Interaction) -> None:
        """Open the next turn and run its Upkeep."""
        await act(interaction, StartTurn())

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """Run the Event phase and close the turn."""
        await act(interaction, EndTurn())


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Turns())
