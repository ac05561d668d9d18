"""What the bot must be allowed to do in a channel, and why a message doesn't reach one."""

from collections.abc import Iterable
from http import HTTPStatus

import aiohttp
import discord

from rules.base.wording import listed

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)  # Discord refused a request, or never got it
_GONE = "that channel is gone. Choose another with `/gm setup`"
_CAUSES: dict[int, str] = {
    HTTPStatus.FORBIDDEN: "the bot isn't allowed to post there. `/gm setup` shows what it lacks",
    HTTPStatus.NOT_FOUND: _GONE,
}
THREAD_IS_ARCHIVED = 50083  # Discord's error code. Such a thread allows posts, but no edits
DISPLAY_PERMISSIONS = ("embed_links", "attach_files")


async def channel_problem(guild: discord.Guild | None, channel_id: int) -> str:
    """A clause that says what keeps the bot from posting there and how to mend it, or "" if no problem is known."""
    if not guild or guild.unavailable:
        return ""
    try:
        # Discord tells a bot of every channel, but only of those threads that are open and that it is in.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.NotFound:
        return _GONE
    except discord.Forbidden:
        return (
            f"the bot can't see the thread <#{channel_id}>. If it is private, mention the bot in it, which adds it; "
            "if not, grant View Channel in the channel that holds it"
        )
    except SEND_ERRORS:
        return ""
    # A thread or a forum post has its channel's permissions, and there only Send Messages in Threads counts.
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not parent:
        return _GONE
    # A text channel's own `permissions_for` also drops whatever depends on a missing permission.
    granted = discord.abc.GuildChannel.permissions_for(parent, guild.me)
    to_send = "send_messages" if parent is channel else "send_messages_in_threads"
    if missing := lacking(granted, ("view_channel", to_send, *DISPLAY_PERMISSIONS)):
        return f"the bot lacks {missing} in <#{parent.id}>. Grant that in the channel's permissions"
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        return f"the thread <#{channel_id}> is locked. Unlock it, or choose another channel with `/gm setup`"
    return ""


async def why_unsent(guild: discord.Guild | None, channel_id: int, error: Exception) -> str:
    """A clause that says why a post failed, and how to mend that."""
    status = error.status if isinstance(error, discord.HTTPException) else 0
    if status == HTTPStatus.FORBIDDEN and (problem := await channel_problem(guild, channel_id)):
        return problem
    return _CAUSES.get(status, "Discord didn't take it")


def lacking(granted: discord.Permissions, needed: Iterable[str]) -> str:
    """The missing permissions, named as in Discord's settings, or "" if none is missing."""
    names = (name.replace("_", " ").title() for name in needed if not getattr(granted, name))
    return listed(name.replace(" In ", " in ") for name in names)
