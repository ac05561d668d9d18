"""Actions that need no reply, because the message that was pressed is about to show what they did."""

from bot.client import Interaction
from bot.table import Table
from cogs.kit.auto_defer import stop_watching
from cogs.kit.panel_controls import back_to_panel, in_panel
from cogs.kit.replies import reply, text_message
from cogs.kit.viewer import caller_of
from rules.core.action import Action
from rules.embeds.panel import outcome_text


async def act_quietly(interaction: Interaction, action: Action, table_id: int | None = None) -> Table:
    """Even a private reply would push the pressed message up the screen, so a press in public gets none."""
    bot = interaction.client
    played = await bot.games.play(caller_of(interaction, table_id), action)
    interaction.extras["saved"] = True
    bot.dispatch("played", played, interaction.channel_id, interaction)
    await stop_watching(interaction)
    if in_panel(interaction):
        await back_to_panel(interaction, f"✓ {outcome_text(played.entry.report)}")
    elif interaction.response.is_done() or not interaction.message or interaction.message.flags.ephemeral:
        await reply(interaction, text_message("✓ Done. The table can see it."), ephemeral=True)
    else:
        await interaction.response.defer()
    return played.table
