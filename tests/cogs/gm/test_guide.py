"""The welcome, the guided start and the post of free roles."""

import discord
import pytest

from rules.files.campaign_export import export
from tests.support.discord_table import components_of, labels_of, text_of
from tests.support.guided_start import NAMES, Gm, announce_guild, invite, join, newest
from tests.support.kingdoms import a_kingdom
from tests.support.painted_maps import paint_map


@pytest.fixture
async def gm(table):
    table.env.settle_timeout = 60  # reading a picture takes seconds
    await join(table)
    return Gm(table)


async def take(table, role, by):
    return await table.click(newest(table, role, by), role, by)


async def claim_beside_the_capital(table):
    realm = (await table.saved()).for_players
    land = [it for it in realm.grid.neighbours(realm.kingdom.capital) if not realm.hexes[it].is_water]
    table.dice(d20=19, d4=4)
    await table.run("claimhex", table.ruler, hex=land[0])
    assert list((await table.kingdom()).claimed) == [realm.kingdom.capital, land[0]]


async def test_a_picture_leads_from_the_bots_joining_to_an_open_turn_in_ten_interactions(table, gm):
    await gm.press("Set up")
    await gm.fill("A picture", file=("map.png", paint_map().file()))
    await gm.press("Apply")
    assert newest(table, "Choose").attachments  # the numbered map, to find the capital on
    await gm.fill("Choose", preset=["published"], pace=["brisk"], hex="4.6")
    await gm.press("Accept")
    await gm.fill("Recommended picks", **NAMES)
    await take(table, "Ruler", table.ruler)
    table.dice(d4=4)
    await gm.press("GM: start turn 1")

    realm = (await table.saved()).for_gm
    assert (gm.interactions, realm.turn, realm.kingdom.capital, len(realm.hexes)) == (10, 1, "4.6", 7)
    assert (realm.rules.preset, realm.rules.settings.pace) == ("published", "brisk")
    assert not [it for it in table.channel.history(viewer=table.gm) if it.flags.ephemeral and components_of(it)]
    await claim_beside_the_capital(table)


async def test_a_file_of_unexplored_hexes_leads_to_a_first_claim(table, gm):
    rows = "".join(f"{row}.{column},forest,no\n" for row in range(6) for column in range(6))
    await gm.press("Set up")
    await gm.fill("A file", file=("map.csv", f"hex,terrain,explored\n{rows}".encode()))
    await gm.press("Apply")
    await gm.fill("Choose", hex="2.2")
    await gm.fill("Recommended picks", **NAMES)
    await take(table, "Ruler", table.ruler)
    await gm.press("GM: start turn 1")

    assert (gm.interactions, len((await table.saved()).for_players.hexes)) == (9, 7)
    await claim_beside_the_capital(table)


async def test_a_blank_patch_leads_to_a_first_claim(table, gm):
    await gm.found()
    await take(table, "Ruler", table.ruler)
    await gm.press("GM: start turn 1")

    assert (gm.interactions, (await table.kingdom()).capital) == (8, "4.4")
    assert (await table.saved()).campaign.house_rules.overrides == ""
    await claim_beside_the_capital(table)


async def test_a_file_with_a_running_kingdom_leads_straight_to_the_roles(table, gm):
    await gm.press("Set up")
    await gm.fill("A file", file=("kingdom.json", export(a_kingdom().realm)))
    await gm.press("Apply")
    await take(table, "Ruler", table.ruler)

    assert (await table.saved()).settings.guide is None
    await claim_beside_the_capital(table)


async def test_the_welcome_is_posted_once_whatever_discord_sends_again(table, gm):
    await table.restart()
    await announce_guild(table)
    await join(table)

    assert [labels_of(message) for message in table.public_messages()] == [["Set up"]]


async def test_the_welcome_goes_where_the_bot_may_post_and_waits_if_there_is_nowhere(table):
    closed = discord.PermissionOverwrite(send_messages=False)
    table.guild = table.env.create_guild()
    rules = table.guild.create_text_channel("rules", overwrites={table.guild.default_role: closed})
    await join(table)
    general = table.guild.create_text_channel("general")
    await join(table)

    assert (len(rules.history()), len(general.history())) == (0, 1)


async def test_a_server_that_invited_the_bot_while_it_was_offline_is_welcomed_when_it_starts(table):
    invite(table)
    await announce_guild(table)
    assert [labels_of(message) for message in table.public_messages()] == [["Set up"]]


async def test_a_server_that_has_long_had_the_bot_is_not_welcomed(table):
    invite(table)
    await table.env.advance_time(8 * 24 * 60 * 60)
    await announce_guild(table)
    assert not table.public_messages()


