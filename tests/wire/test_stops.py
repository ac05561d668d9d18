"""Stopping at awkward moments."""

import signal

from tests.wire.process import connected, started
from tests.wire.table import WireTable

REPLY = "POST /interactions/*/callback"


async def test_a_stop_while_the_commands_are_being_synced(server, tmp_path):
    sync = server.stall("PUT */commands")
    async with started(server, tmp_path) as bot:
        await bot.until(lambda: sync.reached)
        bot.signal()
        assert await bot.exit_code() == 0

    assert "Traceback" not in bot.output
    assert not (tmp_path / "kingdom.db-wal").exists(), "the store was not closed"


async def test_ctrl_c_during_a_reconnect_stops_the_bot(server, tmp_path):
    async with connected(server, tmp_path) as bot:
        await (await WireTable(server, bot).invite()).run("help")
        server.gateway.mishaps += ["503", "silence"]
        server.gateway.sessions[0].drop()
        await bot.until(lambda: "silence" in server.gateway.greetings)

        bot.signal(signal.SIGINT)
        await bot.stops_cleanly()


async def test_a_stop_just_after_an_action_still_sends_its_reply_and_picture_and_updates_the_board(server, tmp_path):
    async with connected(server, tmp_path) as bot:
        table = await (await WireTable(server, bot).invite()).found()
        board = await table.board()
        before, reply = board.text, server.stall(REPLY)
        claim = await table.give("claimhex", hex="4.5")
        await bot.until(lambda: reply.reached)

        bot.signal()
        await bot.until(lambda: server.gateway.goodbyes)
        bot.signal(signal.SIGINT)
        reply.released.set()
        await bot.stops_cleanly()

    assert "Size 1 → 2" in claim.original.text
    assert claim.original.files
    assert board.text != before
    assert "Traceback" not in bot.output


async def test_a_discord_that_has_gone_silent_neither_holds_up_a_stop_nor_loses_the_action(server, tmp_path):
    async with connected(server, tmp_path, grace_seconds=0.05) as bot:
        table = await (await WireTable(server, bot).invite()).found()
        reply = server.stall(REPLY)
        await table.give("claimhex", hex="4.5")
        await bot.until(lambda: reply.reached)
        socket = server.gateway.sessions[0].socket
        socket.transport.pause_reading()

        bot.signal()
        await bot.stops_cleanly()
        socket.transport.abort()
    assert "Traceback" not in bot.output

    async with connected(server, tmp_path) as table.bot:
        assert "Claim Hex" in (await table.run("log")).text


async def test_a_stop_abandons_a_time_skip_and_leaves_the_kingdom_as_it_was(server, tmp_path):
    async with connected(server, tmp_path, grace_seconds=0.001) as bot:
        table = await (await WireTable(server, bot).invite()).found()
        progress = server.stall("PATCH /webhooks/*")
        await table.give("gm table skip", turns=24)
        await bot.until(lambda: progress.reached)

        bot.signal()
        await bot.stops_cleanly()
    assert "Traceback" not in bot.output

    async with connected(server, tmp_path) as table.bot:
        assert "turn 1" in (await table.run("turn show")).text.casefold()
