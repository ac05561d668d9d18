"""What holds for every command: order, all or nothing, and a reply however late."""

import asyncio
from contextlib import asynccontextmanager

import aiosqlite
import pytest
from discord import InteractionResponseType

from bot.table import Caller
from rules.base.refusal import Refusal
from rules.gm.stats import SetStat
from tests.support.discord_table import is_refusal, text_of
from tests.support.simcord_internals import together


async def test_two_members_acting_at_once_both_land_in_order(table):
    await table.found(players=True)
    await table.run("gm set", stat="level", value=4)
    table.dice(d20=19)
    async with together(table.env):
        first = await table.ruler.slash(table.channel, "claimhex", hex="4.5")
        second = await table.warden.slash(table.channel, "claimhex", hex="4.6")
    assert "Size 1 → 2" in text_of(first)
    assert "Size 2 → 3" in text_of(second)


@pytest.mark.logs_errors
async def test_an_unexpected_error_is_logged_and_rolled_back_and_the_member_is_told(table):
    await table.found()

    def fail(*_):
        raise RuntimeError("A fault after the state was written")

    table.bot.games.commit_hooks.append(lambda *_: [fail])
    assert "Nothing was changed" in await table.refusal("claimhex", hex="4.5")
    await table.restart()
    assert (await table.kingdom()).rp == 5


async def test_a_write_that_outlives_its_cancelled_caller_is_not_overwritten_by_the_next(table, monkeypatch):
    await table.found()
    games, caller = table.bot.games, Caller(table.guild.id, "The GM")
    commit = aiosqlite.Connection.commit

    async def cancelled_while_committing(connection):
        first.cancel()
        await commit(connection)

    with monkeypatch.context() as patch:
        patch.setattr(aiosqlite.Connection, "commit", cancelled_while_committing)
        first = asyncio.create_task(games.play(caller, SetStat("rp", by=1)))
        await asyncio.wait([first])
    assert first.cancelled()
    await games.play(caller, SetStat("rp", by=10))
    assert (await table.kingdom()).rp == 16


async def test_a_repeated_interaction_is_applied_once(table):
    await table.found()
    caller = Caller(table.guild.id, "The GM", interaction_id=77)
    await table.bot.games.play(caller, SetStat("rp", by=1))
    with pytest.raises(Refusal, match="already done"):
        await table.bot.games.play(caller, SetStat("rp", by=1))
    assert (await table.kingdom()).rp == 6


def slow_down_writes(table, monkeypatch):
    transaction = table.bot.database.transaction

    @asynccontextmanager
    async def slowly():
        await asyncio.sleep(0.02)
        async with transaction() as connection:
            yield connection

    monkeypatch.setattr(table.bot.database, "transaction", slowly)


async def test_a_slow_commit_is_acknowledged_privately_and_its_result_goes_to_the_channel(table, monkeypatch):
    await table.found()
    monkeypatch.setattr("cogs.kit.auto_defer.PATIENCE_SECONDS", 0)
    slow_down_writes(table, monkeypatch)
    held = await table.attempt("claimhex", hex="4.5")
    assert held.ephemeral
    assert "Size 1 → 2" in text_of(table.public_messages()[-1])


async def test_a_slow_result_still_reaches_a_channel_in_which_the_bot_may_not_post(table, monkeypatch):
    await table.found()
    monkeypatch.setattr("cogs.kit.auto_defer.PATIENCE_SECONDS", 0)
    slow_down_writes(table, monkeypatch)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await table.attempt("claimhex", hex="4.5")
    assert "Size 1 → 2" in text_of(table.public_messages()[-1])


async def test_any_slow_command_or_button_is_acknowledged_in_time_and_then_answered(table, monkeypatch):
    await table.found(players=True)
    asked = await table.run("me forget", table.ruler)
    monkeypatch.setattr("cogs.kit.auto_defer.PATIENCE_SECONDS", 0)
    slow_down_writes(table, monkeypatch)
    command, press = await table.attempt("gm table pause"), await table.click(asked, "Forget", table.ruler)
    first_answers = [request.json["type"] for request in table.env.http_requests if request.path.endswith("/callback")]
    assert first_answers[-2:] == [InteractionResponseType.deferred_channel_message.value] * 2
    assert "paused" in text_of(command)
    assert "erased" in text_of(press)


async def test_a_command_in_a_direct_message_says_where_to_give_it(table):
    table.bot.tree.allowed_contexts.dm_channel = True  # as a Discord app with an older list of commands has it
    await table.bot.tree.sync()
    result = await table.env.create_user("someone").slash("claimhex", hex="4.5")
    assert is_refusal(result)
    assert "not in direct messages" in text_of(result)


@pytest.mark.parametrize(
    ("member", "hex_id", "cause"),
    [("gm", "77.77", "/gm hex 77.77"), ("gm", "north", "no hex"), ("stranger", "4.5", "/leader assign")],
)
async def test_bad_input_names_the_cause_and_changes_nothing(table, member, hex_id, cause):
    await table.found()
    assert cause in await table.refusal("claimhex", getattr(table, member), hex=hex_id)


async def test_before_a_kingdom_and_between_turns_a_claim_says_what_comes_first(table):
    assert "/kingdom found" in await table.refusal("claimhex", hex="4.5")
    await table.found(start=False)
    assert "/turn start" in await table.refusal("claimhex", hex="4.5")


async def test_a_members_text_neither_formats_nor_pings(table):
    await table.run("gm hex", hexes="4.4", terrain="plains")
    reply = await table.run("kingdom found", name="**@everyone**", hex="4.4", capital="[a](https://b)", quick=True)
    embed = reply.response.embeds[0]
    assert embed.title.startswith("\\*\\*@\u200beveryone\\*\\*")
    assert "\\[a\\](https:\u200b//b)" in embed.description
