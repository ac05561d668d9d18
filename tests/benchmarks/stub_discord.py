"""A Discord that answers every request at once and keeps nothing.

For a crowd, where simcord won't do: its own work grows with the square of the crowd, and it holds timers back.
"""

import asyncio
import json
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
        self.acknowledged, self.deferred = [], 0
        self.state.user = discord.ClientUser(state=self.state, data={**_USER, "id": 1})
        bot.http.request = self.request
        async_context.set(self)

    async def request(self, route, session=None, **request):
        body = request.get("payload") or request.get("json")
        json.dumps(body)
        if route.path.endswith("/callback"):
            self.acknowledged.append(perf_counter())
            self.deferred += body["type"] == discord.InteractionResponseType.deferred_channel_message.value
        await asyncio.sleep(0)
        return {"interaction": {"id": 1}} if route.path.endswith("/callback") else _MESSAGE

    def add_guild(self, guild_id):
        channels = [
            {"id": channel_of(guild_id, n), "type": 0, "name": f"channel-{n}", "position": n} for n in range(CHANNELS)
        ]
        roles = [{"id": channel_of(guild_id, 100 + n), "name": f"Role {n}"} for n in range(ROLES)]
        self.state._add_guild_from_data({"id": guild_id, "name": "A guild", "channels": channels, "roles": roles})

    def slash(self, guild_id, command, **options):
        self.interactions += 1
        given = [{"name": name, "type": 3, "value": value} for name, value in options.items()]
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
                "member": {"user": _USER, "roles": [], "flags": 0, "permissions": 0},
                "data": {"id": 1, "name": command, "type": 1, "options": given},
            }
        )
