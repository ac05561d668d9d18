"""One press is one act, and a button says what it does."""

import pytest

from tests.support.discord_table import components_of, is_refusal, labels_of, text_of
from tests.support.simcord_internals import together


@pytest.fixture
async def playing(table):
    """Turn 1, with 5 RP, 1 Fame and two players. Every check fails, so that the same order stays legal."""
    await table.found(players=True)
    table.dice(d20=6)
    return table


async def attempts(table):
    return len((await table.kingdom()).turn.attempts)


async def at_once(table, message, *presses):
    """Each press is a member and a label."""
    async with together(table.env):
        items = components_of(message)
        ids = [next(it["custom_id"] for it in items if label in it.get("label", "")) for _, label in presses]
        source = getattr(message, "response", message)
        return [await by.click(source, custom_id=custom_id) for (by, _), custom_id in zip(presses, ids, strict=True)]


async def test_advice_that_was_taken_says_so_and_keeps_only_the_buttons_that_look(playing):
    advice = await playing.run("advise", playing.ruler)
    assert labels_of(advice)[0].startswith("1. Roll ")
    await playing.click(advice, "1. Roll", playing.ruler)

    assert text_of(advice) == "✓ Played. The result is in the channel."
    assert labels_of(advice) == ["Advise again", "Forecast"]


async def test_two_skills_on_one_card_of_odds_are_one_roll(playing):
    odds = await playing.run("odds", playing.ruler, activity="claim-hex", hex="4.5")
    presses = await at_once(playing, odds, (playing.ruler, "Wilderness"), (playing.ruler, "Magic"))

    assert [is_refusal(press) for press in presses] == [False, True]
    assert (await attempts(playing), (await playing.kingdom()).rp, labels_of(odds)) == (1, 4, ["The rule"])


async def test_two_cards_are_two_rolls(playing):
    cards = [await playing.run("odds", playing.ruler, activity="harvest-crops") for _ in range(2)]
    for card in cards:
        await playing.click(card, "Roll", playing.ruler)
    assert await attempts(playing) == 2


async def test_a_card_from_before_a_restart_acts_once_and_then_gives_way_to_the_refusal(playing):
    odds = await playing.run("odds", playing.ruler, activity="claim-hex", hex="4.5")
    await playing.restart()
    await playing.click(odds, "Roll", playing.ruler)
    await playing.restart()
    await playing.click(odds, "Roll", playing.ruler)

    assert "done already" in text_of(odds)
    assert (await attempts(playing), components_of(odds)) == (1, [])


async def test_a_spent_list_of_activities_leads_to_a_fresh_one(playing):
    menu = await playing.click(await playing.board(), "Leadership", playing.ruler)
    for taken in (1, 2):
        await playing.pick(menu, ("Prognostication", "Rest and Relax", "Celebrate Holiday")[taken], by=playing.ruler)
        assert (await attempts(playing), labels_of(menu)) == (taken, ["Other activities"])
        await playing.click(menu, "Other activities", playing.ruler)


@pytest.mark.parametrize(("hexes", "rolls"), [(("4.5", "4.5"), 1), (("4.5", "4.3"), 2)])
async def test_two_players_at_the_boards_menu_roll_once_for_each_hex(playing, hexes, rolls):
    await playing.run("gm set", stat="level", value=4)  # two claims a turn
    board = await playing.board()
    async with together(playing.env):
        for member, hex_id in zip((playing.ruler, playing.warden), hexes, strict=True):
            await playing.pick(board, hex_id, by=member)
    assert await attempts(playing) == rolls


async def test_two_players_can_press_done_at_once(playing):
    await at_once(playing, await playing.board(), (playing.ruler, "Done"), (playing.warden, "Done"))
    assert (await playing.kingdom()).turn.done == ["ruler", "warden"]


async def test_last_turns_advice_is_refused_and_loses_its_rolls(playing):
    advice = await playing.run("advise", playing.ruler)
    await playing.next_turn()

    refused = await playing.click(advice, "1. Roll", playing.ruler)
    assert text_of(refused) == "That button was for turn 1. The kingdom is at turn 2: see `/turn show`."
    assert (await attempts(playing), labels_of(advice)) == (0, ["Advise again", "Forecast"])


