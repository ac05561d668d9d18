"""Play, when Discord is less than helpful."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")
CLAIMED = "Size 1 → 2"


async def test_a_reply_its_picture_and_the_board_each_get_through_a_429_once(wire):
    table, server = await (await wire.invite()).found(start=False), wire.server
    limits = [server.rate_limit(f"POST /channels/{table.channel.id}/messages", everywhere=True)]
    await table.run("turn start")
    board = await table.board()
    before = board.text
    patterns = ("POST /interactions/*", "PATCH /webhooks/*", f"PATCH /channels/{table.channel.id}/*")
    limits += map(server.rate_limit, patterns)

    claim = await table.run("claimhex", hex="4.5")

    assert (await table.picture(claim)).startswith(b"\x89PNG")
    await table.bot.until(lambda: board.text != before)
    assert all(limit.reached for limit in limits)
    assert table.saying(CLAIMED) == [claim]
    assert [message for message in table.saying("") if message.notified] == [board]


async def test_the_result_of_an_interaction_that_has_expired_goes_to_the_channel_with_its_picture(wire):
    table = await (await wire.invite()).found()

    late = await table.give("claimhex", expired=True, hex="4.5")

    claim = await table.message(CLAIMED)
    assert (await table.picture(claim)).startswith(b"\x89PNG")
    assert (late.response, claim.interaction, table.saying(CLAIMED)) == (None, None, [claim])


async def test_a_secret_stays_out_of_the_channel_when_its_interaction_has_expired(wire):
    table = await (await wire.invite()).found()

    late = await table.give("gm note", expired=True, text="The baron lies")

    await table.bot.until(lambda: sum(str(late.id) in request for request in table.server.requests) == 2)
    assert "The baron lies" in (await table.run("gm note")).text
    assert all(message.private for message in table.saying("baron"))


async def test_a_question_is_still_answered_once_its_token_has_expired(wire):
    table = await (await wire.invite()).found()
    question = await table.run("gm table delete")
    question.interaction.expired = True

    await table.press(question, "Delete for good")

    assert "no kingdom" in (await table.answer(await table.give("kingdom show"))).text


async def test_a_server_that_has_the_commands_but_not_the_bot_is_refused_with_the_invite(wire):
    refusal = await wire.answer(await wire.give("gm hex", hexes="4.4", terrain="plains"))

    assert refusal.private
    assert "https://discord.com/oauth2/authorize?client_id=1234&" in refusal.body["content"]
    await (await wire.invite()).found()
