import json
import random

import discord
import pytest

from bot import deletion
from bot.table import TableSettings
from rules.base.limits import MAX_FILE_BYTES
from tests.support.discord_table import labels_of, text_of
from tests.support.kingdoms import a_kingdom
from tests.support.staging import store


async def second_kingdom(table, place, channel):
    await table.run("gm table new", place=place)
    with table.inside(channel):
        await table.run("gm hex", hexes="1.1", terrain="hills")
        await table.run("kingdom found", name="Highreach", hex="1.1", capital="Crag", quick=True)


async def name_in(table, channel):
    with table.inside(channel):
        return (await table.summary())["name"]


async def test_a_lone_kingdom_is_played_everywhere_even_when_it_is_bound(table):
    await table.found()
    await table.run("gm table bind", place=table.channel)
    assert await name_in(table, table.guild.create_text_channel("chatter")) == "Greenmarch"


async def test_each_kingdom_is_played_in_its_category_and_threads_follow_their_parent(table):
    await table.found(players=True)
    category = table.guild.create_category("North")
    north = table.guild.create_text_channel("north", category=category)
    await second_kingdom(table, category, north)
    await table.restart()
    assert await name_in(table, north) == "Highreach"
    await table.bot.get_channel(north.id).create_thread(name="plans", type=discord.ChannelType.public_thread)
    await table.env.settle()
    assert await name_in(table, north.threads[0]) == "Highreach"
    assert await name_in(table, table.channel) == "Greenmarch"
    with table.inside(north):
        assert "players of Highreach" in text_of(await table.attempt("check", table.ruler, skill="arts"))


async def test_with_every_kingdom_bound_another_channel_has_none(table):
    await table.found()
    north = table.guild.create_text_channel("north")
    await second_kingdom(table, north, north)
    await table.run("gm table bind", place=table.channel)
    with table.inside(table.guild.create_text_channel("chatter")):
        assert "several kingdoms" in text_of(await table.attempt("kingdom show"))


async def test_kingdoms_cannot_share_a_place_or_announce_in_each_others_channel(table):
    await table.run("gm setup", channel=table.channel)
    assert "announcements" in await table.refusal("gm table new", place=table.channel)
    north = table.guild.create_text_channel("north")
    await second_kingdom(table, north, north)
    assert "already played" in await table.refusal("gm table new", place=north)
    assert "announcements" in await table.refusal("gm setup", channel=north)


@pytest.mark.logs_errors
async def test_a_kingdom_that_cannot_be_read_is_left_untouched_and_holds_up_no_other(table):
    await table.found()
    north = table.guild.create_text_channel("north")
    await second_kingdom(table, north, north)
    await table.bot.database.execute("UPDATE campaigns SET document = x'00' WHERE id = 2")
    await table.restart()
    await table.run("claimhex", hex="4.5")
    with table.inside(north):
        assert "restore a backup" in text_of(await table.attempt("gm hex", hexes="1.1", terrain="hills"))
    assert await table.bot.database.fetch("SELECT document FROM campaigns WHERE id = 2") == [(b"\0",)]


async def test_delete_hands_over_an_export_asks_first_and_keeps_the_gm_role(table):
    role = table.guild.create_role("GM", permissions=discord.Permissions.none())
    await table.found()
    await table.run("gm setup", gm_role=role)
    master = table.guild.add_member(table.env.create_user("master"), roles=[role])
    asked = await table.run("gm table delete", master)
    assert json.loads(await asked.response.attachments[0].read())["summary"]["name"] == "Greenmarch"

    await table.run("gm set", master, stat="rp", value=1)
    assert "changed since" in text_of(await table.click(asked, "Delete for good", master))
    await table.click(await table.run("gm table delete", master), "Delete for good", master)

    assert await table.kingdom() is None
    assert await table.bot.database.fetch("SELECT count(*) FROM log") == [(0,)]
    assert "Only the GM" in await table.refusal("gm hex", hexes="1.1", terrain="hills")


def with_205_settlements():
    scenario = a_kingdom().describe("10.0..12.67")
    for hex_id in list(scenario.campaign.hexes)[100:]:
        scenario.hold(hex_id).settle(hex_id, f"Town {hex_id}")
    return scenario.campaign


def with_10_000_notes():
    return a_kingdom().describe("0.0..99.99", "road, landmark", notes="A wyrm sleeps here. " * 50).campaign


async def stored(table, campaign):
    await table.bot.database.write(store, table.guild.id, campaign, TableSettings())
    table.bot.games.tables.evict(table.guild.id)


@pytest.mark.parametrize("make", [with_205_settlements, with_10_000_notes])
async def test_the_only_copy_of_a_very_large_kingdom_fits_discord_and_brings_it_back(table, make):
    await stored(table, make())
    asked = await table.run("gm table delete")
    (attachment,) = asked.response.attachments
    file = attachment.filename, await attachment.read()
    await table.click(asked, "Delete for good")
    assert await table.kingdom() is None

    await table.click(await table.run("gm import", file=file), "Apply")

    assert len(file[1]) <= MAX_FILE_BYTES
    assert (await table.saved()).campaign == make()


async def test_a_kingdom_whose_export_discord_would_not_take_is_not_offered_for_deletion(table, monkeypatch):
    monkeypatch.setattr("rules.files.attachments.MAX_FILE_BYTES", 1000)
    await stored(table, a_kingdom().describe("1.1", notes=random.Random(1).randbytes(2000).hex()).campaign)

    assert "Nothing is deleted" in await table.refusal("gm table delete")
    assert "Even compressed" in await table.refusal("kingdom export")


async def test_a_kingdom_whose_export_would_be_refused_is_not_offered_for_deletion(table):
    await stored(table, a_kingdom(capital="9.9").campaign)

    assert "no export could bring this kingdom back" in await table.refusal("gm table delete")


async def test_the_warning_names_all_that_the_export_does_not_hold(table):
    await table.found(players=True)
    await table.run("gm table dice", real=True)
    await table.run("gm table approval", activities="all")
    alone = await table.run("gm table delete")
    assert labels_of(alone) == ["Delete for good", "Keep it"]
    assert all(loss in text_of(alone) for loss in ("The log", "real dice", "your approval"))
    assert "which leader" not in text_of(alone)

    await table.run("gm table new", place=table.guild.create_text_channel("north"))
    assert "Which member plays which leader" in text_of(await table.run("gm table delete"))


def test_every_setting_of_a_table_is_kept_through_a_deletion_or_named_in_its_warning():
    remade_by_play = {"battlefield", "board", "clock", "departed", "all_done_notice", "exploration", "guide"}
    assert {*deletion.WHO_IS_WHO, *deletion.ALWAYS_LOST, *remade_by_play} == set(TableSettings.__struct_fields__)


async def test_a_first_setup_takes_its_own_channel_and_a_later_one_leaves_it_there(table):
    await table.run("gm hex", hexes="4.4", terrain="plains")
    assert "Next: found the kingdom" in text_of(await table.run("gm setup"))
    with table.inside(table.guild.create_text_channel("backstage")):
        await table.run("gm setup", player_role=table.guild.create_role("Players"))
    assert (await table.saved()).settings.channel_id == table.channel.id
