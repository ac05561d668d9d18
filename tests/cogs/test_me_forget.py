from tests.support.discord_table import text_of


async def everything_stored(table):
    names = await table.bot.database.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")
    return str([await table.bot.database.fetch(f"SELECT * FROM {name}") for (name,) in names])


async def test_a_forgotten_members_id_is_nowhere_in_the_database_and_the_game_stands(table):
    await table.found(players=True)
    await table.run("claimhex", table.ruler, hex="4.5")
    await table.run("me mute", table.ruler)
    await table.run("me away", table.warden, until="2 weeks", cover=table.ruler)
    before = await table.export()
    assert str(table.ruler.id) in await everything_stored(table)

    await table.click(await table.run("me forget", table.ruler), "Forget me", table.ruler)

    assert str(table.ruler.id) not in await everything_stored(table)
    assert await table.export() == before
    assert "a forgotten member" in text_of(await table.run("log"))
    assert "Only the players" in await table.refusal("check", table.ruler, skill="arts")


async def test_a_gm_who_is_known_for_pings_can_be_forgotten(table):
    await table.found()
    assert (await table.saved()).settings.known_gms == (table.gm.id,)

    await table.click(await table.run("me forget"), "Forget me")

    assert str(table.gm.id) not in await everything_stored(table)


async def test_being_forgotten_does_not_lift_a_bench(table):
    await table.found(players=True)
    await table.run("gm table bench", member=table.ruler)
    assert "bench" in text_of(await table.click(await table.run("me forget", table.ruler), "Forget me", table.ruler))
    assert "benched" in await table.refusal("check", table.ruler, skill="arts")
