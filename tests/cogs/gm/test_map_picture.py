import io
import json
from functools import cache

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.picture_storage import KEPT_FOR
from bot.schedule.recurrence import now
from bot.store import map_pictures
from bot.store.timers import earliest
from rules.pictures.map import draw_map
from tests.support.discord_table import is_refusal, labels_of, text_of
from tests.support.imports import foundry_sheet
from tests.support.painted_maps import paint_map, saved


@cache
def painted(seed=0, **style):
    return paint_map(seed, **{"rows": 6, "columns": 8, "hex_size": 60, **style})


async def upload(table, file=None):
    return await table.run("gm import", file=("upload", file or painted().file()))


async def imported(table, file=None):
    return await table.click(await upload(table, file), "Apply")


async def answer(table, shown, label, **values):
    return await table.gm.submit_modal(await table.click(shown, label), values)


async def picture_of(table):
    return (await table.saved()).campaign.picture


async def stored(table):
    return {digest for (digest,) in await table.bot.database.fetch("SELECT digest FROM pictures")}


def digests(*seeds):
    return {map_pictures.digest_of(painted(seed).file()) for seed in seeds}


async def files_of(result):
    return {file.filename: await file.read() for file in result.response.attachments}


@pytest.mark.parametrize(
    ("kind", "tops", "shifted"), [("PNG", "pointy", "odd"), ("JPEG", "flat", "even"), ("WEBP", "pointy", "even")]
)
async def test_a_picture_is_previewed_privately_applied_after_a_restart_and_undone(table, kind, tops, shifted):
    painting = painted(tops=tops, shifted=shifted)
    shown = await upload(table, painting.file(kind))
    assert shown.response.ephemeral
    assert "Grid found" in text_of(shown)
    assert list(await files_of(shown)) == ["preview.jpg"]
    assert await picture_of(table) is None

    await table.restart()
    await table.click(shown, "Apply")
    campaign = (await table.saved()).campaign
    assert (campaign.grid.tops, campaign.grid.shifted, campaign.hexes) == (tops, shifted, {})
    assert campaign.picture.centre(campaign.grid, "5.7") == pytest.approx(painting.style.centre(5, 7), abs=2)
    assert not table.public_messages()

    await table.run("gm undo")
    assert await picture_of(table) is None


async def test_a_picture_with_the_hex_option_is_refused_as_any_file_without_an_army_is(table):
    assert "that file holds none" in await table.refusal("gm import", file=("upload", painted().file()), hex="4.5")
    assert not await stored(table)


async def test_an_applied_preview_leaves_no_picture_behind(table):
    await imported(table)

    [spent] = [it for it in table.channel.history(viewer=table.gm) if it.content == "✓ Applied."]
    assert not spent.attachments


async def test_nudges_add_up_and_the_preview_no_longer_says_that_the_grid_was_found(table):
    await imported(table)
    found = await picture_of(table)
    shown = await upload(table)
    assert "Grid as saved" in text_of(shown)
    for label in ("→", "→", "Step", "↓"):
        shown = await table.click(shown, label)
    shown = await table.pick(shown, "bottom right")
    assert "Grid moved by you" in text_of(shown)
    late = await table.slow_click(shown, "→")
    await table.click(shown, "Apply")
    assert (await picture_of(table)).origin == pytest.approx((found.origin[0] + 2.4, found.origin[1] + 7.5), abs=0.1)
    assert "already applied" in text_of((await late()).followups[0])


async def test_renumbering_says_how_many_hexes_it_leaves_off(table):
    shown = await answer(table, await upload(table), "Renumber", now="1.0", wanted="0000")
    assert "8 hexes left off" in text_of(shown)
    await table.click(shown, "Apply")
    campaign = (await table.saved()).campaign
    assert (campaign.grid.numbering, campaign.grid.shifted) == ("0101", "even")
    assert campaign.picture.centre(campaign.grid, "0702") == pytest.approx(painted().style.centre(3, 7), abs=2)