async def test_a_server_with_a_table_is_not_welcomed(table):
    await table.run("gm setup")
    await join(table)
    assert not table.public_messages()


async def test_only_a_gm_can_set_up(table, gm):
    assert "Only the GM" in text_of(await table.click(newest(table, "Set up"), "Set up", table.stranger))
    assert (await table.saved()).settings.channel_id is None
    assert not components_of(await table.run("help", table.stranger))


@pytest.mark.parametrize("command", ["help", "gm setup"])
async def test_the_guide_resumes_without_the_welcome_after_a_restart_and_a_day(table, command):
    await table.run(command)
    await Gm(table).reach_the_founding()
    await table.restart()
    await table.env.advance_time(24 * 60 * 60)

    card = await table.click(await table.run(command), "Set up")
    assert card.response.ephemeral
    assert "Step 3 of 4" in text_of(card)


async def test_a_step_done_by_its_command_counts_and_an_undone_one_comes_back(table, gm):
    await gm.press("Set up")
    assert "Step 2" in text_of((await table.run("gm hex", hexes="0.0..2.2", terrain="hills")).followups[-1])
    assert not (await table.run("gm hex", hexes="3.3", terrain="hills")).followups
    await table.run("gm undo")
    assert "Step 1" in text_of((await table.run("gm undo")).followups[-1])


async def test_a_late_form_lays_no_patch_over_a_map(table, gm):
    await gm.press("Set up")
    form = await gm.press("A blank patch")
    await table.run("gm hex", hexes="4.4", terrain="hills")

    assert "a map already" in text_of(await table.gm.submit_modal(form, {}))
    assert list((await table.saved()).campaign.hexes) == ["4.4"]


async def test_a_capital_off_the_map_is_refused_before_the_rules_change(table, gm):
    await table.run("gm hex", hexes="0.0..2.2", terrain="hills", explored=False)
    await gm.press("Set up")

    assert "9.9 isn't on the map" in text_of(await gm.fill("Choose", preset=["vk"], hex="9.9"))
    assert (await table.saved()).for_gm.rules.preset == "house"


async def test_the_founding_and_the_roles_go_to_the_channel_that_the_gm_picks(table, gm):
    hall = table.guild.create_text_channel("hall")
    await gm.press("Set up")
    await gm.fill("A blank patch", channel=[hall])
    await gm.fill("Choose")
    await gm.fill("Recommended picks", **NAMES)

    assert [message.embeds[0].title for message in hall.history()] == ["Greenmarch is founded", "Who leads Greenmarch?"]
    assert len(table.public_messages()) == 1


async def test_after_a_public_founding_a_latecomer_takes_a_role_in_a_later_turn(table, gm):
    await gm.reach_the_founding()
    await gm.fill("Let the table vote", **NAMES)
    while "GM: found the kingdom" not in labels_of(board := await table.board()):
        await table.click(board, "GM: confirm")
    await gm.press("GM: found the kingdom")
    await gm.press("GM: start turn 1")
    await table.next_turn()
    await take(table, "Warden", table.warden)

    assert "You are warden (Warden)" in text_of(await table.run("help", table.warden))
    assert "Warden (Stability): warden" in text_of(newest(table, "Warden"))


async def test_a_member_takes_one_role_and_never_anothers_or_a_named_npcs(table, gm):
    await gm.found()
    await table.run("leader assign", role="general", name="Old Maud")
    await take(table, "Ruler", table.ruler)

    assert "the Ruler already" in text_of(await take(table, "Ruler", table.ruler))
    assert "ruler is the Ruler" in text_of(await take(table, "Ruler", table.warden))
    assert "Old Maud is the General" in text_of(await take(table, "General", table.warden))


async def test_a_player_changes_roles_until_turn_1_and_leaves_no_vacancy(table, gm):
    await gm.found()
    await take(table, "Ruler", table.ruler)
    await take(table, "Warden", table.ruler)

    leaders = (await table.kingdom()).leaders
    assert (len(leaders), leaders["ruler"].name, leaders["warden"].name) == (8, "NPC Ruler", "ruler")
    await gm.press("GM: start turn 1")
    assert "the Warden already" in text_of(await take(table, "General", table.ruler))


async def test_with_a_player_role_set_only_its_members_take_roles(table, gm):
    await gm.found()
    await table.run("gm setup", player_role=table.guild.create_role("Players"))

    assert "player role" in text_of(await take(table, "Ruler", table.stranger))


async def test_the_gm_closes_the_roles_and_can_post_them_again(table, gm):
    await gm.found()
    await gm.press("GM: close the roles")
    assert labels_of(table.public_messages()[-1]) == ["GM: start turn 1"]

    await gm.press("Set up")
    await gm.press("Post the roles")
    assert "Ruler" in labels_of(table.public_messages()[-1])
