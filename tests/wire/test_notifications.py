"""Whose phone rings, with Discord's default settings and only the `guilds` intent."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def notified_of_a_request(table):
    """A player's claim that waits for the GM's approval."""
    await table.run("gm table approval", table.gm, activities="claim-hex")
    return (await table.run("claimhex", table.ruler, hex="4.5")).notified


async def test_the_server_notifies_a_member_always_and_a_role_only_if_it_is_mentionable(wire):
    guild, role = wire.guild, wire.guild.gm_role
    guild.gm.roles.append(role)
    body = {"content": f"<@&{role.id}> <@{guild.ruler.id}>"}

    assert guild.notified_by(body) == {guild.ruler}
    role.mentionable = True
    assert guild.notified_by(body) == {guild.ruler, guild.gm}
    assert guild.notified_by({**body, "allowed_mentions": {"parse": [], "roles": [role.id]}}) == {guild.gm}


async def test_the_board_notifies_the_leaders_and_a_name_notifies_nobody(wire):
    table = await (await wire.invite()).found()
    await table.run("leader assign", role="warden", name=f"<@{table.guild.warden.id}>")
    await table.run("kingdom show")

    assert [message.notified for message in table.saying("") if message.notified] == [{table.ruler}]


async def test_with_no_gm_role_whoever_does_the_gms_work_is_notified(wire):
    table = await (await wire.invite()).found()
    await table.run("kingdom show", table.guild.owner)

    assert await notified_of_a_request(table) == {table.gm}


@pytest.mark.parametrize("mentionable", [False, True])
async def test_a_gm_is_notified_whether_or_not_their_role_can_be_mentioned(wire, mentionable):
    role = wire.guild.gm_role
    role.mentionable = mentionable
    wire.gm.roles.append(role)
    table = await (await wire.invite()).found()
    await table.run("gm note", table.guild.owner, text="Before there was a role")
    await table.run("gm setup", table.guild.owner, gm_role=role)

    assert await notified_of_a_request(table) == {table.gm}


async def test_the_gm_is_notified_of_a_wanted_hex_and_when_every_leader_is_done(wire):
    table = await (await wire.invite()).found()
    await table.run("gm hex", hexes="4.3", explored=False)

    await table.give("claimhex", table.ruler, hex="4.3")
    assert (await table.message("would like to know")).notified == {table.gm}
    await table.run("turn done", table.ruler)
    assert (await table.message("Every leader of")).notified == {table.gm}
