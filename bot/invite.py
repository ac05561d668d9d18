"""The link that adds the bot to a server."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invite_link(bot: discord.Client) -> str:
    return discord.utils.oauth_url(str(bot.application_id), permissions=PERMISSIONS)
