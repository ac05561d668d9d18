"""What the bot must be allowed to do in a channel."""

from collections.abc import Iterable

import discord

from rules.wording import listed

TO_SHOW = ("embed_links", "attach_files")


def lacking(granted: discord.Permissions, needed: Iterable[str]) -> str:
    """By the names that Discord's settings give them, or ""."""
    names = (name.replace("_", " ").title() for name in needed if not getattr(granted, name))
    return listed(name.replace(" In ", " in ") for name in names)
