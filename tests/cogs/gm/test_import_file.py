import asyncio
import json
from unittest.mock import AsyncMock

from rules.base.limits import MAX_FILE_BYTES
from tests.support.discord_table import labels_of, text_of
from tests.support.imports import MAP, foundry_sheet


async def preview(table, file, name="map.csv"):
    return await table.run("gm import", file=(name, file.encode() if isinstance(file, str) else file))


async def download(table, by=None, **options):
    return await (await table.attempt("kingdom export", by, **options)).response.attachments[0].read()


async def hexes(table):
    return set((await table.saved()).campaign.hexes)


async def test_a_map_is_shown_applied_after_a_restart_and_undone(table):
    shown = await preview(table, MAP)
    assert shown.response.ephemeral
    assert "2 new, 1 new but unexplored" in text_of(shown)
    assert await hexes(table) == set()

    await table.restart()
    assert (await table.click(shown, "Apply")).response.ephemeral
    assert await hexes(table) == {"4.2", "4.20", "5.0"}
    assert not table.public_messages()
    assert "already applied" in text_of(await table.click(shown, "Apply"))

    await table.run("gm undo")
    assert await hexes(table) == set()


async def test_the_file_stays_out_of_the_log_and_goes_once_applied(table):
    rows = "".join(f"{n // 50},{n % 50},hills\n" for n in range(2000))
    await table.click(await preview(table, "row,column,terrain\n" + rows), "Apply")

    assert await table.bot.database.fetch("SELECT length(action) + length(report) < 2000 FROM log") == [(1,)]
    assert await table.bot.database.fetch("SELECT id FROM proposals") == []


async def test_a_cancelled_or_replaced_preview_cannot_be_applied(table):
    first, second = await preview(table, MAP), await preview(table, MAP)

    assert "newer preview" in text_of(await table.click(first, "Apply"))
    await table.click(second, "Cancel")
    assert await table.bot.database.fetch("SELECT id FROM proposals") == []
    assert await hexes(table) == set()


async def test_a_preview_that_is_no_longer_true_is_shown_afresh(table):
    shown = await preview(table, MAP)
    await table.run("gm hex", hexes="4.2", terrain="forest")

    again = await table.click(shown, "Apply")
    assert "4.2 forest → plains" in text_of(again)
    assert await hexes(table) == {"4.2"}

    await table.click(again, "Apply")
    assert len(await hexes(table)) == 3


async def test_a_long_preview_opens_with_a_summary_and_pages_through_the_details(table):
    rows = "".join(f"1,{n},hills,The long and winding name of place {n},road\n" for n in range(90))
    first = await preview(table, "row,column,terrain,name,features,mood\n" + rows)
    summary = text_of(first)
    assert len(summary) < 500
    assert all(part in summary for part in ("90 hexes: 90 new", "90 hills", "Column “mood”"))

    second = await table.click(first, "More")
    assert "name of place 0 (1.0): hills · road" in text_of(second)
    third = await table.click(second, "More")
    assert "And 30 more hexes" in text_of(third)
    assert "Apply" in labels_of(third)


async def test_a_short_preview_is_one_page(table):
    shown = await preview(table, MAP)

    assert "Forêt d’Émeraude" in text_of(shown)
    assert labels_of(shown) == ["Apply", "Cancel"]


async def test_a_maps_summary_tells_of_what_it_replaces_and_claims(table):
    await table.found()
    await table.run("gm hex", hexes="0.0", terrain="forest")
    rows = "".join(f"{n // 6},{n % 6},hills,Fen {n},{'yes' * (n in (26, 27))}\n" for n in range(40))
    summary = text_of(await preview(table, "row,column,terrain,name,claimed\n" + rows))

    assert "Replaced: terrain in" in summary
    assert "2 hexes claimed: Size 1 → 3" in summary
    assert "Fen" not in summary


async def test_a_foundry_preview_opens_with_what_the_file_fails_to_say(table):
    first = await preview(table, json.dumps(foundry_sheet(level=None, fame={"now": 1, "type": "berühmt"})))
    summary = text_of(first)

    assert len(summary) < 700
    assert "Blank or unreadable in the file: level (1) and Fame or Infamy (Fame). These are stand-ins" in summary
    assert "Ongoing events" in summary
    assert "Economy 16" in text_of(await table.click(first, "More"))


