"""The real bot, cogs and SQLite file on simcord, with a GM, two players and a stranger."""

import contextlib
import json
from unittest import mock

import discord
import simcord

from bot import create_bot
from bot.demo.simulator import settle_quickly
from bot.table import Caller
from cogs.kit.panel_controls import PANEL
from rules.model.founding import Draft
from tests.support.discord_limits import assert_traffic_within_limits
from tests.support.kingdoms import fixed_dice

settle_quickly()
# Fixed, so that the figures in tests don't move when the recommended picks do.
FOUNDING_PICKS = {
    "government": ["feudalism"],
    "charter-boost": ["stability"],
    "government-boost": ["economy"],
    "free-boosts": ["stability", "economy"],
    "skills": ["wilderness", "agriculture", "engineering", "industry"],
}


def text_of(message):
    """All the words of a message or an interaction's reply, without Discord's markup."""
    message = getattr(message, "response", message)
    parts = [message.content]
    for embed in message.embeds:
        fields = [part for field in embed.fields for part in (field.name, field.value)]
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts)).replace("**", "").replace("\\", "").replace("\u200b", "")


def components_of(message):
    """Every button and select of a message or a reply, as Discord's own dictionaries."""
    message = getattr(message, "response", message)
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item for row in rows for item in row["components"]]


def labels_of(message):
    return [item["label"] for item in components_of(message) if "label" in item]


def id_of(message, label):
    """Of the first button whose label holds this text."""
    found = [item["custom_id"] for item in components_of(message) if label in item.get("label", "")]
    assert found, f"No button says {label}: {labels_of(message)}"
    return found[0]


class DiscordTable:
    def __init__(self, path):
        self.path = path
        self.roll = fixed_dice()
        self.bot = self.new_bot()

    def new_bot(self):
        return create_bot(self.path, lambda faces: self.roll(faces))

    def seat(self, env):
        """In a new server, of which the bot has long been a member, so that it posts no welcome."""
        with mock.patch.object(env.backend, "now_iso", return_value="2020-01-01T00:00:00+00:00"):
            self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("kingdom")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.guild.add_member(env.create_user("gm"), roles=[managers])
        self.ruler, self.warden, self.stranger = (
            self.guild.add_member(env.create_user(name)) for name in ("ruler", "warden", "stranger")
        )

    def dice(self, **faces):
        """As `fixed_dice`, from now on."""
        self.roll = fixed_dice(**faces)

    @contextlib.contextmanager
    def inside(self, channel):
        """Commands are given in this channel for a while."""
        home, self.channel = self.channel, channel
        yield
        self.channel = home

    async def attempt(self, command, by=None, /, **options):
        result = await (by or self.gm).slash(self.channel, command, **options)
        assert result.acknowledged, f"/{command} was never answered"
        return result

    async def run(self, command, by=None, /, **options):
        """A command, by default the GM's, that must not be refused."""
        result = await self.attempt(command, by, **options)
        assert not is_refusal(result), text_of(result)
        return result

    async def refusal(self, command, by=None, /, **options):
        """The sentence with which a command is refused, having changed nothing."""
        before = (await self.saved()).document
        result = await self.attempt(command, by, **options)
        assert is_refusal(result), text_of(result)
        assert (await self.saved()).document == before
        return text_of(result)

    async def suggest(self, command, option, typed="", by=None, /, **filled):
        return await (by or self.gm).autocomplete(self.channel, command, option, typed, **filled)

    async def click(self, message, label, by=None):
        """Presses the first button whose label holds this text."""
        result = await (by or self.gm).click(getattr(message, "response", message), custom_id=id_of(message, label))
        assert result.acknowledged, f"{label} was never answered"
        return result

    async def slow_click(self, message, label, by=None):
        """Presses a button now. The press arrives, even if the button has gone, once what this gives is called."""
        with mock.patch.object(self.env.backend, "emit") as held:
            result = await (by or self.gm).click(getattr(message, "response", message), custom_id=id_of(message, label))

        async def arrive():
            self.env.backend.emit(*held.call_args.args)
            await self.env.settle()
            return result

        return arrive

    async def pick(self, message, *labels, by=None):
        """Chooses the options whose labels hold these texts, in the first select that has them."""
        for item in components_of(message):
            found = [[o["value"] for o in item.get("options", []) if label in o["label"]] for label in labels]
            if all(found):
                source, values = getattr(message, "response", message), [values[0] for values in found]
                return await (by or self.gm).select(source, values, custom_id=item["custom_id"])
        raise AssertionError(f"No select offers {labels}")

    async def found(self, *, players=False, start=True):
        """Greenmarch on plains from 0.0 to 9.9, with Oakhold at 4.4 and, with `start`, turn 1 open and 5 RP."""
        await self.run("gm hex", hexes="0.0..9.9", terrain="plains")
        draft = Draft("Greenmarch", "4.4", "Oakhold", picks=dict(FOUNDING_PICKS))
        with mock.patch("rules.founding.new_kingdom.new_draft", return_value=draft):
            await self.run("kingdom found", name="Greenmarch", hex="4.4", capital="Oakhold", quick=True)
        for role, member in (("ruler", self.ruler), ("warden", self.warden)) if players else ():
            await self.run("leader assign", role=role, member=member)
        if start:
            await self.run("turn start")

    async def next_turn(self):
        """Ends the open turn on its defaults, with d20s that bring no event if they can, and starts the next."""
        self.dice(d20=1)
        for command in ("turn end", "turn start"):
            result = await self.run(command)
            if any("anyway" in label for label in labels_of(result)):
                await self.click(result, "anyway")

    async def saved(self):
        return await self.bot.games.tables.find(Caller(self.guild.id, "The tests", channel_ids=(self.channel.id,)))

    async def kingdom(self):
        return (await self.saved()).campaign.kingdom

    async def export(self, by=None):
        result = await self.attempt("kingdom export", by)
        return json.loads(await result.response.attachments[0].read())

    async def summary(self):
        return (await self.export())["summary"]

    def public_messages(self):
        return self.channel.history(viewer=self.stranger)

    async def board(self):
        _, message_id = (await self.saved()).settings.board
        return next(message for message in self.public_messages() if message.id == message_id)

    async def restart(self):
        old, self.bot = self.bot, self.new_bot()
        await self.env.restart_bot(self.bot)
        await old.close()


def is_refusal(result):
    """A bare ephemeral sentence, or a warning above a redrawn panel. One that reports success starts with a tick."""
    reply = result.response
    if reply and any(item["custom_id"] == PANEL for item in components_of(reply)):
        return reply.content.startswith("⚠️")
    plain_sentence = reply and not (reply.embeds or reply.components or reply.attachments)
    return bool(plain_sentence and reply.ephemeral and not reply.content.startswith("✓"))


@contextlib.asynccontextmanager
async def discord_table(path):
    """For code that runs outside pytest. Tests use the `table` fixture."""
    table = DiscordTable(path)
    try:
        async with simcord.run(table.bot) as env:
            table.seat(env)
            yield table
            assert_traffic_within_limits(env)
    finally:
        await table.bot.close()
