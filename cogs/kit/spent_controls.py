"""Showing that a control is used up. The write path refuses it in any case: this only spares members the try."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from bot.presses import UsedUp
from bot.table import Table
from cogs.kit.channel_problems import UNSENT
from cogs.kit.prompts import asker_of, is_in_reach, retire_prompt
from cogs.kit.replies import reply, sentence, turn_page
from cogs.kit.routes import Once, RouteCall, spends_the_card


def note_what_it_spends(interaction: Interaction, call: RouteCall, custom_id: str) -> None:
    if spends_the_card(interaction, call):
        interaction.extras["card"] = asker_of(interaction)
    elif call.route.once in (Once.CARD, Once.CONTROL):
        spends_controls(interaction, custom_id)


def spends_controls(interaction: Interaction, address: str) -> None:
    """If this press is played, the controls at or under that address go from its public message."""
    interaction.extras["controls"] = address


def show_spent(interaction: Interaction, table: Table) -> None:
    """Once the interaction's action is saved and answered. The board is left alone, since it is drawn afresh."""
    message, board = interaction.message, table.settings.board
    if card := interaction.extras.get("card"):
        retire_prompt(interaction, "✓ Played. The result is in the channel.", card)
    is_result = message and not message.flags.ephemeral and not (board and board[1] == message.id)
    if is_result and (address := interaction.extras.get("controls")):
        interaction.client.dispatch("controls_spent", message, address)


async def refuse_used_up(interaction: Interaction, why: UsedUp) -> None:
    """A private card that the bot can no longer edit gives way to the refusal, which is the one way left to it."""
    if "card" in interaction.extras and not is_in_reach(interaction):
        await turn_page(interaction, sentence(str(why)))
        return
    await reply(interaction, sentence(str(why)), ephemeral=True)
    if "card" in interaction.extras:
        retire_prompt(interaction)


class Spent(commands.Cog):
    @commands.Cog.listener()
    async def on_controls_spent(self, message: discord.Message, address: str) -> None:
        view = discord.ui.View.from_message(message)
        for item in view.children:
            if f"{getattr(item, 'custom_id', '')}|".startswith(f"{address}|"):
                view.remove_item(item)
            elif isinstance(item, discord.ui.Select):
                item.required = False  # as it was sent, which `from_message` loses
        view.stop()  # or discord.py would keep it
        with suppress(*UNSENT):  # it was deleted, or the bot can't see the channel
            await message.edit(view=view)


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Spent())
