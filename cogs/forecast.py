from discord import app_commands

from bot.client import Interaction
from cogs.kit.cards import CARDS, Card, show_card
from rules.embeds.forecast import forecast_pages

CARDS["forecast"] = Card(forecast_pages, slow=True)


@app_commands.command()
async def forecast(interaction: Interaction) -> None:
    """The next Upkeep, line by line."""
    await show_card(interaction, "forecast")
