from bot.client import Interaction
from bot.housekeeping import forget_member
from cogs.kit.components import button
from cogs.kit.looking import caller_of
from cogs.kit.replying import reply, sentence, turn_page
from cogs.kit.routes import route
from cogs.me import me


@me.command()
async def forget(interaction: Interaction) -> None:
    """Erase your Discord id from this server's kingdoms. Asks first."""
    caller_of(interaction)
    warning = (
        "Erase your Discord id from every kingdom in this server? You lose control of any leader that you play, "
        "until the GM assigns you again. Names stay in the story as text; the GM can rename a leader."
    )
    await reply(interaction, sentence(warning, [button("Forget me", "forget-me", danger=True)]), ephemeral=True)


@route("forget-me")
async def forget_for_good(interaction: Interaction) -> None:
    benched = await forget_member(interaction.client.games, caller_of(interaction).guild_id, interaction.user.id)
    but = ", but for the GM's bench, which keeps it until they lift that" * benched
    await turn_page(interaction, sentence(f"✓ Your id is erased{but}. The host's backups drop it as they rotate."))
