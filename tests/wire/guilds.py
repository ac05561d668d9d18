"""What the tests' Discord knows: its servers, their channels and messages, and whom a mention notifies."""

import itertools
import re
from dataclasses import dataclass, field

import discord

from bot.invite import PERMISSIONS

TIMESTAMP = "2026-01-01T00:00:00+00:00"
EPHEMERAL = 64
_counter = itertools.count(10**9)


def new_id():
    """Ids grow, as Discord's do. As a guild's, it is of shard 0 out of 1 or 2."""
    return next(_counter) << 23


@dataclass(eq=False)
class Role:
    name: str
    mentionable: bool = False
    id: int = field(default_factory=new_id)

    def payload(self):
        return {"id": str(self.id), "name": self.name, "mentionable": self.mentionable, "permissions": "0"}


@dataclass(eq=False)
class Member:
    name: str
    manages_server: bool = False
    roles: list[Role] = field(default_factory=list)
    id: int = field(default_factory=new_id)

    def user(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None, "bot": self is BOT}

    def payload(self):
        return {
            "user": self.user(),
            "roles": [str(role.id) for role in self.roles],
            "permissions": str(discord.Permissions(manage_guild=self.manages_server).value),
            "joined_at": TIMESTAMP,
            "flags": 0,
        }


BOT = Member("Kingdom Bot")


@dataclass(eq=False)
class Channel:
    guild: "Guild" = field(repr=False)
    type: discord.ChannelType = discord.ChannelType.text
    denied: tuple[str, ...] = ()  # to the bot; a thread has its parent's
    parent: "Channel | None" = None
    archived: bool = False
    locked: bool = False
    id: int = field(default_factory=new_id)

    def overwrite(self):
        return self.parent.overwrite() if self.parent else discord.Permissions(**dict.fromkeys(self.denied, True))

    def granted(self):
        granted = PERMISSIONS & ~self.overwrite()
        return granted if granted.view_channel else discord.Permissions.none()

    def is_visible(self):
        """Nobody adds the bot to a private thread here."""
        return self.granted().view_channel and self.type is not discord.ChannelType.private_thread

    def may_post(self):
        return self.granted().send_messages_in_threads if self.parent else self.granted().send_messages

    def payload(self):
        payload = {"id": str(self.id), "guild_id": str(self.guild.id), "type": self.type.value, "name": "kingdom"}
        if not self.parent:
            overwrite = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str(self.overwrite().value)}
            return {**payload, "position": 0, "permission_overwrites": [overwrite]}
        state = {"archived": self.archived, "locked": self.locked}
        return {
            **payload,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.guild.owner.id),
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {**state, "auto_archive_duration": 60, "archive_timestamp": TIMESTAMP},
        }


class Guild:
    """With Discord's defaults: the GM role can't be mentioned, and the bot has only what its invite asks for."""

    def __init__(self, shard=0):
        self.id = new_id() + (shard << 22)
        self.gm_role = Role("GM")
        self.owner, self.gm = Member("owner", manages_server=True), Member("gm", manages_server=True)
        self.ruler, self.warden = Member("ruler"), Member("warden")
        self.members = [self.owner, self.gm, self.ruler, self.warden]
        self.channels = []
        self.channel = self.add_channel()

    def add_channel(self, **details):
        self.channels.append(Channel(self, **details))
        return self.channels[-1]

    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(PERMISSIONS.value)}
        threads = [channel for channel in self.channels if channel.parent]
        return {
            "id": str(self.id),
            "name": "A server",
            "owner_id": str(self.owner.id),
            "roles": [everyone, self.gm_role.payload()],
            "members": [BOT.payload()],  # all that the `guilds` intent brings
            "channels": [channel.payload() for channel in self.channels if not channel.parent],
            "threads": [thread.payload() for thread in threads if thread.is_visible() and not thread.archived],
        }

    def notified_by(self, body):
        """Only a new, public message's content notifies, and only as far as `allowed_mentions` lets it."""
        allowed = body.get("allowed_mentions", {"parse": ["users", "roles"]})

        def mentioned(kind, pattern):
            ids = set(map(int, re.findall(pattern, body.get("content") or "")))
            return ids if kind in allowed.get("parse", ()) else ids & set(map(int, allowed.get(kind, ())))

        users, roles = mentioned("users", r"<@!?(\d+)>"), mentioned("roles", r"<@&(\d+)>")
        return {
            member
            for member in self.members
            if member.id in users or any(role.mentionable and role.id in roles for role in member.roles)
        }


class Message:
    def __init__(self, channel, body, files, interaction=None):
        self.id, self.channel, self.interaction = new_id(), channel, interaction
        self.body, self.files, self.deleted = body, files, False
        self.private = bool((body.get("flags") or 0) & EPHEMERAL)
        self.notified = set() if self.private else channel.guild.notified_by(body)

    def __repr__(self):
        return repr(self.text)

    def edit(self, body, files):
        self.body = self.body | body
        if "attachments" in body:
            self.files = files

    @property
    def text(self):
        parts = [self.body.get("content")]
        for embed in self.body.get("embeds") or ():
            fields = [part for entry in embed.get("fields", ()) for part in (entry["name"], entry["value"])]
            parts += [embed.get("title"), embed.get("description"), *fields]
        return "\n".join(filter(None, parts)).replace("**", "").replace("\\", "")

    @property
    def is_refusal(self):
        """A bare private sentence. One that reports success starts with a tick."""
        return self.private and not (self.body.get("embeds") or self.components or self.text.startswith("✓"))

    @property
    def components(self):
        return [item for row in self.body.get("components") or () for item in row["components"]]

    def payload(self):
        payload = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.user(),
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "attachments": [
                {"id": str(self.id), "filename": name, "size": len(data), "url": "", "proxy_url": ""}
                for name, data in self.files.items()
            ],
            "flags": EPHEMERAL if self.private else 0,
        }
        if asked := self.interaction:
            payload["interaction_metadata"] = {"id": str(asked.id), "type": asked.type, "user": asked.member.user()}
        return payload
