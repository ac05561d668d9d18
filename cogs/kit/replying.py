"""Getting a message to the member or the table, however late it is."""

import asyncio
import io
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.client import Interaction, KingdomBot
from cogs.kit.components import Row, view
from rules.embeds.text import plain
from rules.wording import shortened

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 2  # Discord allows 3
Editor = Callable[..., Awaitable[object]]


@dataclass
class Message:
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    content: str | None = None  # already escaped
    picture: Callable[[], bytes | None] | None = None  # drawn off the event loop, and edited in after the text
    pings: Sequence[discord.abc.Snowflake] = ()  # `discord.Object`s, with `type=discord.Role` for a role
    attached: Sequence[tuple[str, bytes]] = ()  # files, by name

    def parts(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"content": self.content, "embeds": [self.embed] if self.embed else []}
        if any(self.rows):
            parts["view"] = view(*self.rows)
        if self.pings:
            roles = [ping for ping in self.pings if getattr(ping, "type", None) is discord.Role]
            users = [ping for ping in self.pings if ping not in roles]
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=roles)
        return parts

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self.attached]


def sentence(text: str, *rows: Row) -> Message:
    return Message(content=shortened(plain(text), 2000), rows=rows)


@asynccontextmanager
async def patience(interaction: Interaction) -> AsyncIterator[None]:
    """If what is inside takes too long for Discord, hold the interaction open, ephemerally."""
    deferrals: list[asyncio.Task[object]] = []

    def defer() -> None:
        if not interaction.response.is_done():
            deferrals.append(asyncio.create_task(interaction.response.defer(ephemeral=True, thinking=True)))

    timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, defer)
    try:
        yield
    finally:
        timer.cancel()
        for deferral in deferrals:
            with suppress(discord.HTTPException):
                await deferral


async def reply(interaction: Interaction, message: Message, *, ephemeral: bool = False) -> None:
    """A public reply that can't go through the interaction goes to the channel, so that nobody repeats a done deed."""
    await add_picture(interaction.client, message, await send_reply(interaction, message, ephemeral=ephemeral))


async def send_reply(interaction: Interaction, message: Message, *, ephemeral: bool) -> Editor | None:
    """`reply` without the picture. It gives back the way to edit what was sent."""
    response = interaction.response
    try:
        if not response.is_done():
            await response.send_message(**message.parts(), files=message.files(), ephemeral=ephemeral)
            return interaction.edit_original_response
        if response.type is not discord.InteractionResponseType.deferred_channel_message:
            return (
                await interaction.followup.send(
                    **message.parts(), files=message.files(), ephemeral=ephemeral, wait=True
                )
            ).edit
        if ephemeral:
            await interaction.edit_original_response(**message.parts(), attachments=message.files())
            return interaction.edit_original_response
        await interaction.edit_original_response(content="Done: the result is in the channel.")
    except discord.HTTPException as error:
        log.warning("Discord refused the reply to interaction %s: %s", interaction.id, error)
    if ephemeral or interaction.channel_id is None:
        return None
    sent = await try_post(interaction.client, interaction.channel_id, message)
    return sent.edit if sent else None


async def turn_page(interaction: Interaction, message: Message) -> None:
    """Replace a private message with this one. A public message stays as it is, and this one is shown privately."""
    if interaction.message and interaction.message.flags.ephemeral and not interaction.response.is_done():
        parts: dict[str, Any] = {"view": None, **message.parts()}
        await interaction.response.edit_message(**parts, attachments=message.files())
        await add_picture(interaction.client, message, interaction.edit_original_response)
    else:
        await reply(interaction, message, ephemeral=True)


async def post(bot: KingdomBot, channel_id: int, message: Message, nonce: str | None = None) -> discord.Message:
    """Send to a channel, without the picture."""
    channel = bot.get_partial_messageable(channel_id)
    parts: dict[str, Any] = {"nonce": nonce, **message.parts()}
    return await channel.send(**parts, files=message.files())


async def try_post(bot: KingdomBot, channel_id: int, message: Message) -> discord.Message | None:
    try:
        return await post(bot, channel_id, message)
    except discord.HTTPException as error:
        log.warning("Couldn't post in channel %s: %s", channel_id, error)
        return None


async def add_picture(bot: KingdomBot, message: Message, edit: Editor | None) -> None:
    """The text has already gone out, so a picture that fails is logged and nothing more."""
    if not (message.picture and message.embed and edit):
        return
    try:
        async with bot.easel:
            await bot.database.caught_up()
            picture = await asyncio.to_thread(message.picture)
        if picture:
            embed = message.embed.copy().set_image(url="attachment://picture.png")
            await edit(embed=embed, attachments=[discord.File(io.BytesIO(picture), "picture.png")])
    except discord.HTTPException as error:
        log.warning("Discord refused a picture: %s", error)
    except Exception:
        log.exception("A picture couldn't be drawn")
