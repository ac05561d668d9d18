from tests.wire.gateway import INVALID_SESSION, RECONNECT
from tests.wire.process import connected
from tests.wire.table import WireTable


async def greeted(table, *greetings):
    """Once the bot's next connections have begun in just these ways."""
    seen = table.server.gateway.greetings
    await table.bot.until(lambda: len(seen) >= len(greetings))
    assert tuple(seen) == greetings
    seen.clear()


async def test_the_bot_comes_back_from_every_kind_of_lost_connection_until_its_token_is_revoked(server, tmp_path):
    gateway = server.gateway
    async with connected(server, tmp_path) as bot:
        table = await (await WireTable(server, bot).invite()).found()
        await greeted(table, "identify")

        gateway.sessions[0].drop()
        missed = await table.give("claimhex", hex="4.5")
        await greeted(table, "resume")
        assert "Size 1 → 2" in (await table.answer(missed)).text

        await gateway.sessions[0].socket.send(RECONNECT)
        await greeted(table, "resume")
        await gateway.sessions[0].socket.send(INVALID_SESSION, False)
        await greeted(table, "identify")

        for mishaps in (("503", "close"), ("close", "close", "503", "close")):
            assert "Greenmarch" in (await table.run("kingdom show")).text
            gateway.mishaps += mishaps
            gateway.sessions[0].drop()
            await greeted(table, *mishaps, "identify")
        assert len(table.saying("Size 1 → 2")) == 1
        assert "Claim Hex" in (await table.run("log")).text

        await gateway.sessions[0].socket.websocket.close(code=4004)
        assert await bot.exit_code() == 1
    assert bot.output.splitlines()[-1].startswith("Discord closed the connection with code 4004")


async def test_a_command_that_comes_before_its_servers_roles_is_put_off_and_not_misjudged(server, tmp_path):
    gateway = server.gateway
    async with connected(server, tmp_path) as bot:
        table = await WireTable(server, bot).invite()
        table.gm.roles.append(table.guild.gm_role)
        await table.run("gm setup", gm_role=table.guild.gm_role)
        gateway.withheld.append(table.guild)
        await gateway.sessions[0].socket.send(INVALID_SESSION, False)
        await greeted(table, "identify", "identify")

        assert "still connecting" in (await table.answer(await table.give("gm hex", hexes="4.4", terrain="hills"))).text
        await gateway.dispatch(table.guild, "GUILD_CREATE", {**table.guild.payload(), "unavailable": False})
        await table.run("gm hex", hexes="4.4", terrain="hills")


async def test_two_shards_each_play_their_own_servers_and_one_plays_on_while_the_other_is_down(server, tmp_path):
    server.shard_count, gateway = 2, server.gateway
    async with connected(server, tmp_path) as bot:
        tables = [await (await WireTable(server, bot, shard).invite()).found() for shard in (0, 1)]
        assert [session.identity["shard"] for session in gateway.sessions.values()] == [[0, 2], [1, 2]]
        await greeted(tables[0], "identify", "identify")

        gateway.mishaps += ["503", "close"]
        gateway.sessions[1].drop()
        await greeted(tables[1], "503", "close", "identify")
        assert "Size 1 → 2" in (await tables[1].run("claimhex", hex="4.5")).text

        gateway.mishaps.append("silence")
        gateway.sessions[1].drop()
        await greeted(tables[1], "silence")
        assert "Size 1 → 2" in (await tables[0].run("claimhex", hex="4.5")).text

        bot.signal()
        await bot.stops_cleanly()