async def test_with_no_grid_found_nothing_can_be_applied_until_the_gm_counts_the_hexes(table):
    painting = painted(lines="none")
    asked = await upload(table, painting.file())
    assert "How many hexes wide" in text_of(asked)
    assert labels_of(asked) == ["Say how many hexes wide"]
    assert "whole number" in text_of(await answer(table, asked, "wide", wide="ten"))
    shown = await answer(table, asked, "wide", wide="8")
    assert "placed by hand" in text_of(shown)
    await table.click(shown, "Apply")
    assert (await picture_of(table)).across == pytest.approx(painting.image.width / 8.5)


async def test_a_campaign_keeps_its_hexes_and_refuses_a_picture_of_another_layout(table):
    await table.found()
    before = (await table.saved()).campaign
    refusal = await table.refusal("gm import", file=("map.png", painted(tops="flat").file()))
    assert "flat-top" in refusal
    assert "this table's map has pointy-top" in refusal
    shown = await upload(table, painted(shifted="even").file())
    assert "100 hexes of this table kept" in text_of(shown)
    assert "Off the picture" in text_of(shown)
    await table.click(shown, "Apply")
    after = (await table.saved()).campaign
    assert (after.grid, after.hexes) == (before.grid, before.hexes)


async def test_a_kingdom_that_has_no_map_yet_takes_a_pictures_layout_and_numbers(table):
    await imported(table, json.dumps(foundry_sheet()).encode())
    shown = await upload(table, painted(tops="flat").file())
    await table.click(await answer(table, shown, "Renumber", now="0.0", wanted="0101"), "Apply")
    campaign = (await table.saved()).campaign
    assert campaign.kingdom
    assert (campaign.grid.tops, campaign.grid.shifted, campaign.grid.numbering) == ("flat", "even", "0101")


@pytest.mark.parametrize(
    "sheet",
    [b"row,column,terrain\n1,1,forest\n1,2,hills\n2,1,swamp\n2,2,hills\n", b",1,2\n1,forest,hills\n2,swamp,hills\n"],
)
async def test_a_file_of_terrains_lifts_no_fog_from_the_picture_unless_the_gm_says_so(table, sheet):
    await imported(table)
    await imported(table, sheet)
    saved = await table.saved()
    assert (len(saved.for_gm.hexes), len(saved.for_players.hexes)) == (4, 0)

    await table.run("gm undo")
    await table.click(await table.pick(await upload(table, sheet), "The players have explored"), "Apply")
    assert len((await table.saved()).for_players.hexes) == 4
    assert "which are now 4 of its" in text_of(await upload(table))


async def test_a_rewind_keeps_the_picture_and_the_choice_of_map(table):
    await table.found()
    await table.next_turn()
    await imported(table)
    await table.run("gm table map", fog=False)
    picture = await picture_of(table)
    await table.run("gm rewind", turn=1)
    assert (await table.saved()).turn == 1
    assert await picture_of(table) == picture


async def test_the_gm_chooses_the_art_and_the_fog_and_a_new_picture_is_fogged_again(table):
    assert "no picture" in await table.refusal("gm table map", art="drawn")
    await imported(table)
    await table.run("gm table map", art="drawn", fog=False)
    picture = await picture_of(table)
    assert (picture.drawn_on, picture.players_have_map) == (False, True)
    assert "players see the whole picture" in await table.refusal("gm table map")
    await imported(table, painted(1).file())
    picture = await picture_of(table)
    assert (picture.drawn_on, picture.players_have_map) == (True, False)


async def explored_on_a_picture(table):
    painting = painted(rows=10, columns=12)
    await imported(table, painting.file())
    await table.run("gm hex", hexes="4.5..5.7", terrain="plains")
    return painting


