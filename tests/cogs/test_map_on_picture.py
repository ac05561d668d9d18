import pytest
from msgspec.structs import replace

from bot import map_arts
from bot.map_arts import ArtJob, MapArts
from bot.store import map_pictures
from rules.pictures.growth_animation import draw_growth
from rules.pictures.map import draw_map
from rules.pictures.map_art import open_art
from tests.cogs.test_map import picture_of as attached
from tests.support.kingdoms import a_kingdom
from tests.support.painted_maps import paint_map
from tests.support.pictured_kingdoms import picture_of
from tests.support.staging import stage

PAINTED = paint_map(rows=10, columns=10, hex_size=50)
FILE = PAINTED.file()
DIGEST, ART = map_pictures.digest_of(FILE), open_art(FILE)


async def with_picture(table, campaign=None, *, stored=True, **choices):
    campaign = campaign or a_kingdom().campaign
    campaign.picture = replace(picture_of(PAINTED.style, DIGEST), **choices)
    await stage(table, campaign, (await table.saved()).settings)
    saved = await table.saved()
    if stored:
        await map_pictures.put(table.bot.database, saved.id, DIGEST, FILE)
    return saved


@pytest.mark.parametrize("layer", ["kingdom", "home", "influence", "risk", "gm"])
async def test_each_layer_is_drawn_on_the_picture(table, layer):
    saved = await with_picture(table)

    result = await table.run("map", layer=layer)

    assert await attached(result) == draw_map(saved.for_gm if layer == "gm" else saved.for_players, ART, layer=layer)


async def test_a_hexs_card_a_claim_and_the_animation_are_drawn_on_the_picture(table):
    saved = await with_picture(table)
    card = await table.run("hex show", hex="4.5")
    assert await attached(card) == draw_map(saved.for_players, ART, around="4.5", marked=["4.5"])

    table.dice(d20=15)
    claim = await table.run("claimhex", hex="4.5")
    realm = (await table.saved()).for_players
    assert await attached(claim) == draw_map(realm, ART, around="4.5", marked=["4.5"])

    chronicle = await table.run("kingdom chronicle")
    for label in ("Animated map", "Markdown file"):
        result = await table.click(chronicle, label)
        assert await result.response.attachments[-1].read() == draw_growth(realm, ART)


async def test_before_any_hex_is_described_the_gm_sees_the_picture_and_players_see_none(table):
    campaign = a_kingdom().campaign
    campaign.kingdom, campaign.hexes, campaign.settlements = None, {}, {}
    saved = await with_picture(table, campaign)

    assert await attached(await table.run("map", layer="gm")) == draw_map(saved.for_gm, ART, layer="gm")
    assert not (await table.run("map")).response.attachments


async def test_only_those_who_see_the_whole_picture_get_a_close_up_of_an_undescribed_hex(table):
    campaign = a_kingdom().campaign
    del campaign.hexes["8.8"]
    saved = await with_picture(table, campaign)

    close_up = await table.run("map", layer="gm", around="8.8")

    assert await attached(close_up) == draw_map(saved.for_gm, ART, layer="gm", around="8.8")
    assert "8.8" in await table.refusal("map", around="8.8")
    assert "30.30" in await table.refusal("map", layer="gm", around="30.30")
    saved = await with_picture(table, campaign, players_have_map=True)
    assert await attached(await table.run("map", around="8.8")) == draw_map(saved.for_players, ART, around="8.8")


async def test_a_gm_who_chooses_the_drawn_map_gets_it_and_no_picture_is_decoded(table):
    saved = await with_picture(table, drawn_on=False)

    assert await attached(await table.run("map")) == draw_map(saved.for_players)
    assert table.bot.map_arts.bytes_in_memory == 0


async def test_a_table_without_the_file_gets_the_drawn_map_though_anothers_copy_is_in_memory(table):
    await with_picture(table)
    await table.run("map")
    assert table.bot.map_arts.bytes_in_memory

    saved = await with_picture(table, stored=False)

    assert await attached(await table.run("map")) == draw_map(saved.for_players)


async def test_the_pictures_used_last_stay_decoded_within_the_bound(table, monkeypatch):
    saved = await with_picture(table)
    monkeypatch.setattr(map_arts, "CACHED_BYTES", 2.5 * ART.bytes_in_memory)
    arts = MapArts(table.bot.database, table.bot.workers)

    async def art_of(digest):
        await map_pictures.put(table.bot.database, saved.id, digest, FILE)
        return await arts.run(saved.guild_id, ArtJob(saved.id, digest, lambda art: art))

    first, _, third = [await art_of(digest) for digest in "abc"]

    assert arts.bytes_in_memory == 2 * ART.bytes_in_memory
    assert await art_of("c") is third
    assert await art_of("a") is not first
