from rules.gm.armies import army_named, every_army
from tests.support.army_files import ARMIES, army_actor
from tests.support.discord_table import text_of


async def armies(table):
    return {army.name: army for army in every_army((await table.saved()).for_gm)}


async def test_a_files_armies_wait_for_apply_stay_secret_and_outlast_a_rewind(table):
    await table.found(players=True)
    await table.run("gm set", stat="level", value=5)
    preview = await table.run("gm import", file=("armies.txt", ARMIES.encode()))
    assert "Wolf Riders" in text_of(preview)
    assert not await armies(table)

    await table.click(preview, "Apply")
    await table.run("gm rewind")

    assert list(await armies(table)) == ["Wolf Riders", "Garde d’Émeraude"]
    assert (await table.kingdom()).level == 1
    shown = [*map(text_of, table.public_messages()), text_of(await table.run("log", table.ruler))]
    assert "Wolf" not in str([shown, await table.export(table.ruler)])


async def test_a_foundry_army_needs_its_hex_and_the_preview_asks_whose_it_is(table):
    await table.found()
    file = "fvtt-Actor-fen-stalkers.json", army_actor()
    assert "`hex`" in await table.refusal("gm import", file=file)
    preview = await table.run("gm import", file=file, hex="4.5")
    assert "1 of the enemy's" in text_of(preview)

    await table.click(await table.pick(preview, "The kingdom's"), "Apply")

    army = army_named((await table.saved()).for_players, "Fen Stalkers")
    assert (army.hex, army.enemy) == ("4.5", False)
    await table.run("gm undo")
    assert not await armies(table)
