import contextlib
import io

import discord
import pytest
import simcord
from discord import app_commands
from discord.ext import commands

from bot.demo.simulator import settle_quickly
from tests.support.discord_limits import MIB, assert_traffic_within_limits, assert_tree_within_limits


def a_bot(reply=None, suggestions=(), choices=(), description="Try it"):
    """A bot with one command, /probe, that does as it is told."""
    bot = commands.Bot((), intents=discord.Intents(guilds=True))

    @bot.tree.command(description=description)
    @app_commands.choices(fixed=list(choices))
    async def probe(interaction: discord.Interaction, word: str = "", fixed: str = ""):
        with contextlib.suppress(discord.HTTPException):
            await reply(interaction)

    @probe.autocomplete("word")
    async def suggest(interaction, typed):
        return list(suggestions)

    bot.setup_hook = bot.tree.sync
    return bot


async def check_traffic(**behaviour):
    settle_quickly()
    async with simcord.run(a_bot(**behaviour)) as env:
        guild = env.create_guild()
        channel, member = guild.create_text_channel("table"), guild.add_member(env.create_user("player"))
        if "reply" in behaviour:
            await member.slash(channel, "probe")
        else:
            await member.autocomplete(channel, "probe", "word", "")
        assert_traffic_within_limits(env)


def choices(count, name="name", value="value"):
    return [app_commands.Choice(name=name, value=value)] * count


def showing(name):
    return discord.Embed().set_image(url=f"attachment://{name}")


def a_file(name="map.png", size=1):
    return discord.File(io.BytesIO(bytes(size)), name)


def sending(**message):
    return lambda interaction: interaction.response.send_message(**message)


def editing(first, **edit):
    async def reply(interaction):
        await interaction.response.send_message(**first)
        await interaction.edit_original_response(**edit)

    return reply


def a_view(label):
    return discord.ui.View().add_item(discord.ui.Button(label=label))


def asking(title):
    modal = discord.ui.Modal(title=title).add_item(discord.ui.TextInput(label="Name"))
    return lambda interaction: interaction.response.send_modal(modal)


BAD_CHOICES = [
    (choices(26), "26 choices"),
    (choices(1, name="n" * 101), "101 characters in a choice's name"),
    (choices(1, value="v" * 101), "101 characters in a choice's value"),
    (choices(1, name=""), "is empty"),
]


@pytest.mark.parametrize(("bad", "complaint"), BAD_CHOICES)
async def test_bad_suggestions_are_caught(bad, complaint):
    with pytest.raises(AssertionError, match=complaint):
        await check_traffic(suggestions=bad)


@pytest.mark.parametrize(("bad", "complaint"), BAD_CHOICES)
def test_bad_fixed_choices_are_caught(bad, complaint):
    with pytest.raises(AssertionError, match=complaint):
        assert_tree_within_limits(a_bot(choices=bad))


def test_a_long_description_is_caught():
    with pytest.raises(AssertionError, match="101 characters in the description of /probe"):
        assert_tree_within_limits(a_bot(description="d" * 101))


def test_subcommands_count_towards_their_commands_8000_characters():
    bot, group = a_bot(), app_commands.Group(name="big", description="Two halves")
    bot.tree.add_command(group)
    for name in ("first", "second"):
        assert_tree_within_limits(bot)
        half = a_bot(choices=choices(25, "n" * 100, "v" * 100)).tree.get_command("probe")
        half.name = name
        group.add_command(half)

    with pytest.raises(AssertionError, match="characters in /big: Discord allows 8000"):
        assert_tree_within_limits(bot)


@pytest.mark.parametrize(
    ("make_reply", "complaint"),
    [
        (lambda: sending(embed=showing("map.png")), "map.png is not attached"),
        (lambda: editing({"embed": showing("map.png")}, attachments=[a_file()]), "map.png is not attached"),
        (lambda: editing({"content": "Soon"}, embed=showing("map.png")), "map.png is not attached"),
        (lambda: editing({"embed": showing("map.png"), "file": a_file()}, attachments=[]), "map.png is not attached"),
        (lambda: sending(embed=showing("map.svg"), file=a_file("map.svg")), "can't show map.svg"),
        (lambda: sending(file=a_file(size=10 * MIB + 1)), "bytes in map.png"),
        (lambda: sending(files=[a_file(size=9 * MIB) for _ in range(3)]), "bytes of files in one message"),
        (lambda: sending(files=[a_file() for _ in range(11)]), "11 files"),
        (lambda: sending(content="c" * 2001), "2001 characters of content"),
        (lambda: sending(embeds=[discord.Embed(description="d" * 3001)] * 2), "exceeds 6000"),
        (lambda: sending(view=a_view("l" * 81)), "80 or fewer"),
        (lambda: asking("t" * 46), "45 or fewer"),
        (lambda: lambda interaction: interaction.channel.send("Hello", nonce="n" * 26), "26 characters of nonce"),
    ],
)
async def test_a_reply_that_discord_would_refuse_is_caught(make_reply, complaint):
    with pytest.raises(AssertionError, match=complaint):
        await check_traffic(reply=make_reply())


@pytest.mark.parametrize(
    "make_behaviour",
    [
        lambda: {"suggestions": choices(25, "n" * 100, "v" * 100)},
        lambda: {"reply": sending(embed=showing("map.png"), file=a_file(size=10 * MIB), view=a_view("l" * 80))},
        lambda: {"reply": editing({"content": "Soon"}, embed=showing("map.png"), attachments=[a_file()])},
        lambda: {"reply": editing({"file": a_file()}, embed=showing("map.png"))},
        lambda: {"reply": asking("t" * 45)},
    ],
)
async def test_replies_at_the_limits_pass(make_behaviour):
    await check_traffic(**make_behaviour())