async def test_a_deleted_kingdoms_advice_does_nothing_in_its_successor(playing):
    advice = await playing.run("advise", playing.ruler)
    await playing.click(await playing.run("gm table delete"), "Delete for good")
    await playing.found(players=True)

    assert "no longer played here" in text_of(await playing.click(advice, "1. Roll", playing.ruler))
    assert await attempts(playing) == 0


async def test_a_card_does_nothing_in_a_kingdom_that_is_imported_or_founded_in_its_place(table):
    await table.found()
    file = ("kingdom.json", await (await table.run("kingdom export")).response.attachments[0].read())
    await table.run("gm set", stat="xp", by=1)
    advice = await table.run("advise")
    await table.click(await table.run("gm import", file=file), "Apply")
    assert "earlier point" in text_of(await table.click(advice, "1. Roll"))

    advice = await table.run("advise")
    for _ in range(4):
        await table.run("gm undo")
    await table.run("kingdom found", name="Newmarch", hex="4.4", capital="Newhold", quick=True)
    await table.run("turn start")
    assert is_refusal(await table.click(advice, "1. Roll"))


async def test_end_anyway_is_for_the_turn_in_which_it_was_asked(playing):
    asked = await playing.run("turn end")
    for member in (playing.ruler, playing.warden):
        await playing.run("turn done", member)
    playing.dice(d20=1)
    await playing.run("turn end", playing.ruler)
    await playing.run("turn start")
    for member in (playing.ruler, playing.warden):
        await playing.run("turn done", member)

    assert "was for turn 1" in text_of(await playing.click(asked, "End anyway"))
    assert (await playing.kingdom()).turn.phase == "activities"


async def test_a_card_whose_roll_asked_first_is_spent_by_the_answer_and_not_by_a_cancel(playing):
    await playing.run("gm place", settlement="Oakhold", structure="inn")
    odds = await playing.run("odds", playing.ruler, activity="demolish")
    label = labels_of(odds)[0]
    assert label.startswith("Roll Engineering ")
    assert "Inn" in label

    await playing.click(await playing.click(odds, label, playing.ruler), "Cancel", playing.ruler)
    asked = await playing.click(odds, label, playing.ruler)
    assert (await attempts(playing), "Inn" in text_of(asked)) == (0, True)
    await playing.click(asked, "anyway", playing.ruler)
    assert (await attempts(playing), labels_of(odds)) == (1, ["The rule"])


async def test_the_end_button_asks_a_leader_who_has_activities_left_and_the_command_does_not(playing):
    await playing.run("turn done", playing.warden)
    asked = await playing.click(await playing.board(), "End the turn", playing.ruler)
    assert text_of(asked).startswith("End turn 1? You haven't used 2 Leadership activities, 3 Region activities")

    playing.dice(d20=1)
    assert "Turn 1 of Greenmarch ends" in text_of(await playing.run("turn end", playing.ruler))


async def test_the_end_button_does_not_ask_a_leader_who_is_done_and_goes_once_it_is_pressed(playing):
    await playing.run("turn done", playing.warden)
    done = await playing.run("turn done", playing.ruler)
    playing.dice(d20=1)

    assert "Turn 1 of Greenmarch ends" in text_of(await playing.click(done, "End the turn", playing.ruler))
    assert labels_of(done) == []


async def test_a_choice_that_is_made_takes_its_buttons_off_the_result(playing):
    await playing.run("gm check", skills="trade, arts")
    called = playing.public_messages()[-1]
    await playing.click(called, "Trade", playing.ruler)
    assert playing.public_messages()[-1].id == called.id
    assert not {"Trade", "Arts"} & set(labels_of(playing.public_messages()[-1]))


async def test_rerolling_another_players_success_asks_first_and_ones_own_or_a_failure_does_not(playing):
    await playing.run("gm set", stat="fame", value=3)
    playing.dice(d20=15)
    won = await playing.run("claimhex", playing.ruler, hex="4.5")
    asked = await playing.click(won, "Reroll", playing.warden)
    assert text_of(asked) == "ruler succeeded at Claim Hex: 4.5. Roll it again? The new die stands, even if it fails."
    assert (await playing.kingdom()).fame == 3
    assert "rerolled from 15" in text_of(await playing.click(asked, "Reroll anyway", playing.warden))

    for die, by in ((15, playing.ruler), (6, playing.warden)):
        playing.dice(d20=die)
        roll = await playing.run("activity", playing.ruler, name="Harvest Crops")
        assert "rerolled from" in text_of(await playing.click(roll, "Reroll", by))
