"""The one message that the bot posts when it joins a server."""

import discord

from bot.client import KingdomBot
from bot.schedule.recurrence import DAY, now
from bot.store import welcomes
from cogs.gm.guide_card import set_up_button
from cogs.kit.channel_problems import channel_problem
from cogs.kit.replies import Message, try_post
from rules.embeds.guide import welcome_embed

NEW_FOR = 7 * DAY  # so that a server which invited the bot while it was offline is welcomed too


async def welcome(bot: KingdomBot, guild: discord.Guild) -> None:
    """Discord announces a server again on each reconnect, so the welcome is recorded before it is posted."""
    joined_at = int(guild.me.joined_at.timestamp()) if guild.me and guild.me.joined_at else 0
    new_since = now() - NEW_FOR
    if joined_at < new_since or not (channel := await _open_channel(guild)):
        return
    is_first = await bot.database.write(welcomes.claim, guild.id, joined_at, new_since)
    if is_first and not await welcomes.has_table(bot.database, guild.id):
        await try_post(bot, channel.id, Message(welcome_embed(), [[set_up_button()]]))


async def _open_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The server's channel for notices, or else the first in which the bot may post."""
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        if not await channel_problem(guild, channel.id):
            return channel
    return None


async def setup(bot: KingdomBot) -> None:
    async def on_guild(guild: discord.Guild) -> None:
        await welcome(bot, guild)

    bot.add_listener(on_guild, "on_guild_join")
    bot.add_listener(on_guild, "on_guild_available")
