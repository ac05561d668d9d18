import contextlib
from unittest import mock

from simcord.backend import serializers

from bot.invite import invite_link
from bot.table import Caller
from rules.gm.notes import KeepNote
from rules.turn.end_turn import EndTurn

DAY = 24 * 60 * 60


@contextlib.asynccontextmanager
async def removed(table):
    """The bot is out of the guild for a while, and then invited back."""
    backend, guild_id = table.env.backend, table.guild.id
    backend.emit("GUILD_DELETE", {"id": str(guild_id)})
    await table.env.settle()
    yield
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[guild_id]))
    await table.env.settle()


async def stored(table):
    return await table.bot.database.fetch("SELECT (SELECT count(*) FROM campaigns), count(*) > 0 FROM log")


async def test_a_guild_that_brings_the_bot_back_within_30_days_has_its_kingdom_whole(table):
    await table.found(players=True)
    before = await table.export()
    async with removed(table):
        await table.env.advance_time(29 * DAY)
    await table.env.advance_time(5 * DAY)
    assert await table.export() == before
    await table.run("claimhex", table.ruler, hex="4.5")


async def test_after_30_days_a_guild_that_removed_the_bot_is_purged(table):
    await table.found()
    async with removed(table):
        await table.env.advance_time(30 * DAY + 60)
        assert await stored(table) == [(0, 0)]
    assert "no kingdom" in await table.refusal("kingdom show")


async def test_a_purge_deletes_a_long_log_a_little_at_a_time(table):
    await table.found()
    for _ in range(450):
        await table.bot.games.play(Caller(table.guild.id, "The GM"), KeepNote("x", "0.0"))
    database = table.bot.database

    with mock.patch.object(database, "execute", wraps=database.execute) as execute:
        async with removed(table):
            await table.env.advance_time(30 * DAY + 60)

    assert sum("DELETE FROM log" in call.args[0] for call in execute.call_args_list) == 4  # the last finds none
    assert await stored(table) == [(0, 0)]


async def test_a_removal_while_the_bot_was_down_is_noticed_when_it_starts(table):
    await table.found()
    with mock.patch.object(table.env.backend, "emit"):
        table.env.backend.remove_guild(table.guild.id)
    await table.restart()
    await table.env.advance_time(29 * DAY)
    await table.restart()
    assert await stored(table) == [(1, 1)]
    await table.env.advance_time(2 * DAY)
    assert await stored(table) == [(0, 0)]


async def test_a_kingdom_is_kept_for_30_days_from_its_last_play_whenever_its_purge_was_due(table):
    await table.found()
    async with removed(table):
        await table.env.advance_time(20 * DAY)
        await table.bot.games.play(Caller(table.guild.id, "gm", table.gm.id, manages_server=True), EndTurn())
        await table.env.advance_time(29 * DAY)
        assert await stored(table) == [(1, 1)]
        await table.env.advance_time(2 * DAY)
        assert await stored(table) == [(0, 0)]


async def test_a_guild_with_the_commands_but_not_the_bot_gets_the_invite_and_keeps_its_kingdom_while_it_asks(table):
    await table.found()
    before = await table.export()
    async with removed(table):
        for _ in range(3):
            assert invite_link(table.bot) in (await table.attempt("claimhex", hex="4.5")).response.content
            await table.env.advance_time(20 * DAY)
    assert await table.export() == before
