from tests.support.discord_table import is_refusal, labels_of, text_of


async def edge_of_the_map(table):
    await table.run("gm hex", hexes="4.4", terrain="plains")
    await table.run("gm hex", hexes="4.3", terrain="swamp", add="landmark", explored=False)
    await table.run("kingdom found", name="Greenmarch", hex="4.4", capital="Oakhold", quick=True)
    await table.run("leader assign", role="ruler", member=table.ruler)
    await table.run("turn start")


async def test_a_player_who_aims_at_an_undescribed_hex_gets_the_gm_a_form(table):
    await edge_of_the_map(table)
    for _ in range(2):
        await table.refusal("claimhex", table.ruler, hex="4.5")
    (asked,) = [message for message in table.public_messages() if "GM: describe 4.5" in labels_of(message)]
    assert is_refusal(await table.click(asked, "describe", table.ruler))
    assert labels_of(await table.run("gm inbox")) == ["GM: describe 4.5"]

    form = await table.click(asked, "describe")
    await table.gm.submit_modal(form, {"terrain": ["forest"], "add": "landmark", "secret": "refuge", "name": "Old Oak"})

    assert "Explored Old Oak (4.5)" in text_of(table.public_messages()[-1])
    assert "refuge" not in text_of(table.public_messages()[-1]).lower()
    assert "Nothing is waiting" in text_of(await table.run("gm inbox"))
    await table.run("claimhex", table.ruler, hex="Old Oak")


async def test_an_unexplored_hex_is_asked_about_in_the_same_words_and_an_empty_form_reveals_it(table):
    await edge_of_the_map(table)
    heard = []
    for hex_id in ("4.5", "4.3"):
        refusal = await table.refusal("claimhex", table.ruler, hex=hex_id)
        asked = text_of(table.public_messages()[-1]).removeprefix(f"<@{table.gm.id}> ")  # only the first pings
        heard.append((refusal + asked).replace(hex_id, ""))
    assert heard[0] == heard[1]
    await table.gm.submit_modal(await table.click(table.public_messages()[-1], "describe"), {})
    assert "swamp · landmark" in text_of(table.public_messages()[-1])


async def test_a_hex_far_from_the_border_asks_nothing_of_the_gm(table):
    await edge_of_the_map(table)
    await table.refusal("claimhex", table.ruler, hex="9.9")
    assert not (await table.saved()).settings.wanted_hexes
