"""A member who plays two leaders, and an NPC's activity, at a Discord table."""

import pytest

from rules.base.terms import Role
from rules.model.turn import Phase
from tests.support.calendar import FRIDAY, HOUR, pinged, schedule, wait_until
from tests.support.discord_table import is_refusal, text_of


async def with_linzi(table):
    await table.found(players=True)
    await table.run("leader assign", role="counselor", member=table.ruler, name="Linzi", companion=True)


async def roles_played(table):
    saved = await table.saved()
    seat = saved.settings.seats[table.ruler.id]
    return {role: one.name for role, one in saved.campaign.kingdom.leaders.items() if one.player == seat}


BOTH = {Role.RULER: "ruler", Role.COUNSELOR: "Linzi"}


@pytest.mark.parametrize(("answer", "roles"), [("Play both", BOTH), ("Move", {Role.COUNSELOR: "Linzi"})])
async def test_the_gm_is_asked_whether_a_seated_member_moves_or_plays_both(table, answer, roles):
    await table.found(players=True)
    asked = await table.run("leader assign", role="counselor", member=table.ruler, name="Linzi")
    assert asked.response.ephemeral
    assert await roles_played(table) == {Role.RULER: "ruler"}
    await table.restart()

    await table.click(asked, answer)

    assert await roles_played(table) == roles


async def test_a_second_answer_changes_nothing(table):
    await table.found(players=True)
    asked = await table.run("leader assign", role="counselor", member=table.ruler, name="Linzi")
    move = await table.slow_click(asked, "Move")
    await table.click(asked, "Play both")

    assert is_refusal(await move())
    assert await roles_played(table) == BOTH


async def test_a_member_picks_which_leader_acts_in_the_menus(table):
    await with_linzi(table)
    menu = await table.click(await table.board(), "Leadership", table.ruler)
    asked = await table.pick(menu, "Celebrate Holiday", by=table.ruler)

    await table.click(await table.pick(asked, "Linzi", by=table.ruler), "Roll", table.ruler)

    assert [attempt.leader for attempt in (await table.kingdom()).turn.attempts] == [Role.COUNSELOR]


async def test_a_member_with_two_leaders_is_pinged_once(table):
    await with_linzi(table)
    await schedule(table)

    nudge, _ = await wait_until(table, FRIDAY + HOUR)

    assert pinged(nudge) == {table.ruler.id, table.warden.id}
    assert nudge.content.count(f"<@{table.ruler.id}>") == 1
    assert "Linzi (Counselor): 2 Leadership" in text_of(nudge)


async def test_a_cover_acts_for_both(table):
    await with_linzi(table)
    await table.run("me away", table.ruler, until="2 weeks", cover=table.warden)

    await table.run("activity", table.warden, name="Celebrate Holiday", leader="Linzi")
    await table.run("turn done", table.warden)

    assert set((await table.kingdom()).turn.done) == {*BOTH, Role.WARDEN}


@pytest.mark.parametrize("way", ["bench", "forget"])
async def test_nobody_waits_for_either_leader_of_a_member_who_cant_act(table, way):
    await with_linzi(table)
    if way == "bench":
        await table.run("gm table bench", member=table.ruler)
    else:
        await table.click(await table.run("me forget", table.ruler), "Forget me", table.ruler)
    await table.refusal("activity", table.ruler, name="Celebrate Holiday", leader="Linzi")

    await table.run("turn end", table.warden)

    assert (await table.kingdom()).turn.phase is not Phase.ACTIVITIES


async def test_a_rewind_keeps_a_companion(table):
    await with_linzi(table)
    await table.run("claimhex", table.ruler, hex="4.5")

    await table.run("gm rewind")

    assert await roles_played(table) == BOTH


async def test_the_gm_gives_an_npc_an_activity_and_plays_it_from_the_board(table):
    await table.found(players=True)
    await table.run("leader assign", role="counselor", name="Linzi")
    for command, option in (("gm edit allowance", "leader"), ("gm modifier", "to"), ("gm check", "leader")):
        assert [it["name"] for it in await table.suggest(command, option, "linz")] == ["Linzi (Counselor)"]
    await table.run("gm edit allowance", step="leadership", by=1, leader="Linzi")
    assert "Linzi (Counselor): 1 Leadership, which the GM plays" in text_of(await table.board())

    asked = await table.pick(await table.click(await table.board(), "Leadership"), "Celebrate Holiday")
    await table.pick(asked, "Linzi")

    assert [attempt.leader for attempt in (await table.kingdom()).turn.attempts] == [Role.COUNSELOR]


async def test_the_panel_shows_what_each_of_a_members_leaders_has_left(table):
    await with_linzi(table)
    await table.run("activity", table.ruler, name="Celebrate Holiday", leader="Linzi")

    panel = await table.click(await table.board(), "Next", table.ruler)

    assert "2 Leadership as Ruler · 1 Leadership as Counselor" in text_of(panel)
