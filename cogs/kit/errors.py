"""The one place where components are routed, and where errors become replies."""

import logging
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from bot.store.errors import StoreError
from cogs.kit.components import ROUTES
from cogs.kit.replying import reply, sentence
from rules.refusal import Refusal

log = logging.getLogger(__name__)
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def explain(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        text = str(error)
    elif isinstance(error, app_commands.TransformerError):
        text = "Discord couldn't tell what one of those options refers to. Pick it from the list, and try again."
    elif isinstance(error, StoreError):
        log.error("The store failed in guild %s", interaction.guild_id, exc_info=error)
        text = f"{error} Nothing was changed."
    else:
        log.error("Interaction %s failed in guild %s", interaction.id, interaction.guild_id, exc_info=error)
        outcome = "The action itself was saved" if interaction.extras.get("saved") else "Nothing was changed"
        text = f"Something went wrong in the bot. {outcome}. Its host can find error {interaction.id} in the log."
    await reply(interaction, sentence(text), ephemeral=True)


class Components(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _ROUTED:
            return
        name, *arguments = cast("dict[str, str]", interaction.data)["custom_id"].split("|")
        try:
            if name not in ROUTES:
                raise Refusal("That button no longer does anything. `/turn show` has what is open now.")
            await ROUTES[name](interaction, *arguments)
        except Exception as error:
            await explain(interaction, error)


async def setup(bot: KingdomBot) -> None:
    bot.tree.error(explain)
    await bot.add_cog(Components())
