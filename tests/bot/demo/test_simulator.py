import asyncio
from datetime import UTC, datetime, timedelta
from unittest import mock

import discord
import pytest
from discord.ext import commands
from simcord.preview._markdown import markdown_tokens

from bot.demo import simulator
from bot.demo.simulator import follow_real_time, quotes_as_on_discord, simulated_today
from tests.support.simcord_internals import together


def a_bot():
    bot = commands.Bot((), intents=discord.Intents(guilds=True))
    both_arrived = asyncio.Barrier(2)

    @bot.tree.command()
    async def meet(interaction: discord.Interaction):
        await both_arrived.wait()
        await interaction.response.send_message("Met")

    @bot.tree.command()
    async def remind(interaction: discord.Interaction):
        await interaction.response.send_message("Noted")
        await asyncio.sleep(3600)
        await interaction.channel.send("An hour has passed")

    bot.setup_hook = bot.tree.sync
    return bot


def a_seat(env):
    guild = env.create_guild()
    return guild.create_text_channel("table"), guild.add_member(env.create_user("player"))


async def test_actions_taken_together_overlap():
    async with simulated_today(a_bot()) as env:
        channel, member = a_seat(env)
        async with together(env):
            results = [await member.slash(channel, "meet"), await member.slash(channel, "meet")]

        assert [result.response.content for result in results] == ["Met", "Met"]


async def test_the_simulated_clock_starts_at_the_real_time():
    before = datetime.now(UTC)
    async with simulated_today(a_bot()):
        assert before - timedelta(milliseconds=1) <= discord.utils.utcnow() <= datetime.now(UTC)


async def test_what_falls_due_in_real_time_reaches_the_page(monkeypatch):
    async with simulated_today(a_bot()) as env:
        channel, member = a_seat(env)
        await member.slash(channel, "remind")
        monkeypatch.setattr(simulator, "TICK_SECONDS", 0)
        monkeypatch.setattr(simulator, "_seconds_behind", lambda env: 1000)

        async with env.preview(channel, viewers=[member], layout="channel") as preview:
            with mock.patch.object(preview, "refresh", side_effect=preview.close) as refresh:
                await follow_real_time(env, preview)

        refresh.assert_awaited_once()
        assert channel.last_message.content == "An hour has passed"


async def test_the_page_counts_relative_times_from_the_present(monkeypatch):
    async with simulated_today(a_bot()) as env:
        channel, member = a_seat(env)
        monkeypatch.setattr(simulator, "TICK_SECONDS", 0)
        monkeypatch.setattr(simulator, "_seconds_behind", mock.Mock(side_effect=[600, EOFError]))

        async with env.preview(channel, viewers=[member], layout="channel") as preview:
            opened = preview.capture_time
            with pytest.raises(EOFError):
                await follow_real_time(env, preview)

            assert preview.capture_time - opened >= timedelta(seconds=600)


def test_a_quote_ends_with_its_last_marked_line():
    with quotes_as_on_discord():
        quote, after = markdown_tokens("> +3 trained\n> +1 invested\nSize 5")

    assert "invested" in str(quote)
    assert "Size 5" in str(after)