@pytest.mark.parametrize(("left", "top", "scale"), [(130, 0, 1), (70, 60, 1), (120, 104, 1.5)])
async def test_another_crop_of_the_picture_keeps_each_hex_on_its_land(table, left, top, scale):
    painting = await explored_on_a_picture(table)
    crop = painting.image.crop((left, top, *painting.image.size))
    crop = crop.resize((round(crop.width * scale), round(crop.height * scale)))

    shown = await upload(table, saved(crop, "JPEG", quality=90))
    assert "matched to your earlier picture" in text_of(shown)
    await table.click(shown, "Apply")

    campaign, (x, y) = (await table.saved()).campaign, painting.style.centre(4, 5)
    assert campaign.picture.drawn_on
    assert campaign.picture.centre(campaign.grid, "4.5") == pytest.approx(
        ((x - left) * scale, (y - top) * scale), abs=4
    )


async def test_a_crop_of_the_same_size_is_not_taken_for_the_same_picture(table):
    whole = painted(rows=10, columns=14).image
    await imported(table, saved(whole.crop((0, 0, 720, whole.height))))
    await table.run("gm hex", hexes="4.5..5.7", terrain="plains")
    before = await picture_of(table)

    await imported(table, saved(whole.crop((120, 0, 840, whole.height))))

    assert (await picture_of(table)).origin == pytest.approx((before.origin[0] - 120, before.origin[1]), abs=3)


async def test_a_picture_that_may_show_other_land_in_explored_hexes_waits_for_the_gms_word(table):
    await explored_on_a_picture(table)
    shown = await upload(table, painted(1, rows=9, columns=9).file())
    assert "Maps won't use it yet" in text_of(shown)
    await table.click(shown, "Apply")

    [seen] = (await files_of(await table.run("map"))).values()
    assert seen == draw_map((await table.saved()).for_players)
    await table.run("gm table map", art="picture")
    assert (await picture_of(table)).drawn_on


async def test_a_nudge_or_a_repainting_is_shown_at_once_but_a_renumbering_waits(table):
    await explored_on_a_picture(table)
    file = painted(1, rows=10, columns=12).file()
    await imported(table, file)
    assert (await picture_of(table)).drawn_on

    await table.click(await table.click(await upload(table, file), "→"), "Apply")
    assert (await picture_of(table)).drawn_on

    await table.click(await answer(table, await upload(table, file), "Renumber", now="2.2", wanted="2.4"), "Apply")
    assert not (await picture_of(table)).drawn_on


async def test_the_preview_outlines_the_hexes_that_players_will_see(table):
    async def blue_pixels():
        shown = await upload(table)
        preview = Image.open(io.BytesIO((await files_of(shown))["preview.jpg"]))
        return sum(count for count, (r, g, b) in preview.getcolors(2**24) if b > 220 and r < 40 and g < 90)

    assert not await blue_pixels()
    await table.run("gm hex", hexes="1.1..2.2", terrain="plains")
    assert await blue_pixels() > 1000


async def test_the_gm_removes_the_picture_which_undo_brings_back_until_its_file_is_erased(table):
    assert "has no picture" in await table.refusal("gm table map", art="remove")
    await imported(table)
    await table.found()
    before = (await table.saved()).campaign
    assert "not both" in await table.refusal("gm table map", art="remove", fog=False)

    await table.click(await table.run("gm table map", art="remove"), "Remove it")
    assert (await table.saved()).campaign == replace(before, picture=None)
    await table.run("gm undo")
    assert await picture_of(table) == before.picture

    await table.run("gm redo")
    await table.next_turn()
    await table.run("gm rewind", turn=0)
    assert await picture_of(table) is None
    assert await stored(table) == digests(0)
    await table.env.advance_time(KEPT_FOR + 60)
    assert not await stored(table)


async def test_a_deletion_hands_the_picture_back_and_importing_both_files_restores_its_fit(table):
    await table.click(await answer(table, await upload(table), "Renumber", now="0.0", wanted="2.3"), "Apply")
    await table.found()
    fitted = await picture_of(table)
    asked = await table.run("gm table delete")
    files = await files_of(asked)
    assert files["map.png"] == painted().file()
    await table.click(asked, "Delete for good")
    assert not await stored(table)
    assert not await table.bot.database.fetch("SELECT 1 FROM picture_parts")

    shown = await upload(table, files["kingdom.json"])
    assert "picture isn't stored here" in text_of(shown)
    await table.click(shown, "Apply")
    assert not (await picture_of(table)).drawn_on
    assert "isn't stored here" in await table.refusal("gm table map", art="picture")
    await imported(table, files["map.png"])
    assert await picture_of(table) == fitted


