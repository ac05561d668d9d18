from rules.base.terms import Role
from rules.model.leaders import Leader
from tests.support.discord_table import is_refusal, text_of


async def test_assigning_a_member_lets_them_play_until_they_are_replaced(table):
    await table.found()
    assert "/leader assign" in await table.refusal("claimhex", table.ruler, hex="4.5")

    await table.run("leader assign", role="Ruler", member=table.ruler, name="**Mira** @everyone")
    await table.run("leader downtime", table.ruler, role="ruler")
    sheet = await table.run("leader show", table.stranger)
    assert "one activity fewer in turn 1" in text_of(sheet)
    assert "**Mira**" not in sheet.response.embeds[0].description

    await table.run("leader assign", role="ruler", name="Kesh")
    assert (await table.kingdom()).leaders[Role.RULER] == Leader("Kesh")
    assert "/leader assign" in await table.refusal("claimhex", table.ruler, hex="4.5")


async def test_an_emptied_role_shows_its_penalty(table):
    await table.found()
    await table.run("leader assign", role="warden")

    assert "Warden: vacant ⭐\n> −4 vacancy on Region checks" in text_of(await table.run("leader show"))


async def test_only_the_gm_assigns_and_invests(table):
    assert "no kingdom here yet" in await table.refusal("leader assign", role="ruler", name="Kesh")
    await table.found(players=True)

    assert "Only the GM" in await table.refusal("leader assign", table.warden, role="ruler", member=table.warden)
    assert "Only the GM" in await table.refusal("leader invest", table.warden, role="general")
    assert "no role called" in await table.refusal("leader assign", role="jester", name="Kesh")
    assert "General is invested" in text_of(await table.run("leader invest", role="general"))


async def test_a_player_takes_anothers_role_once_they_agree(table):
    await table.found(players=True)
    names = await table.suggest("leader appoint", "name", "", table.warden, role="ruler")
    assert "me" in [choice["value"] for choice in names]
    table.dice(d20=19)

    warned = await table.run("leader appoint", table.warden, role="ruler", name="me")
    asking = await table.click(warned, "anyway", table.warden)
    assert is_refusal(await table.click(asking, "Agree", table.warden))
    seated = await table.click(asking, "Agree", table.ruler)

    assert "warden is the Ruler: New Leadership (success), in place of ruler" in text_of(seated)
    assert Role.WARDEN not in (await table.kingdom()).leaders


async def test_an_appointment_with_no_name_asks_for_one(table):
    await table.found(players=True)
    table.dice(d20=15)

    await table.pick(await table.run("leader appoint", table.ruler, role="general"), "New General", by=table.ruler)

    assert (await table.kingdom()).leaders[Role.GENERAL] == Leader("New General")


async def test_the_invested_roles_are_changed_from_the_rolls_message(table):
    await table.found(players=True)
    table.dice(d20=15)
    roll = await table.run("leader appoint", table.ruler, role="general", name="Kesh")

    await table.pick(await table.click(roll, "Change invested", table.ruler), "General for Warden", by=table.ruler)

    assert set((await table.kingdom()).invested) == {Role.RULER, Role.GENERAL, Role.TREASURER, Role.COUNSELOR}


async def test_reinvesting_alone_asks_for_no_name(table):
    await table.found(players=True)
    table.dice(d20=15)

    assert "Change any?" in text_of(await table.run("leader appoint", table.ruler, role="Invested roles"))


async def test_characters_keep_their_names_when_their_players_swap_roles(table):
    await table.found()
    await table.run("leader assign", role="ruler", member=table.ruler, name="Mira")
    await table.run("leader assign", role="warden", member=table.warden, name="Kesh")

    await table.run("leader assign", role="warden", member=table.ruler, companion=False)
    await table.run("leader assign", role="ruler", member=table.warden)
    await table.run("leader assign", role="general", member=table.stranger)

    leaders = (await table.kingdom()).leaders
    assert [leaders[role].name for role in (Role.WARDEN, Role.RULER, Role.GENERAL)] == ["Mira", "Kesh", "stranger"]
