import io

from msgspec.structs import replace
from PIL import Image

from bot.store import map_pictures
from bot.table import Caller
from rules.base.terms import Terrain
from rules.files.campaign_import import RestoreCampaign
from rules.gm.map_grid import SetGrid
from rules.model.hex_grid import HexGrid
from rules.model.hexes import FeatureKind
from rules.model.map_picture import MapPicture
from tests.support.discord_table import is_refusal, labels_of, text_of
from tests.support.painted_maps import paint_map
from tests.support.staging import play_confirming


async def hexes_of(table):
    return (await table.saved()).campaign.hexes


async def as_gm(table, action):
    await play_confirming(table.bot.games, Caller(table.guild.id, "The GM"), action)


async def with_picture(table, painted):
    await table.run("gm note", text="So that the table is saved")
    saved, file, style = await table.saved(), painted.file(), painted.style
    picture = MapPicture(map_pictures.digest_of(file), style.size, style.centre(0, 0), style.across, style.down)
    await map_pictures.put(table.bot.database, saved.id, picture.digest, file)
    await as_gm(table, RestoreCampaign(replace(saved.campaign, picture=picture)))


async def correct(table, card, hexes, *choices):
    return await table.pick(await table.pick(card, *hexes), *choices)


async def test_described_hexes_are_revealed_at_once_in_a_post_of_their_own_with_the_map(table):
    await table.found()
    await table.run("gm hex", hexes="10.4, 10.5", terrain="swamp", secret="refuge", explored=False)
    await table.run("gm hex", hexes="4.5", add="road")
    posts = len(table.public_messages())
    await table.run("gm explore", hexes="10.5, 10.4")
    (post,) = table.public_messages()[posts:]
    assert "Explored 10.4 and 10.5" in text_of(post)
    assert "The party is in 10.4" in text_of(post)
    assert "refuge" not in text_of(post).lower()
    assert post.attachments


async def test_players_get_nothing_until_the_batch_is_accepted_and_then_one_post(table):
    await table.found()
    await table.run("gm hex", hexes="10.3", terrain="swamp", explored=False)
    before, posts = await hexes_of(table), len(table.public_messages())
    card = await table.run("gm explore", hexes="10.3..10.5")
    card = await correct(table, card, ["10.5"], "Hills")
    card = await correct(table, card, ["10.4", "10.5"], "River", "Road")
    assert card.response.ephemeral
    assert (await hexes_of(table), len(table.public_messages())) == (before, posts)

    await table.restart()
    await table.click(card, "Accept")
    hexes = await hexes_of(table)
    assert hexes["10.3"].explored
    assert hexes["10.5"].terrains == (Terrain.HILLS,)
    assert all(hexes[at].has(FeatureKind.RIVER) and hexes[at].has(FeatureKind.ROAD) for at in ("10.4", "10.5"))
    (post,) = table.public_messages()[posts:]
    assert post.attachments
    assert not labels_of(card)


async def test_with_no_picture_the_card_says_that_the_terrain_nearby_is_only_a_default(table):
    await table.run("gm hex", hexes="4.4", terrain="forest")
    card = await table.run("gm explore", hexes="4.5, 20.20, 20.21")
    assert all(words in text_of(card) for words in ("Only a default", "Forest: 4.5", "Plains: 20.20, 20.21"))
    assert "Swamp: 20.21" in text_of(await correct(table, card, ["20.20"], "Swamp"))


async def test_a_picture_gives_guesses_on_one_sheet_and_a_correction_changes_those_that_look_alike(table):
    painted = paint_map(1)
    await with_picture(table, painted)
    woods = [f"{row}.{column}" for (row, column), kind in painted.terrains.items() if kind is Terrain.FOREST][:4]
    card = await table.run("gm explore", hexes=", ".join(woods))
    assert "Guessed from the picture" in text_of(card)
    assert f"Forest: {', '.join(woods)}" in text_of(card)
    (sheet,) = card.response.attachments
    assert Image.open(io.BytesIO(await sheet.read())).width <= 840

    await table.click(await correct(table, card, woods[:1], "Swamp"), "Accept")
    assert {at: tile.terrains for at, tile in (await hexes_of(table)).items()} == dict.fromkeys(woods, (Terrain.SWAMP,))


async def test_a_correction_that_the_rules_refuse_leaves_the_batch_as_it_was(table):
    card = await table.pick(await table.run("gm explore", hexes="4.4"), "Water")
    refusal = await table.pick(card, "Road")
    assert "open water, which takes no road" in text_of(refusal)
    assert "force" not in text_of(refusal)
    await table.click(card, "Accept")
    assert (await hexes_of(table))["4.4"].features == ()


async def test_a_hex_described_while_the_batch_waits_keeps_that_description(table):
    card = await table.run("gm explore", hexes="4.4, 4.5")
    await table.run("gm hex", hexes="4.4", terrain="mountains", explored=False)
    await table.click(card, "Accept")
    tile = (await hexes_of(table))["4.4"]
    assert (tile.terrains, tile.explored) == ((Terrain.MOUNTAINS,), True)


async def test_a_replaced_cancelled_or_renumbered_batch_cannot_be_accepted(table):
    replaced = await table.run("gm explore", hexes="4.4")
    cancelled = await table.run("gm explore", hexes="4.5")
    assert "a newer one replaced it" in text_of(await table.click(replaced, "Accept"))
    late = await table.slow_click(cancelled, "Accept")
    await table.click(cancelled, "Cancel")
    assert is_refusal(await late())
    renumbered = await table.run("gm explore", hexes="4.6")
    await as_gm(table, SetGrid(HexGrid(numbering="0101")))
    assert "has changed since" in text_of(await table.click(renumbered, "Accept"))
    assert not await hexes_of(table)


async def test_too_many_hexes_are_refused_with_the_limit(table):
    assert "one batch shows 25" in await table.refusal("gm explore", hexes="0.0..1.12")
    assert "takes 400 at a time" in await table.refusal("gm explore", hexes="0.0..20.20")


async def test_a_rewind_keeps_what_was_explored_and_the_marker(table):
    await table.found()
    await table.click(await table.run("gm explore", hexes="10.4", reconnoitred=False), "Accept")
    await table.run("gm set", stat="unrest", value=3)
    await table.run("gm rewind")
    campaign = (await table.saved()).campaign
    assert (campaign.kingdom.unrest, campaign.party_hex, campaign.hexes["10.4"].reconnoitred) == (0, "10.4", False)


async def test_an_undone_exploration_leaves_no_word_or_picture_of_its_hexes_until_it_is_redone(table):
    await table.found(players=True)
    await table.run("gm hex", hexes="10.4", terrain="swamp", name="Witch Fen", explored=False)
    await table.run("gm explore", hexes="10.4")
    posted = len(table.public_messages())

    assert "Witch Fen" in text_of(await table.run("gm undo"))

    (card,) = table.public_messages()[posted - 1 :]
    assert "(undone)" in text_of(card)
    assert not card.attachments
    log = await table.run("log", table.ruler)
    for seen in (card, log, await table.click(log, "Open 1", table.ruler)):
        assert "The party explores" in text_of(seen)
        assert not [word for word in ("10.4", "swamp", "Witch Fen") if word in text_of(seen)]
    assert "Witch Fen" in text_of(await table.run("log"))

    await table.run("gm redo")
    assert "Witch Fen" in text_of(table.public_messages()[posted - 1])
