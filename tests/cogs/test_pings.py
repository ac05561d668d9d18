"""Who is pinged as the GM. `tests/wire/test_notifications.py` has the usual cases."""

import pytest

from tests.support.calendar import pinged


@pytest.fixture
async def role(table):
    """A GM role that nobody holds yet, at a table where claims wait for the GM."""
    await table.found(players=True)
    await table.run("gm table approval", activities="claim-hex")
    return table.guild.create_role("GM")


async def pinged_for_a_claim(table):
    return pinged((await table.run("claimhex", table.ruler, hex="4.5")).response.message)


async def test_while_no_gm_has_been_seen_the_servers_owner_is_pinged(table, role):
    await table.run("gm setup", gm_role=role)

    assert await pinged_for_a_claim(table) == {table.guild.owner.id}


async def test_a_holder_of_the_gm_role_is_known_from_any_command_and_across_a_restart(table, role):
    holder = table.guild.add_member(table.env.create_user("holder"), roles=[role])
    await table.run("gm setup", gm_role=role)
    await table.run("help", holder)
    await table.restart()

    assert await pinged_for_a_claim(table) == {holder.id}


async def test_a_new_gm_role_ends_the_pings_of_the_old_ones_holders(table, role):
    holder = table.guild.add_member(table.env.create_user("holder"), roles=[role])
    await table.run("gm setup", gm_role=role)
    await table.run("help", holder)
    await table.run("gm setup", gm_role=table.guild.create_role("New GM"))

    assert holder.id not in await pinged_for_a_claim(table)


async def test_a_gm_who_is_muted_is_not_pinged_and_nobody_is_in_their_place(table, role):
    await table.run("me mute")

    assert await pinged_for_a_claim(table) == set()