async def test_the_same_picture_saved_anew_keeps_its_numbers(table):
    await table.click(await answer(table, await upload(table), "Renumber", now="0.0", wanted="2.3"), "Apply")
    fitted = await picture_of(table)
    await imported(table, painted().file("JPEG"))
    again = await picture_of(table)
    assert again.digest != fitted.digest
    assert again.origin == fitted.origin


async def test_only_a_gms_export_has_the_picture_and_a_players_copy_does_not_take_it_away(table):
    await table.found(players=True)
    await imported(table)
    picture = await picture_of(table)
    assert (await files_of(await table.run("kingdom export")))["map.png"] == painted().file()
    players = await files_of(await table.run("kingdom export", table.ruler))
    assert list(players) == ["kingdom.json"]
    assert picture.digest.encode() not in players["kingdom.json"]
    assert "Nothing changes" in text_of(await upload(table, players["kingdom.json"])).splitlines()[1]
    await table.next_turn()
    await imported(table, players["kingdom.json"])
    assert await picture_of(table) == picture


@pytest.mark.parametrize(
    "edit",
    [
        {"across": 0},
        {"across": 2, "down": 2},
        {"down": "nan"},
        {"origin": [1e9, 0]},
        {"origin": ["inf", 0]},
        {"size": [0, 5]},
        {"digest": "x"},
    ],
)
async def test_an_export_whose_fit_makes_no_sense_is_refused(table, edit):
    await imported(table)
    export = await table.export()
    export["kingdom"]["picture"] |= edit
    assert "kingdom.picture" in await table.refusal("gm import", file=("k.json", json.dumps(export).encode()))


async def test_previews_never_push_out_a_picture_that_undo_needs_and_spare_ones_go_in_the_end(table):
    for seed in range(4):
        await imported(table, painted(seed).file())
    for seed in (4, 5):
        shown = await upload(table, painted(seed).file())
    assert await stored(table) == digests(1, 2, 3, 5)
    await table.run("gm undo")

    (timer,) = await earliest(table.bot.database, 5, (), 1, [0])
    assert timer.due_at == pytest.approx(now() + KEPT_FOR, abs=60)
    await table.bot.scheduler.handlers[timer.kind](timer)
    assert await stored(table) == digests(2)
    assert is_refusal(await table.click(shown, "Apply"))


async def test_a_file_is_stored_in_parts_for_its_own_table_and_counts_only_when_whole(table):
    await table.found(start=False)
    database, table_id = table.bot.database, (await table.saved()).id
    file = bytes(range(251)) * 3000
    await map_pictures.put(database, table_id, "abc", file)
    assert await map_pictures.get(database, table_id + 1, "abc") is None
    await database.execute("DELETE FROM picture_parts WHERE part = 2")
    assert await map_pictures.get(database, table_id, "abc") is None
    await map_pictures.put(database, table_id, "abc", file)
    assert await map_pictures.get(database, table_id, "abc") == file


def saved_as(kind, size, mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: painted().file()[:20_000], "damaged or cut short"),
        (lambda: painted().file("WEBP")[:200], "damaged"),
        (lambda: saved_as("PNG", (6000, 5001), "1"), "30 megapixels"),
        (lambda: painted().file() + bytes(10 * 2**20), "10 MB"),
        *((lambda kind=kind: saved_as(kind, (300, 300)), "isn't a PNG") for kind in ("GIF", "BMP", "TIFF", "PDF")),
    ],
)
async def test_a_picture_that_cannot_be_used_is_refused_with_the_reason_and_not_stored(table, make, why):
    assert why in await table.refusal("gm import", file=("map", make()))
    assert not await stored(table)
