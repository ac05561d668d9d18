"""The demo's table: a GM and two players, with no kingdom or with a young one set up through the bot's commands."""

import random
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import discord
import simcord

from bot import create_bot
from bot.demo.simulator import announce_joining, simulated_today

SAMPLE = tomllib.loads(files("bot.demo").joinpath("sample.toml").read_text(encoding="utf-8"))
LUCKY_D20 = range(16, 20)


@dataclass(frozen=True)
class SampleTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]
    viewers: list[simcord.MemberActor]  # the page opens as the first


class DemoDice:
    """Middling while the table is set up, so every demo starts alike. Then fair, but for one lucky first d20."""

    def __init__(self) -> None:
        self.setting_up = True
        self._luck_is_spent = False
        self._random = random.Random()

    def __call__(self, faces: int) -> int:
        if self.setting_up:
            return faces // 2 + 1
        if faces == 20 and not self._luck_is_spent:
            self._luck_is_spent = True
            return self._random.choice(LUCKY_D20)
        return self._random.randint(1, faces)


@asynccontextmanager
async def sample_table(database: Path) -> AsyncIterator[SampleTable]:
    """The real bot on a simulated server, with a turn open and a welcome in the channel."""
    dice = DemoDice()
    async with simulated_today(create_bot(database, dice)) as env:
        table = await _set_up(env)
        dice.setting_up = False
        yield table


@asynccontextmanager
async def empty_table(database: Path) -> AsyncIterator[SampleTable]:
    """The real bot on a simulated server that it has just joined."""
    async with simulated_today(create_bot(database)) as env:
        guild = env.create_guild("New Table")
        channel = guild.create_text_channel("kingdom")
        gm = guild.add_member(env.create_user("GM"), roles=[_gm_role(guild)])
        players = [guild.add_member(env.create_user(name)) for name in SAMPLE["players"].values()]
        await env.settle()
        await announce_joining(env, guild.id)
        yield SampleTable(env, channel, gm, players, viewers=[gm, *players])


def _gm_role(guild: simcord.GuildHandle) -> simcord.RoleHandle:
    return guild.create_role("GM", permissions=discord.Permissions(manage_guild=True), mentionable=True)


async def _set_up(env: simcord.Env) -> SampleTable:
    guild = env.create_guild("Sample Table")
    # The preparations go to a channel of their own, so that the newcomer's starts clean.
    backstage = guild.create_text_channel("preparations")
    channel = guild.create_text_channel("kingdom")
    gm_role = _gm_role(guild)
    gm = guild.add_member(env.create_user("GM"), roles=[gm_role])
    player_role = guild.create_role("Players")
    players = {
        role: guild.add_member(env.create_user(name), roles=[player_role]) for role, name in SAMPLE["players"].items()
    }
    await env.settle()

    for step in SAMPLE["preparations"]:
        await gm.slash(backstage, step["run"], **{name: value for name, value in step.items() if name != "run"})
    for role, player in players.items():
        await gm.slash(backstage, "leader assign", role=role, member=player)
    await gm.slash(backstage, "gm setup", channel=channel, gm_role=gm_role, player_role=player_role)
    await gm.slash(channel, "turn start")
    # The page opens at the bot's latest message, so the welcome must be the bot's.
    await env.bot.get_partial_messageable(channel.id).send(SAMPLE["welcome"])
    return SampleTable(env, channel, gm, list(players.values()), viewers=[*players.values(), gm])
