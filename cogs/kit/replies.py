"""Getting a message to the member or the table, however late it is."""

import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, NamedTuple

import discord

from bot.client import Interaction, KingdomBot
from bot.map_arts import ArtJob
from cogs.kit.auto_defer import stop_watching
from cogs.kit.channel_problems import DISPLAY_PERMISSIONS, SEND_ERRORS, lacking, why_unsent
from cogs.kit.components import Row, view_of
from cogs.kit.panel_controls import in_panel, with_way_back
from rules.base.wording import shortened
from rules.embeds.markdown import plain

log = logging.getLogger(__name__)
Editor = Callable[..., Awaitable[object]]
Drawing = Callable[[], bytes | None] | ArtJob[bytes | None]


class Sent(NamedTuple):
    edit: Editor
    message_id: int | None


@dataclass
class Message:
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    content: str | None = None  # already escaped
    picture: Drawing | None = None  # drawn off the event loop, and edited in after the text
    pings: Sequence[discord.abc.Snowflake] = ()  # `discord.Object`s, with `type=discord.Role` for a role
    attached: Sequence[tuple[str, bytes]] = ()  # files, by name
    above: Sequence[discord.Embed] = ()  # further embeds, shown before `embed`
    alt_text: str | None = None  # of an attached picture

    @property
    def embeds(self) -> list[discord.Embed]:
        return [] if self.embed is None else [*self.above, self.embed]

    def parts(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"content": self.content, "embeds": self.embeds}
        if any(self.rows):
            parts["view"] = view_of(self.rows)
        if self.pings:
            roles = [ping for ping in self.pings if getattr(ping, "type", None) is discord.Role]
            users = [ping for ping in self.pings if ping not in roles]
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=roles)
        return parts

    def replacing_parts(self) -> dict[str, Any]:
        """For an edit, which would otherwise leave the old controls on a message that now has none."""
        return {"view": None, **self.parts()}

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name, description=self.alt_text) for name, data in self.attached]


def text_message(text: str, *rows: Row) -> Message:
    """A message of plain text, which this escapes."""
    return Message(content=shortened(plain(text), 2000), rows=rows)


async def reply(interaction: Interaction, message: Message, *, ephemeral: bool = False) -> None:
    """If the interaction can't carry a public reply, it is posted in the channel, so that nobody acts twice."""
    if sent := await send_reply(interaction, message, ephemeral=ephemeral):
        await add_picture(interaction.client, message, sent.edit, interaction.guild_id)


async def send_reply(interaction: Interaction, message: Message, *, ephemeral: bool) -> Sent | None:
    """`reply` without the picture."""
    await stop_watching(interaction)
    message = _with_permissions_explained(interaction, message)
    try:
        if answer := await _respond(interaction, message, ephemeral=ephemeral):
            return answer
    except SEND_ERRORS as error:
        log.warning("Discord refused the reply to interaction %s: %s", interaction.id, error)
    channel_id = None if ephemeral else interaction.channel_id
    if channel_id and (sent := await try_post(interaction.client, channel_id, message)):
        return Sent(sent.edit, sent.id)
    if channel_id and interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        with suppress(*SEND_ERRORS):  # a follow-up needs no permission in the channel
            return await _follow_up(interaction, message, ephemeral=False)
    saved = " The action itself was saved: see `/log`." if interaction.extras.get("saved") else ""
    with suppress(*SEND_ERRORS):
        await _respond(interaction, text_message(f"Discord wouldn't take the bot's reply.{saved}"), ephemeral=True)
    return None


async def _respond(interaction: Interaction, message: Message, *, ephemeral: bool) -> Sent | None:
    """Gives None for a public message after a deferral: a deferred reply is ephemeral, and can't be made public."""
    response, parts, files = interaction.response, message.parts(), message.files()
    if not response.is_done():
        answer = await response.send_message(**parts, files=files, ephemeral=ephemeral)
        return Sent(interaction.edit_original_response, answer.message_id)
    if response.type is not discord.InteractionResponseType.deferred_channel_message:
        return await _follow_up(interaction, message, ephemeral=ephemeral)
    if ephemeral:
        original = await interaction.edit_original_response(**parts, attachments=files)
        return Sent(interaction.edit_original_response, original.id)
    await interaction.edit_original_response(content="Done: the result is in the channel.")
    return None


