from bot.client import Interaction
from cogs.kingdom import kingdom
from cogs.kit.looking import look
from cogs.kit.replying import Message, reply
from rules.export import export


@kingdom.command(name="export")
async def export_kingdom(interaction: Interaction) -> None:
    """The kingdom as a JSON file. A GM's copy has the secrets."""
    sight = await look(interaction)
    realm = sight.table.for_gm if sight.actor.gm else sight.realm
    note = "This copy holds the GM's secrets." if sight.actor.gm else "This copy holds what the players know."
    await reply(interaction, Message(content=note, file=("kingdom.json", export(realm))), ephemeral=sight.actor.gm)
