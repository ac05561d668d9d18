from tests.support.discord_table import labels_of, text_of


async def test_a_game_of_territory_from_founding_to_reconnection_across_a_restart(table):
    await table.found()
    await table.run("gm hex", hexes="4.5", add="landmark", name="Old Oak")
    await table.run("gm set", stat="unrest", value=5)

    table.dice(d20=15, d4=3)
    claim = await table.run("claimhex", hex="4.5")
    assert not claim.ephemeral
    assert "Unrest 5 → 2: Old Oak is a landmark (1d4 = 3)" in text_of(claim)
    assert claim.response.embeds[0].image.url
    assert [attachment.filename for attachment in claim.response.attachments] == ["picture.png"]

    await table.run("gm annex", hexes="4.6..4.7")
    await table.run("gm lose", hexes="4.6")
    loss = table.public_messages()[-1]
    assert "Secondary territory: 4.7" in text_of(loss)
    assert labels_of(loss) == ["Next", "GM: monsters move in at 4.6"]

    table.dice(d20=1)
    await table.run("turn end")
    await table.run("gm set", stat="food", value=4)
    assert "Unrest 2 → 3: secondary territory in 4.7" in text_of(await table.run("turn start"))
    assert "−4 secondary territory" in text_of(await table.run("check", skill="defense", hex="4.7"))

    await table.restart()

    table.dice(d20=15)
    assert "Reconnected: 4.7" in text_of(await table.run("claimhex", hex="4.6"))
    assert "secondary" not in text_of(await table.run("check", skill="defense", hex="4.7"))
    table.dice(d20=1)
    await table.run("turn end")
    await table.run("turn start")
    summary = await table.summary()
    assert (summary["unrest"], summary["secondary"], summary["size"]) == (3, [], 4)
