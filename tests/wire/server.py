"""As much of Discord's HTTP API as the bot uses, on 127.0.0.1, written from Discord's documentation."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch

from aiohttp import web

from tests.wire.gateway import Gateway
from tests.wire.guilds import BOT, Channel, Member, Message, new_id
from tests.wire.launcher import HOST
from tests.wire.waits import Changes

TOKEN = "not.a-real_token"
APPLICATION_ID = 1234
_REPLY, _DEFERRED, _UPDATE = 4, 5, 7


class NotModelled(Exception):
    """The bot asked for a route that this server doesn't have."""


class Refused(Exception):
    """With a status, and one of Discord's error codes."""


@dataclass(eq=False)
class Interaction:
    type: int
    member: Member
    channel: Channel
    source: Message | None = None  # whose button was pressed
    expired: bool = False
    response: dict | None = None
    original: Message | None = None
    id: int = field(default_factory=new_id)


@dataclass
class Interception:
    pattern: str  # such as "POST /channels/*/messages"
    answer: web.Response | None  # with none, the request waits until it is released
    reached: bool = False
    released: asyncio.Event = field(default_factory=asyncio.Event)


class Server:
    def __init__(self):
        self.changes, self.gateway = Changes(), Gateway(self)
        self.url, self.shard_count = "", 1
        self.joined, self.channels, self.interactions = [], {}, {}
        self.commands, self.messages, self.requests = [], [], []
        self._interceptions, self._unknown = [], []

    @property
    def gateway_url(self):
        return self.url.replace("http", "ws")

    @asynccontextmanager
    async def listening(self, tls=None):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/", self.gateway.connect)
        app.router.add_route("*", "/api/{path:.*}", self._handle)
        runner = web.AppRunner(app, handler_cancellation=True, access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, HOST, 0, ssl_context=tls).start()
        self.url = f"{'https' if tls else 'http'}://{HOST}:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()
        assert not self._unknown, f"Teach this server to answer {self._unknown}"

    def stall(self, pattern):
        """The next such request waits until it is released."""
        self._interceptions.append(Interception(pattern, None))
        return self._interceptions[-1]

    def rate_limit(self, pattern, *, everywhere=False):
        """The next such request gets a 429."""
        body = {"message": "You are being rate limited.", "retry_after": 0.01, "global": everywhere}
        self._interceptions.append(Interception(pattern, _json(body, 429)))
        return self._interceptions[-1]

    async def _handle(self, request):
        path = request.match_info["path"]
        self.requests.append(line := f"{request.method} /{path}")
        try:
            body, files = await _read(request)
            if caught := next((it for it in self._interceptions if not it.reached and fnmatch(line, it.pattern)), None):
                caught.reached = True
                self.changes.announce()
                if caught.answer is not None:
                    return caught.answer
                await caught.released.wait()
            if not path.startswith(("interactions", "webhooks")) and request.headers["Authorization"] != f"Bot {TOKEN}":
                raise Refused(401, 0)
            return _json(await self._route([request.method, *path.split("/")], body, files))
        except Refused as refused:
            status, code = refused.args
            return _json({"message": "Refused", "code": code}, status)
        except NotModelled:
            self._unknown.append(line)
            return _json({"message": "Not modelled", "code": 0}, 400)  # discord.py would retry a 500 for 25 seconds
        finally:
            self.changes.announce()

    async def _route(self, words, body, files):
        match words:
            case [method, "channels", channel_id, *rest]:
                return await self._in_channel([method, *rest], int(channel_id), body, files)
            case ["POST", "interactions", _, token, "callback"]:
                return await self._respond(self.interactions[token], body, files)
            case [method, "webhooks", _, token, *rest]:
                return await self._follow_up([method, *rest], self.interactions[token], body, files)
            case ["PUT", "applications", _, "commands"]:
                self.commands = [{**it, "id": str(new_id()), "application_id": str(APPLICATION_ID)} for it in body]
                return self.commands
            case ["GET", "guilds", guild_id, "members", member_id]:
                return self._member(int(guild_id), int(member_id))
            case ["GET", *path] if "/".join(path) in self._facts():
                return self._facts()["/".join(path)]
        raise NotModelled(words)

    def _member(self, guild_id, member_id):
        members = (member for guild in self.joined if guild.id == guild_id for member in guild.members)
        if member := next((member for member in members if member.id == member_id), None):
            return member.payload()
        raise Refused(404, 10007)

    def _facts(self):
        application = {"id": str(APPLICATION_ID), "name": BOT.name, "description": "", "icon": None, "verify_key": ""}
        application |= {"owner": BOT.user(), "bot_public": False, "bot_require_code_grant": False}
        return {
            "users/@me": BOT.user(),
            "oauth2/applications/@me": application,
            "gateway/bot": {"url": self.gateway_url, "shards": self.shard_count, "session_start_limit": {}},
            f"applications/{APPLICATION_ID}/commands": self.commands,
        }

    async def _in_channel(self, words, channel_id, body, files):
        if not (channel := self.channels.get(channel_id)):
            raise Refused(404, 10003)
        if not (channel.guild in self.joined and channel.is_visible()):
            raise Refused(403, 50001)
        match words:
            case ["GET"]:
                return channel.payload()
            case ["POST", "messages"]:
                if channel.locked or not channel.may_post():
                    raise Refused(403, 160005 if channel.locked else 50013)
                return (await self._post(channel, body, files)).payload()
            case [method, "messages", message_id]:
                if channel.archived:
                    raise Refused(400, 50083)
                return self._change(method, int(message_id), body, files)
        raise NotModelled(words)

    async def _respond(self, interaction, body, files):
        if interaction.expired:
            raise Refused(404, 10062)
        if interaction.response:
            raise Refused(400, 40060)
        resource, data = {"type": body["type"]}, body.get("data") or {}
        if body["type"] in (_REPLY, _DEFERRED):
            interaction.original = await self._post(interaction.channel, data, files, interaction)
        elif body["type"] == _UPDATE:
            interaction.original = interaction.source
            interaction.source.edit(data, files)
        if interaction.original:
            resource["message"] = interaction.original.payload()
        interaction.response = body
        return {"interaction": {"id": str(interaction.id), "type": interaction.type}, "resource": resource}

    async def _follow_up(self, words, interaction, body, files):
        if interaction.expired:
            raise Refused(401, 50027)
        if not interaction.response:
            raise Refused(404, 10015)
        match words:
            case ["POST"]:
                return (await self._post(interaction.channel, body, files, interaction)).payload()
            case [method, "messages", which]:
                return self._change(
                    method, interaction.original.id if which == "@original" else int(which), body, files
                )
        raise NotModelled(words)

    async def _post(self, channel, body, files, interaction=None):
        message = Message(channel, body, files, interaction)
        self.messages.append(message)
        if channel.archived and not message.private:
            channel.archived = False
            await self.gateway.dispatch(channel.guild, "THREAD_UPDATE", channel.payload())
        return message

    def _change(self, method, message_id, body, files):
        message = next((it for it in self.messages if it.id == message_id and not it.deleted), None)
        if not message:
            raise Refused(404, 10008)
        if method == "PATCH":
            message.edit(body, files)
        message.deleted = method == "DELETE"
        return message.payload()


async def _read(request):
    """A request's JSON, and its files by name."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), {}
    parts = [(part.filename, await part.read()) async for part in await request.multipart()]
    files = dict(parts)
    return json.loads(files.pop(None)), files


def _json(body, status=200):
    """discord.py wants exactly this content type, and takes a 429 without `Via` for a ban."""
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
