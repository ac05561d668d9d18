from rules.pictures.map import draw_map
from tests.support.discord_table import text_of


async def picture_of(result):
    assert result.response.embeds[0].image.url
    return await result.response.attachments[0].read()


async def hide_a_lair(table):
    await table.run("gm hex", hexes="4.6", terrain="swamp", name="Troll Lair", explored=False)
    await table.run("gm hex", hexes="4.5", secret="refuge")


async def test_anyone_gets_the_map_in_public_with_its_picture(table):
    await table.found(start=False)

    result = await table.run("map", table.stranger)

    assert not result.response.ephemeral
    assert "Greenmarch · Size 1 · capital Oakhold (4.4) · 100 hexes explored" in text_of(result)
    assert await picture_of(result) == draw_map((await table.saved()).for_players)


async def test_a_close_up_takes_a_settlements_name(table):
    await table.found(start=False)

    result = await table.run("map", around="oakhold")

    assert "Map around Oakhold (4.4)" in text_of(result)
    assert await picture_of(result) == draw_map((await table.saved()).for_players, around="4.4")


async def test_a_gms_plain_map_is_the_players_map(table):
    await table.found(start=False)
    await hide_a_lair(table)
    saved = await table.saved()

    result = await table.run("map")

    assert await picture_of(result) == draw_map(saved.for_players) != draw_map(saved.for_gm)
    assert "99 hexes explored" in text_of(result)


async def test_the_gm_layer_has_the_secrets_and_only_the_gm_sees_it(table):
    await table.found(start=False)
    await hide_a_lair(table)

    result = await table.run("map", layer="gm", around="Troll Lair")

    assert result.response.ephemeral
    assert "1 unexplored hex and 1 secret feature" in text_of(result)
    assert await picture_of(result) == draw_map((await table.saved()).for_gm, around="4.6", layer="gm")
    assert "GM" in await table.refusal("map", table.stranger, layer="gm")


async def test_an_unexplored_hex_is_refused_just_as_one_that_is_not_there(table):
    await table.found(start=False)
    await hide_a_lair(table)

    unexplored, missing = [await table.refusal("map", around=hex_id) for hex_id in ("4.6", "40.6")]

    assert unexplored == missing.replace("40.6", "4.6")


async def test_unexplored_hexes_are_suggested_only_to_a_gm_on_the_gm_layer(table):
    await table.found(start=False)
    await hide_a_lair(table)

    assert len(await table.suggest("map", "around", "Troll", layer="gm")) == 1
    assert not await table.suggest("map", "around", "Troll")
    assert not await table.suggest("map", "around", "Troll", table.stranger, layer="gm")


async def test_the_influence_layer_lists_each_settlement_and_the_land_beyond_them(table):
    await table.found(start=False)
    await table.run("gm annex", hexes="4.5, 4.6")

    result = await table.run("map", layer="influence")

    assert "1 Oakhold (4.4): 2 hexes\nBeyond all influence: 4.6." in text_of(result)
    assert await picture_of(result) == draw_map((await table.saved()).for_players, layer="influence")


async def test_secondary_territory_is_named_in_words_too(table):
    await table.found(start=False)
    await table.run("gm annex", hexes="4.5, 4.6")
    await table.run("gm lose", hexes="4.5")

    assert "Secondary territory (striped): 4.6." in text_of(await table.run("map"))


async def test_before_there_is_a_kingdom_the_map_says_what_comes_next(table):
    assert "/gm hex" in text_of(await table.run("map"))
    await table.run("gm hex", hexes="4.20", terrain="forest")

    result = await table.run("map")

    assert "/kingdom found" in text_of(result)
    assert (await picture_of(result)).startswith(b"\x89PNG")
    assert "no kingdom" in await table.refusal("map", layer="influence")


async def test_the_home_layer_keeps_to_the_kingdom_however_much_is_explored(table):
    await table.found()
    before = await (await table.run("map", layer="home")).response.attachments[0].read()
    await table.run("gm hex", hexes="0.10..9.29", terrain="hills")
    assert await (await table.run("map", layer="home")).response.attachments[0].read() == before


async def test_the_whole_map_says_how_to_get_a_close_up(table):
    await table.found()
    assert "For a close-up, add a hex: /map around:" in text_of(await table.run("map"))
    assert "close-up" not in text_of(await table.run("map", around="4.4"))