async def test_only_a_gm_imports_and_only_a_sound_file(table):
    assert "Only the GM" in await table.refusal("gm import", table.stranger, file=("map.csv", MAP.encode()))
    assert "10 MB" in await table.refusal("gm import", file=("map.csv", b"x" * (MAX_FILE_BYTES + 1)))
    bad = MAP.replace("swamp", "@everyone").encode()
    assert "Row 4, terrain (C4)" in await table.refusal("gm import", file=("map.csv", bad))


async def test_a_gm_who_has_lost_the_role_cannot_apply(table):
    shown = await preview(table, MAP)
    await table.run("gm setup", gm_role=table.guild.create_role("GM"))

    assert "Only the GM" in text_of(await table.click(shown, "Apply"))


async def test_an_export_gives_the_same_kingdom_in_another_server(table):
    await table.found(players=True)
    file = await download(table)
    table.seat(table.env)

    await table.click(await preview(table, file, "kingdom.json"), "Apply")

    assert await download(table) == file


async def test_imported_leaders_are_not_handed_to_this_servers_members(table):
    await table.found(players=True)
    file = await download(table)
    table.seat(table.env)
    await table.found(players=True)

    await table.click(await preview(table, file, "kingdom.json"), "Apply")

    assert "Only the players" in await table.refusal("claimhex", table.ruler, hex="4.5")


async def test_a_backup_keeps_its_players_in_its_own_server(table):
    await table.found(players=True)
    file = await download(table)
    await table.run("gm set", stat="unrest", value=9)

    await table.click(await preview(table, file, "kingdom.json"), "Apply")

    assert (await table.summary())["unrest"] == 0
    await table.run("claimhex", table.ruler, hex="4.5")


async def test_a_foundry_kingdom_is_played_on(table):
    await table.click(await preview(table, json.dumps(foundry_sheet()), "kingdom.json"), "Apply")
    await table.click(await preview(table, "hex,terrain,claimed\n4.4,hills,yes\n4.5,hills,yes\n"), "Apply")
    await table.run("turn start")

    summary = await table.summary()
    assert (summary["name"], summary["size"], summary["xp"], summary["turn"]) == ("Tuskwater", 2, 340, 1)
    assert "vampire" not in "".join(map(text_of, table.public_messages()))


async def test_the_map_comes_as_a_template_and_then_as_each_may_see_it(table):
    assert "template" in text_of(await table.attempt("kingdom export", only="map"))
    assert (await table.export())["summary"] == {}
    await table.click(await preview(table, MAP), "Apply")

    assert b"wyrm" in await download(table, only="map")
    assert b"wyrm" not in await download(table, table.stranger, only="map")


async def test_a_download_that_is_cut_off_asks_for_the_file_again(table, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", AsyncMock(side_effect=ConnectionResetError))
    assert "Attach it again" in await table.refusal("gm import", file=("map.csv", MAP.encode()))


async def test_a_slow_import_is_deferred_and_still_shown_privately(table, monkeypatch):
    monkeypatch.setattr("cogs.kit.auto_defer.PATIENCE_SECONDS", 0)
    monkeypatch.setattr("discord.Attachment.read", lambda file: asyncio.sleep(0.02, MAP.encode()))

    shown = await preview(table, MAP)
    assert "'type': 5" in table.env.transcript()  # Discord's number for a deferred reply
    assert shown.response.ephemeral

    await table.click(shown, "Apply")
    assert len(await hexes(table)) == 3


async def test_a_preview_asks_what_is_in_doubt_before_it_offers_apply(table):
    shown = await preview(table, "hex,terrain\nA19,desert\nB19,marsh\n")
    assert "Apply" not in labels_of(shown)

    await table.restart()
    for answer in ("A19 is row A", "Desert counts as hills", "Flat-top hexes with the even"):
        shown = await table.pick(shown, answer)
    assert "flat-top hexes with the even columns" in text_of(shown)
    await table.click(shown, "Apply")

    campaign = (await table.saved()).campaign
    assert (campaign.grid.tops, campaign.grid.shifted, campaign.grid.numbering) == ("flat", "even", "A19-row")
    assert campaign.hexes["A19"].terrains == ("hills",)


async def test_more_doubts_than_a_message_has_menus_are_asked_in_turn(table):
    words = ("Desert", "Jungle", "Tundra", "Moor", "Coast", "Glacier")
    shown = await preview(table, ",".join(words))
    for word in words:
        shown = await table.pick(shown, f"{word} counts as plains")
    await table.click(shown, "Apply")

    assert len(await hexes(table)) == 6
