from discord import app_commands

from bot.client import Interaction
from cogs.kit.actions import act
from cogs.kit.autocomplete import autocomplete, legal, legal_skills
from rules.orders.order import Order
from rules.orders.perform import Perform


@app_commands.command()
@app_commands.describe(hex="Its number, such as 4.20, or its name", skill="Left out, the kingdom's best")
@autocomplete(hex=legal("claim-hex", "hex"), skill=legal_skills("claim-hex"))
async def claimhex(interaction: Interaction, hex: str, skill: str = "") -> None:
    """Claim an explored hex next to the kingdom."""
    await act(interaction, Perform(Order("claim-hex", skill, hex=hex)))
