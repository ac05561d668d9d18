"""What the bot must be allowed to do in a channel."""

from collections.abc import Iterable

import discord

from rules.wording import listed

TO_SHOW = ("embed_links", "attach_files")
TO_POST = ("view_channel", "send_messages", *TO_SHOW)


def lacking(granted: discord.Permissions, needed: Iterable[str]) -> str:
    """By the names that Discord's settings give them, or ""."""
    return listed(name.replace("_", " ").title() for name in needed if not getattr(granted, name))
