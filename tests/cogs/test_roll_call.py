"""Nobody waits for a member who can't act."""

import pytest

from rules.model.turn import Phase
from tests.support.calendar import FRIDAY, HOUR, pinged, saying, schedule, wait_until
from tests.support.discord_table import is_refusal, text_of


async def bench(table):
    await table.run("gm table bench", member=table.warden)


async def leave(table):
    table.guild.remove_member(table.warden)


async def forget(table):
    await table.click(await table.run("me forget", table.warden), "Forget me", table.warden)


each_way = pytest.mark.parametrize("sideline", [bench, leave, forget])


@pytest.mark.parametrize(
    ("sideline", "why"), [(bench, "is sitting out"), (leave, "has left the server"), (forget, "has no player")]
)
async def test_the_board_says_why_and_the_gm_hears_when_the_rest_are_done(table, sideline, why):
    await table.found(players=True)
    await sideline(table)

    await table.run("turn done", table.ruler)

    board = text_of(await table.board())
    assert f"(Warden) {why}: nobody waits for them" in board
    assert "Every leader is done" in board
    assert len(saying("Every leader of", table.public_messages())) == 1


@each_way
async def test_the_last_player_who_can_act_ends_the_turn(table, sideline):
    await table.found(players=True)
    await table.run("turn done", table.ruler)
    assert "Not done yet: warden" in await table.refusal("turn end", table.ruler)
    await sideline(table)

    await table.run("turn end", table.ruler)

    assert (await table.kingdom()).turn.phase is Phase.OVER


@each_way
async def test_reminders_neither_ping_nor_list_them(table, sideline):
    await table.found(players=True)
    await schedule(table)
    await sideline(table)

    nudge, reminder = await wait_until(table, FRIDAY + HOUR)

    assert (pinged(nudge), "Warden" in text_of(nudge)) == ({table.ruler.id}, False)
    assert f"<@{table.warden.id}>" not in reminder.content


@each_way
async def test_a_choice_that_is_held_for_them_falls_to_the_other_players(table, sideline):
    await table.found(players=True)
    await sideline(table)
    await table.run("leader downtime", role="warden")
    asked = await table.board()

    assert is_refusal(await table.click(asked, "Lose the activity", table.stranger))
    assert "chose Lose the activity" in text_of(await table.click(asked, "Lose the activity", table.ruler))


async def test_the_turn_waits_for_whoever_covers_for_a_member_who_cant_act(table):
    await table.found(players=True)
    await table.run("leader assign", role="general", member=table.stranger)
    await table.run("me away", table.warden, until="2 weeks", cover=table.stranger)
    await bench(table)

    assert "warden (Warden)" in await table.refusal("turn end", table.ruler)


async def test_a_member_who_is_let_back_is_waited_for_again(table):
    await table.found(players=True)
    await bench(table)
    assert "sitting out" in text_of(await table.board())

    await table.run("gm table bench", member=table.warden, on=False)

    assert "(Warden): 2 Leadership" in text_of(await table.board())


async def test_a_member_who_rejoins_is_waited_for_again_once_they_act(table):
    await table.found(players=True, start=False)
    await leave(table)
    await table.run("turn start")
    assert "has left the server" in text_of(await table.board())

    await table.run("claimhex", table.guild.add_member(table.warden.user), hex="4.5")

    assert "(Warden): 2 Leadership" in text_of(await table.board())


async def test_nobody_is_taken_to_have_left_when_discord_doesnt_answer(table):
    await table.found(players=True)
    table.env.inject_error("GET", f"/guilds/{table.guild.id}/members/{table.warden.id}", status=403, times=1)

    assert "Not done yet: warden" in await table.refusal("turn end", table.ruler)


async def test_the_first_done_after_a_member_has_left_doesnt_wait_for_them(table):
    await table.found(players=True)
    await leave(table)

    reply = text_of(await table.run("turn done", table.ruler))

    assert "Waiting for" not in reply
    assert "Every leader is done" in reply