async def _follow_up(interaction: Interaction, message: Message, *, ephemeral: bool) -> Sent:
    followup = await interaction.followup.send(**message.parts(), files=message.files(), ephemeral=ephemeral, wait=True)
    return Sent(followup.edit, followup.id)


async def follow_up(interaction: Interaction, message: Message) -> Sent | None:
    """Send a further private message after the reply, which stays as it is."""
    with suppress(*SEND_ERRORS):  # the interaction has expired
        sent = await _follow_up(interaction, message, ephemeral=True)
        await add_picture(interaction.client, message, sent.edit, interaction.guild_id)
        return sent
    return None


async def warn(interaction: Interaction, warning: str) -> None:
    """Send a private warning after the reply. `warning` is already escaped."""
    await follow_up(interaction, Message(content=f"⚠️ {warning}"))


def _with_permissions_explained(interaction: Interaction, message: Message) -> Message:
    needed = compress(DISPLAY_PERMISSIONS, (message.embed is not None, message.picture or message.attached))
    if not (interaction.guild_id and (missing := lacking(interaction.app_permissions, needed))):
        return message
    # Where the bot can't see a channel it has no other permission either, and granting those wouldn't help.
    missing = lacking(interaction.app_permissions, ["view_channel"]) or missing
    warning = (
        f"⚠️ The bot lacks {missing} here, so its cards, pictures or files may not show. "
        "A server manager can grant that in the channel's permissions."
    )
    return replace(message, content=shortened(f"{warning}\n{message.content or ''}".strip(), 2000))


async def turn_page(interaction: Interaction, message: Message) -> None:
    """Replace a private message with this one. A public message stays as it is, and this one is shown privately."""
    await stop_watching(interaction)
    response, is_private = interaction.response, interaction.message and interaction.message.flags.ephemeral
    if not is_private or response.type not in (None, discord.InteractionResponseType.deferred_message_update):
        await reply(interaction, message, ephemeral=True)
        return
    if in_panel(interaction):
        message = replace(message, rows=with_way_back(message.rows))
    edit = interaction.edit_original_response if response.is_done() else response.edit_message
    await edit(**message.replacing_parts(), attachments=message.files())
    await add_picture(interaction.client, message, interaction.edit_original_response, interaction.guild_id)


def message_at(bot: KingdomBot, channel_id: int, message_id: int) -> discord.PartialMessage:
    """To edit or delete, without fetching it."""
    return bot.get_partial_messageable(channel_id).get_partial_message(message_id)


async def post(bot: KingdomBot, channel_id: int, message: Message, nonce: str | None = None) -> discord.Message:
    """Send to a channel, without the picture."""
    channel = bot.get_partial_messageable(channel_id)
    parts: dict[str, Any] = {"nonce": nonce, **message.parts()}
    return await channel.send(**parts, files=message.files())


async def try_post(
    bot: KingdomBot, channel_id: int, message: Message, telling: Interaction | None = None, failure: str = ""
) -> discord.Message | None:
    """Gives None if the post fails. The member behind `telling` then gets `failure` and its cause as a warning."""
    try:
        return await post(bot, channel_id, message)
    except SEND_ERRORS as error:
        log.warning("Couldn't post in channel %s: %s", channel_id, error)
        if telling:
            await warn(telling, f"{failure}: {await why_unsent(telling.guild, channel_id, error)}.")
        return None


async def add_picture(bot: KingdomBot, message: Message, edit: Editor, guild_id: int | None) -> None:
    """The text has already gone out, so a picture that fails is logged and nothing more."""
    if not (message.picture and message.embed):
        return
    try:
        if isinstance(message.picture, ArtJob):
            picture = await bot.map_arts.run(guild_id or 0, message.picture)
        else:
            picture = await bot.workers.heavy(guild_id or 0, message.picture)
        if picture:
            embed = message.embed.copy().set_image(url="attachment://picture.png")
            with io.BytesIO(picture) as png:  # closed here, since a reference cycle in discord.py keeps it alive
                await edit(embeds=[*message.above, embed], attachments=[discord.File(png, "picture.png")])
    except SEND_ERRORS as error:
        log.warning("Discord refused a picture: %s", error)
    except Exception:
        log.exception("A picture couldn't be drawn")
