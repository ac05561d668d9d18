"""Discord's websocket: sessions, shards, resuming, and the ways in which a connection goes wrong."""

import json
import zlib

from aiohttp import WSMsgType, web

from tests.wire.guilds import BOT, new_id

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 9, 10, 11


class Socket:
    def __init__(self, request, websocket):
        self.transport, self.websocket = request.transport, websocket
        self._stream = zlib.compressobj() if request.query.get("compress") == "zlib-stream" else None

    async def send(self, op, data=None, **rest):
        text = json.dumps({"op": op, "d": data, **rest})
        if self._stream:
            frame = self._stream.compress(text.encode()) + self._stream.flush(zlib.Z_SYNC_FLUSH)
            await self.websocket.send_bytes(frame)
        else:
            await self.websocket.send_str(text)


class Session:
    """It keeps its events, to send again those that a resumed connection has missed."""

    def __init__(self, socket, identity):
        self.id, self.socket, self.identity, self.events = str(new_id()), socket, identity, []

    def serves(self, guild):
        shard, count = self.identity["shard"]
        return (guild.id >> 22) % count == shard

    async def dispatch(self, name, data):
        self.events.append({"t": name, "data": data, "s": len(self.events) + 1})
        if self.socket:
            await self.socket.send(DISPATCH, **self.events[-1])

    def drop(self):
        """As a network does, with no goodbye."""
        socket, self.socket = self.socket, None
        socket.transport.abort()


class Gateway:
    def __init__(self, server):
        self._server = server
        self.sessions = {}  # the latest of each shard
        self.mishaps = []  # what the next connections meet: "503", "close" before HELLO, or "silence"
        self.withheld = []  # guilds that a login names, but whose details don't follow
        self.greetings = []  # how each connection began: "identify", "resume", or its mishap
        self.goodbyes = []  # the codes with which the bot closed connections

    async def dispatch(self, guild, name, data):
        (session,) = (session for session in self.sessions.values() if session.serves(guild))
        await session.dispatch(name, data)

    async def connect(self, request):
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if mishap == "503":
            self._greeted(mishap)
            raise web.HTTPServiceUnavailable
        websocket = web.WebSocketResponse()
        await websocket.prepare(request)
        socket = Socket(request, websocket)
        if mishap:
            self._greeted(mishap)
        else:
            await socket.send(HELLO, {"heartbeat_interval": 41250})
        if mishap == "close":
            await websocket.close(code=1001)
        while (frame := await websocket.receive()).type is WSMsgType.TEXT:
            await self._answer(socket, **json.loads(frame.data))
        if frame.type is WSMsgType.CLOSE:
            self.goodbyes.append(frame.data)
            self._server.changes.announce()
        return websocket

    async def _answer(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send(HEARTBEAT_ACK)
        elif op == IDENTIFY:
            await self._identify(socket, d)
        elif op == RESUME:
            await self._resume(socket, d)

    async def _identify(self, socket, identity):
        session = self.sessions[identity["shard"][0]] = Session(socket, identity)
        guilds = list(filter(session.serves, self._server.joined))
        ready = {
            "user": BOT.user(),
            "session_id": session.id,
            "resume_gateway_url": self._server.gateway_url,
            "shard": identity["shard"],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            if guild not in self.withheld:
                await session.dispatch("GUILD_CREATE", {**guild.payload(), "unavailable": False})
        self._greeted("identify")

    async def _resume(self, socket, asked):
        (session,) = (session for session in self.sessions.values() if session.id == asked["session_id"])
        for event in session.events[asked["seq"] :]:
            await socket.send(DISPATCH, **event)
        session.socket = socket
        await session.dispatch("RESUMED", {})
        self._greeted("resume")

    def _greeted(self, how):
        self.greetings.append(how)
        self._server.changes.announce()
