"""Two taps reach the bot as two interactions, the second before the first is answered."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def refusals_of_a_double_tap(table, message, label, by=None):
    """The first answer is held back until the second tap is sent, so that the message is still as it was."""
    first_answer = table.server.stall("POST /interactions/*")
    taps = [await table.tap(message, label, by) for _ in range(2)]
    await table.bot.until(lambda: first_answer.reached)
    first_answer.released.set()
    return sum([(await table.answer(tap)).is_refusal for tap in taps])


async def test_a_double_tap_on_a_roll_rolls_and_pays_once(wire):
    table = await (await wire.invite()).found()
    odds = await table.run("odds", table.ruler, activity="harvest-crops")

    assert await refusals_of_a_double_tap(table, odds, "Roll", table.ruler) == 1

    assert len(table.saying("🎲")) == 1


async def test_a_double_tap_on_advice_takes_it_once(wire):
    table = await (await wire.invite()).found()
    advice = await table.run("advise", table.ruler)

    assert await refusals_of_a_double_tap(table, advice, "1. Roll", table.ruler) == 1

    assert len(table.saying("🎲")) == 1


async def test_a_double_tap_on_a_confirmation_ends_one_turn_and_on_start_opens_one(wire):
    table = await (await wire.invite()).found()
    question = await table.press(await table.board(), "End the turn", table.ruler)

    assert await refusals_of_a_double_tap(table, question, "anyway", table.ruler) == 1
    assert await refusals_of_a_double_tap(table, await table.button("Start turn 2"), "Start turn 2") == 1

    assert len(table.saying("Turn 1 of Greenmarch ends")) == len(table.saying("Turn 2 of Greenmarch begins")) == 1
