from bot import history
from bot.client import Interaction
from cogs.gm.groups import gm
from cogs.kit.acting import deliver
from cogs.kit.looking import caller_of


@gm.command()
async def undo(interaction: Interaction) -> None:
    """Take back the latest action."""
    await deliver(interaction, history.undo(interaction.client.games, caller_of(interaction)), private=True)
