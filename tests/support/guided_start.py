"""The bot joins a server, and a GM presses their way through the guided start."""

from simcord.backend import serializers

from tests.support.discord_table import is_refusal, labels_of, text_of

NAMES = {"name": "Greenmarch", "capital": "Oakhold"}


async def announce_guild(table, *, joined=False):
    """Discord marks a server as available on a reconnect, and leaves that out when the bot joins it."""
    backend = table.env.backend
    payload = serializers.guild_create_payload(backend, backend.guilds[table.guild.id])
    if joined:
        del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload)
    await table.env.settle()


def invite(table):
    backend = table.env.backend
    backend.guilds[table.guild.id].members[backend.bot_user.id].joined_at = backend.now_iso()


async def join(table):
    """The bot joins the server, which by now has its channels."""
    invite(table)
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await announce_guild(table, joined=True)


def newest(table, label, by=None):
    """The newest message that the member can see with this button."""
    return next(it for it in reversed(table.channel.history(viewer=by or table.gm)) if label in labels_of(it))


class Gm:
    """Presses what the GM can see, and counts each press and each form sent."""

    def __init__(self, table):
        self.table, self.interactions = table, 0

    async def press(self, label):
        self.interactions += 1
        result = await self.table.click(newest(self.table, label), label)
        assert not is_refusal(result), text_of(result)
        return result

    async def fill(self, label, **values):
        """As Discord's app does, it sends the text with which a field was filled in."""
        form = await self.press(label)
        fields = [row["component"] for row in form.modal["components"]]
        self.interactions += 1
        ready = {field["custom_id"]: field["value"] for field in fields if field.get("value")}
        return await self.table.gm.submit_modal(form, ready | values)

    async def reach_the_founding(self):
        await self.press("Set up")
        await self.fill("A blank patch")
        await self.fill("Choose")

    async def found(self):
        await self.reach_the_founding()
        await self.fill("Recommended picks", **NAMES)
