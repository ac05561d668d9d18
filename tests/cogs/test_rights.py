"""Every command and button is tried once by whoever may, and then by those who may not."""

import re

import discord
import pytest
from msgspec.structs import replace

from bot.table import Caller
from tests.benchmarks.cases import CASES
from tests.benchmarks.interactions import entry_points
from tests.benchmarks.kingdoms import large_kingdom
from tests.benchmarks.sitting import NotPossible, Sitting
from tests.support.discord_table import is_refusal, text_of

# What anyone in the channel may do.
LOOKING = {
    *("/advise", "/check", "/forecast", "/help", "/hex show", "/kingdom chronicle", "/kingdom export", "/kingdom show"),
    *("/leader show", "/log", "/map", "/odds", "/rules", "/settlement show", "/turn show"),
    *("[advise]", "[card]", "[decisions]", "[grid]", "[growth]", "[log]", "[map]", "[result]", "[wiki]"),
    *("[next]", "[panel]", "[proposal]"),
    *("/army show", "/battle show", "[war-help]"),
    *("[log-entry]", "[working]"),
}
PERSONAL = {"/me mute", "/me away", "/me forget", "[forget-me]", "[cancel]", "[keep-table]", "[ask-name]"}
# Abroad, these work on that guild's own table.
NAME_NO_TABLE = {"[guide]", "[themes]", "[theme]", "[setting]", "[setting-value]", "[setting-form]"}
SERVER_MANAGERS = {"/gm setup"}
FOR_PLAYERS = re.compile(
    r"/(activity|army|battle|propose|claimhex|hex|settlement|steward|leader (appoint|bonus|downtime)|turn done"
    r"|kingdom priority)"
)
PLAYERS_BUTTONS = {
    "activities",
    "activity",
    "amend",
    "answer",
    "done",
    "enter-die",
    "fill",
    "found-resign",
    "found-role",
    "found-vote",
    "named",
    "order",
    "roll",
    "roll-proposal",
    "stance",
    "steward",
    "take-role",
    "war",
    "war-auto",
    "war-end",
    "war-menu",
    "withdraw",
}


class Guarded(Sitting):
    """Counts a case's moves, and can take the member's rights away just before one of them."""

    moves, demote_at, demotion, before, reply = 0, None, None, None, None

    async def _move(self, making):
        self.moves += 1
        if self.moves != self.demote_at:
            return await super()._move(making)
        await self.table.bot.games.configure(Caller(self.table.guild.id, "The test"), self.demotion)
        self.before = await stored(self.table)
        self.reply = await making
        return self.reply

    async def attempt(self, name, demote_at=None, demotion=None):
        self.forget_traffic()
        await self.reset()
        self.moves, self.demote_at, self.demotion = 0, demote_at, demotion
        await CASES[name](self)


async def stored(table):
    ours = "campaign_id IN (SELECT id FROM campaigns WHERE guild_id = ?)"
    queries = ["SELECT * FROM campaigns WHERE guild_id = ?"]
    queries += [f"SELECT * FROM {name} WHERE {ours}" for name in ("table_settings", "log", "timers", "proposals")]
    return [await table.bot.database.fetch(query, [table.guild.id]) for query in queries]


async def each_entry_point(at):
    """With a case that ends in it, played by those who may. Every command and route must have one."""
    left = {point for point in entry_points(at.table.bot) if not point.endswith(":")}
    for name in CASES:
        if any(name.startswith(point) for point in left):
            try:
                await at.attempt(name)
            except NotPossible:
                continue
            if (point := at.lap.entry_point) in left:
                left.remove(point)
                yield point, name
    assert not left


@pytest.mark.parametrize("standing", ["player", "benched"])
async def test_a_player_is_refused_all_that_is_the_gms_and_a_benched_member_all_that_acts(table, standing):
    at, elders = Guarded(table, large_kingdom()), table.guild.create_role("Elders")
    members = frozenset({table.gm.id, table.ruler.id} if standing == "benched" else ())

    def demotion(saved):
        managers = table.guild.roles["Managers"].id
        return replace(saved.settings, gm_role_id=elders.id, player_role_id=managers, benched=members)

    async for point, name in each_entry_point(at):
        players_may = FOR_PLAYERS.match(point) or point.strip("[]") in PLAYERS_BUTTONS
        if point in PERSONAL | SERVER_MANAGERS | LOOKING or (players_may and standing == "player"):
            continue
        await at.attempt(name, at.moves, demotion)
        assert is_refusal(at.reply), point
        assert re.search("Only the GM|benched", text_of(at.reply)), point
        assert await stored(table) == at.before, point


async def test_a_player_cannot_set_the_table_up(table):
    await table.found(players=True)
    assert "Only the GM" in await table.refusal("gm setup", table.ruler, gm_role=table.guild.default_role)


async def test_no_button_of_this_table_does_anything_to_it_for_another_guilds_gm(table):
    at, abroad = Guarded(table, large_kingdom()), table.env.create_guild()
    channel = abroad.create_text_channel("kingdom")
    managers = abroad.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    rival = abroad.add_member(table.env.create_user("rival"), roles=[managers])
    tried = 0

    async def press_abroad(custom_id, values):
        options = [discord.SelectOption(label=value) for value in values]
        menu = discord.ui.Select(custom_id=custom_id, options=options, max_values=len(options)) if values else None
        view = discord.ui.View().add_item(menu or discord.ui.Button(label="Go", custom_id=custom_id))
        view.stop()
        await table.bot.get_partial_messageable(channel.id).send(view=view)
        message = channel.history()[-1]
        return await (rival.select(message, values, custom_id=custom_id) if menu else rival.click(message, label="Go"))

    # Only a button that is tried here opens a form, or the menu of members.
    async for point, _ in each_entry_point(at):
        if point.startswith("[") and point not in PERSONAL | {
            "[described]",
            "[named]",
            "[draft-cast]",
            "[setting-typed]",
            "[story-written]",
        }:
            data, before = at.lap.payload["data"], await stored(table)
            reply = await press_abroad(data["custom_id"], data.get("values", []))
            tried += 1
            assert is_refusal(reply) or point in NAME_NO_TABLE, point
            assert "Greenmarch" not in (text_of(reply) if reply.response else str(reply.modal)), point
            assert await stored(table) == before, point
    assert tried > 25
