"""The `/kingdom` commands."""

from discord import app_commands

from bot.client import KingdomBot

kingdom = app_commands.Group(name="kingdom", description="The kingdom as a whole")


async def setup(bot: KingdomBot) -> None:
    bot.tree.add_command(kingdom)
