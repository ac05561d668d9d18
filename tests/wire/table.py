"""Members of one server, giving commands and pressing buttons as Discord's apps do."""

from tests.wire.guilds import Channel, Guild, Member, Role
from tests.wire.server import APPLICATION_ID, Interaction

_COMMAND, _COMPONENT = 2, 3
_RESOLVED = {Role: "roles", Channel: "channels", Member: "members"}


class WireTable:
    def __init__(self, server, bot, shard=0):
        self.server, self.bot, self.guild = server, bot, Guild(shard)
        self.channel, self.gm, self.ruler = self.guild.channel, self.guild.gm, self.guild.ruler

    async def invite(self):
        """With the channels that the guild has by now."""
        self.server.joined.append(self.guild)
        self.server.channels |= {channel.id: channel for channel in self.guild.channels}
        await self.server.gateway.dispatch(self.guild, "GUILD_CREATE", self.guild.payload())
        return self

    async def found(self, *, start=True):
        """Greenmarch on plains, with Oakhold at 4.4, a player as its Ruler and, with `start`, turn 1's board."""
        await self.run("gm hex", hexes="2.2..6.6", terrain="plains")
        await self.run("kingdom found", name="Greenmarch", hex="4.4", capital="Oakhold", quick=True)
        await self.run("leader assign", role="ruler", member=self.ruler)
        if start:
            await self.run("turn start")
            await self.board()
        return self

    async def give(self, command, by=None, /, *, expired=False, **options):
        """A command from the list that the bot has synced, without waiting for its answer."""
        resolved = {}
        for value in options.values():
            if kind := _RESOLVED.get(type(value)):
                resolved.setdefault(kind, {})[str(value.id)] = value.payload() | {"permissions": "0"}
            if isinstance(value, Member):
                resolved.setdefault("users", {})[str(value.id)] = value.user()
        data = _filled(self.server.commands, command.split(), options) | {"resolved": resolved}
        return await self._send(Interaction(_COMMAND, by or self.gm, self.channel, expired=expired), data)

    async def run(self, command, by=None, /, **options):
        """A command, by default the GM's, that must not be refused. Gives its reply."""
        reply = await self.answer(await self.give(command, by, **options))
        assert not reply.is_refusal, reply
        return reply

    async def tap(self, message, label, by=None):
        """The first button whose label holds this text, without waiting for its answer."""
        item = next(item for item in message.components if label in item.get("label", ""))
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        return await self._send(Interaction(_COMPONENT, by or self.gm, message.channel, message), data)

    async def press(self, message, label, by=None):
        return await self.answer(await self.tap(message, label, by))

    async def answer(self, interaction):
        await self.bot.until(lambda: interaction.response)
        return interaction.original

    def saying(self, words):
        here = (message for message in self.server.messages if message.channel.guild is self.guild)
        return [message for message in here if words in message.text and not message.deleted]

    async def message(self, words):
        """The latest that says this, once there is one."""
        return (await self.bot.until(lambda: self.saying(words)))[-1]

    async def button(self, label):
        """The latest message with such a button, once there is one."""

        def found():
            return [it for it in self.saying("") if any(label in item.get("label", "") for item in it.components)]

        return (await self.bot.until(found))[-1]

    async def board(self):
        return await self.button("End the turn")

    async def picture(self, message):
        (picture,) = (await self.bot.until(lambda: message.files)).values()
        return picture

    async def _send(self, interaction, data):
        self.server.interactions[token := f"token-{interaction.id}"] = interaction
        payload = {
            "id": str(interaction.id),
            "application_id": str(APPLICATION_ID),
            "type": interaction.type,
            "token": token,
            "version": 1,
            "data": data,
            "guild_id": str(self.guild.id),
            "guild": {"id": str(self.guild.id), "locale": "en-US", "features": []},
            "channel": interaction.channel.payload(),
            "member": interaction.member.payload(),
            "app_permissions": str(interaction.channel.granted().value),
            "attachment_size_limit": 10 * 2**20,
        }
        if interaction.source:
            payload["message"] = interaction.source.payload()
        await self.server.gateway.dispatch(self.guild, "INTERACTION_CREATE", payload)
        return interaction


def _filled(entries, words, options):
    entry = next(entry for entry in entries if entry["name"] == words[0])
    if words[1:]:
        inner = [_filled(entry["options"], words[1:], options)]
    else:
        types = {option["name"]: option["type"] for option in entry["options"]}
        values = {name: str(value.id) if type(value) in _RESOLVED else value for name, value in options.items()}
        inner = [{"name": name, "type": types[name], "value": value} for name, value in values.items()]
    return {"name": entry["name"], "type": entry["type"], "options": inner}
