"""A Discord that answers every request at once and keeps nothing.

For a crowd, where simcord won't do: its own work grows with the square of the crowd, and it holds timers back.
"""

import asyncio
import json
from itertools import count
from pathlib import Path
from time import perf_counter

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

CHANNELS, ROLES = 10, 5  # in each guild
MEMBER = 7
_USER = {"id": MEMBER, "username": "ruler", "discriminator": "0", "avatar": None}
_MESSAGE = {"id": 1, "channel_id": 1, "type": 0, "content": "", "author": _USER}


def channel_of(guild_id, number=0):
    return guild_id * 10**9 + number


class StubDiscord(AsyncWebhookAdapter):
    def __init__(self, bot):
        super().__init__()
        self.state, self.interactions = bot._connection, 0
        self.acknowledged, self.deferred, self._message_ids = [], 0, count(2)
        self.state.user = discord.ClientUser(state=self.state, data={**_USER, "id": 1})
        bot.http.request, bot.http.get_from_cdn = self.request, self.fetch_file
        async_context.set(self)

    async def request(self, route, session=None, **request):
        body = request.get("payload") or request.get("json")
        if request.get("multipart"):
            body = json.loads(request["multipart"][0]["value"])
        json.dumps(body)
        if route.path.endswith("/callback"):
            self.acknowledged.append(perf_counter())
            self.on_reply(int(route.webhook_id), body)
            self.deferred += body["type"] == discord.InteractionResponseType.deferred_channel_message.value
        await asyncio.sleep(0)
        if route.path.endswith("/callback"):
            return {"interaction": {"id": 1}}
        return _MESSAGE | {"id": next(self._message_ids)}  # or every result would seem to be on one message

    def on_reply(self, interaction_id, body):
        """For a subclass."""

    def add_guild(self, guild_id):
        channels = [
            {"id": channel_of(guild_id, n), "type": 0, "name": f"channel-{n}", "position": n} for n in range(CHANNELS)
        ]
        roles = [{"id": channel_of(guild_id, 100 + n), "name": f"Role {n}"} for n in range(ROLES)]
        self.state._add_guild_from_data({"id": guild_id, "name": "A guild", "channels": channels, "roles": roles})

    async def fetch_file(self, url):
        return await asyncio.to_thread(Path(url).read_bytes)

    def slash(self, guild_id, command, *, gm=False, **options):
        """An option is text, a number, or the `Path` of a file to attach."""
        self.interactions += 1
        given, files = [], {}
        for name, value in options.items():
            if isinstance(value, Path):
                files["1"] = {
                    "id": 1,
                    "filename": name,
                    "size": value.stat().st_size,
                    "url": str(value),
                    "proxy_url": "",
                }
                given.append({"name": name, "type": 11, "value": "1"})
            else:
                given.append({"name": name, "type": 4 if isinstance(value, int) else 3, "value": value})
        name, *inner = command.split()
        for depth, word in enumerate(reversed(inner)):
            given = [{"name": word, "type": 2 if depth else 1, "options": given}]
        self.state.parse_interaction_create(
            {
                "id": self.interactions,
                "application_id": 1,
                "type": 2,
                "token": "none",
                "version": 1,
                "guild_id": guild_id,
                "channel": {"id": channel_of(guild_id)},
                "attachment_size_limit": 10**7,
                "app_permissions": discord.Permissions.all().value,
                "member": {
                    "user": _USER,
                    "roles": [],
                    "flags": 0,
                    "permissions": discord.Permissions(manage_guild=gm).value,
                },
                "data": {"id": 1, "name": name, "type": 1, "options": given, "resolved": {"attachments": files}},
            }
        )
