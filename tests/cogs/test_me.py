from msgspec.structs import replace

from tests.support.calendar import FRIDAY, HOUR, WEEK, configure, pinged, saying, schedule, wait_until
from tests.support.discord_table import text_of


async def pinged_by_reminder(table, weeks=0):
    (reminder,) = saying("is due", await wait_until(table, FRIDAY + weeks * WEEK + HOUR))
    return pinged(reminder)


async def test_a_muted_member_is_not_pinged_until_they_undo_it(table):
    await table.found(players=True, start=False)
    await schedule(table)

    await table.run("me mute", table.ruler)
    assert await pinged_by_reminder(table) == {table.warden.id}

    await table.run("me mute", table.ruler, muted=False)
    assert await pinged_by_reminder(table, 1) == {table.ruler.id, table.warden.id}


async def test_a_benched_member_is_not_pinged(table):
    await table.found(players=True, start=False)
    await schedule(table)

    await configure(table, lambda saved: replace(saved.settings, benched=frozenset([table.ruler.id])))

    assert await pinged_by_reminder(table) == {table.warden.id}


async def test_an_absent_member_is_pinged_again_after_their_last_day(table):
    await table.found(players=True, start=False)
    await schedule(table)

    await table.run("me away", table.ruler, until="Friday")

    assert await pinged_by_reminder(table) == {table.warden.id}
    assert await pinged_by_reminder(table, 1) == {table.ruler.id, table.warden.id}


async def test_a_cover_acts_for_the_absent_leader_only_while_they_are_away(table):
    await table.found(players=True)
    as_ruler = {"name": "celebrate-holiday", "leader": "ruler"}
    assert "can act for that role" in await table.refusal("activity", table.warden, **as_ruler)

    assert "can act and decide" in text_of(await table.run("me away", table.ruler, until="2 Jan", cover=table.warden))
    await table.restart()
    await table.run("activity", table.warden, **as_ruler)

    assert (await table.kingdom()).turn.attempts[-1].leader == "ruler"
    await wait_until(table, FRIDAY + 6 * HOUR)
    assert "can act for that role" in await table.refusal("activity", table.warden, **as_ruler)


async def test_coming_back_early_ends_the_cover(table):
    await table.found(players=True)
    await table.run("me away", table.ruler, until="2 weeks", cover=table.warden)
    await table.run("me away", table.ruler, until="off")

    refusal = await table.refusal("activity", table.warden, name="celebrate-holiday", leader="ruler")
    assert "can act for that role" in refusal


async def test_a_cover_is_nudged_for_what_the_absent_leader_has_left(table):
    await table.found(players=True)
    await schedule(table)
    await table.run("turn done", table.warden)
    await table.run("me away", table.ruler, until="2 weeks", cover=table.warden)

    (nudge,) = await wait_until(table, FRIDAY - HOUR)

    assert pinged(nudge) == {table.warden.id}
    assert "(Ruler)" in text_of(nudge)


async def test_only_a_leader_who_is_here_can_cover(table):
    await table.found(players=True)

    assert "Only a leader's player" in await table.refusal("me away", table.stranger, until="Friday")
    assert "Only the players" in await table.refusal("me mute", table.stranger)
    for cover in (table.stranger, table.ruler):
        assert "another leader's" in await table.refusal("me away", table.ruler, until="Friday", cover=cover)
    await table.run("me away", table.warden, until="Friday")
    assert "away too" in await table.refusal("me away", table.ruler, until="Friday", cover=table.warden)


async def test_an_absence_ends_at_midnight_in_the_zone_that_it_names(table):
    await table.found(players=True)
    midnight_in_new_york = int((FRIDAY + 10 * HOUR).timestamp())
    assert f"<t:{midnight_in_new_york}:f>" in text_of(await table.run("me away", table.ruler, until="2 Jan EST"))


async def test_an_absence_says_that_it_ends_at_midnight_utc_only_when_no_zone_is_known(table):
    await table.found(players=True)
    assert "That is midnight UTC" in text_of(await table.run("me away", table.ruler, until="Sunday"))
    assert "UTC" not in text_of(await table.run("me away", table.ruler, until="Sunday EST"))
    await schedule(table, timezone="Berlin")
    assert "UTC" not in text_of(await table.run("me away", table.ruler, until="Sunday"))
