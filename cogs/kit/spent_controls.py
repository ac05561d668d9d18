"""Removing used controls from their messages. This is only a courtesy: the write path refuses them anyway."""

from contextlib import suppress

import discord

from bot.client import Interaction, KingdomBot
from bot.presses import UsedUp
from bot.table import Table
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.prompts import asker_of, is_editable, retire_prompt
from cogs.kit.replies import reply, text_message, turn_page
from cogs.kit.routes import Once, RouteCall, spends_the_card


def note_what_it_spends(interaction: Interaction, call: RouteCall, custom_id: str) -> None:
    if spends_the_card(interaction, call):
        interaction.extras["card"] = asker_of(interaction)
    elif call.route.once in (Once.CARD, Once.CONTROL):
        spends_controls(interaction, custom_id)


def spends_controls(interaction: Interaction, address: str) -> None:
    """If this press is played, remove the controls whose ids start with `address` from its public message."""
    interaction.extras["controls"] = address


def show_spent(interaction: Interaction, table: Table, *, on_board: bool) -> None:
    """Call this once the action is saved and answered. The board is skipped, since it is redrawn anyway."""
    message, board = interaction.message, table.settings.board
    if card := interaction.extras.get("card"):
        remark = "✓ The board has it." if on_board else "✓ Played. The result is in the channel."
        retire_prompt(interaction, remark, card)
    is_result = message and not message.flags.ephemeral and not (board and board[1] == message.id)
    if is_result and (address := interaction.extras.get("controls")):
        interaction.client.dispatch("controls_spent", message, address)
    elif message and message.flags.ephemeral and interaction.extras.get("controls"):
        retire_prompt(interaction)


async def refuse_used_up(interaction: Interaction, why: UsedUp) -> None:
    """If the bot can no longer edit the pressed private card, the refusal replaces it, which removes its buttons."""
    if "card" in interaction.extras and not is_editable(interaction):
        await turn_page(interaction, text_message(str(why)))
        return
    await reply(interaction, text_message(str(why)), ephemeral=True)
    if "card" in interaction.extras:
        retire_prompt(interaction)


async def on_controls_spent(message: discord.Message, address: str) -> None:
    view = discord.ui.View.from_message(message)
    for item in view.children:
        if f"{getattr(item, 'custom_id', '')}|".startswith(f"{address}|"):
            view.remove_item(item)
        elif isinstance(item, discord.ui.Select):
            item.required = False  # as it was sent, which `from_message` loses
    view.stop()  # or discord.py would keep it in memory
    with suppress(*SEND_ERRORS):  # it was deleted, or the bot can't see the channel
        await message.edit(view=view)


async def setup(bot: KingdomBot) -> None:
    bot.add_listener(on_controls_spent)
