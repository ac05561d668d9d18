"""What is posted, and what only edits the board or an earlier result."""

from unittest import mock

import pytest

from tests.benchmarks.channel import OTHER_POSTS, Party, between_turns
from tests.support.discord_table import labels_of, text_of
from tests.support.random_player import RandomPlayer
from tests.support.simcord_internals import together


@pytest.fixture
async def playing(table):
    await table.found(players=True)
    return table


def ids(table):
    return [message.id for message in table.public_messages()]


def newest(table):
    return table.public_messages()[-1]


def now(table, message):
    return next(it for it in table.public_messages() if it.id == getattr(message, "response", message).id)


async def delete(table, message):
    await table.bot.get_partial_messageable(table.channel.id).get_partial_message(message.id).delete()


async def bad_taxes(table):
    """A result that asks which Ruin rises."""
    table.dice(d20=1)
    result = await table.run("activity", table.ruler, name="collect-taxes")
    assert "Crime" in labels_of(result)
    return result


async def all_done(table):
    for player in (table.ruler, table.warden):
        await table.run("turn done", player)
    table.dice(d20=1)
    return newest(table)


@pytest.mark.parametrize("seed", range(3))
async def test_a_turn_of_n_rolls_posts_at_most_n_plus_3_messages_and_any_call_for_the_gm(table, seed):
    player = RandomPlayer(seed, {"abandon-hex": 0, "new-leadership": 0})
    party = Party(table, lambda realm, actor: player.random.random() < 0.7 and player.order(realm, actor))
    await party.sit_down(between_turns(seed, 0), seed)

    turns = [await party.whole_turn() for _ in range(3)]

    assert [turn for turn in turns if turn.messages > turn.rolls + OTHER_POSTS + turn.pings] == []
    assert sum(turn.rolls for turn in turns) > 3


async def test_done_and_its_undo_only_change_the_board(playing):
    before = ids(playing)

    done = await playing.click(await playing.board(), "Done", playing.ruler)
    assert done.response.ephemeral
    assert "✅ ruler" in text_of(await playing.board())
    await playing.run("gm undo")

    assert "✅" not in text_of(await playing.board())
    assert ids(playing) == before


async def test_done_brings_back_a_board_that_was_just_deleted(playing):
    await delete(playing, await playing.board())
    await playing.run("turn done", playing.ruler)
    assert "✅ ruler" in text_of(newest(playing))


async def test_done_is_posted_when_there_is_no_board_to_show_it(playing):
    await delete(playing, await playing.board())
    await playing.run("gm set", stat="xp", value=5)  # at which the bot finds the board gone
    await playing.run("turn done", playing.ruler)
    assert "Done with turn 1" in text_of(newest(playing))


async def test_showing_the_board_moves_it_and_adds_no_message(playing):
    before = len(ids(playing))
    await playing.run("turn show", playing.ruler)
    assert (len(ids(playing)), (await playing.board()).id) == (before, newest(playing).id)


@pytest.mark.parametrize("where", ["result", "board"])
async def test_a_choice_appears_with_its_cause_on_the_result_that_asked_even_after_a_restart(playing, where):
    result = await bad_taxes(playing)
    await playing.restart()
    before = ids(playing)

    await playing.click(result if where == "result" else await playing.board(), "Crime", playing.warden)

    text = text_of(now(playing, result))
    assert ids(playing) == before
    assert all(part in text for part in ("d20 (1)", "warden chose Crime", "Crime 0 → 1", "Collect Taxes"))
    assert "To decide" not in text
    assert "Crime" not in labels_of(now(playing, result))


async def test_undoing_a_choice_puts_its_question_back_and_redoing_it_its_answer(playing):
    result = await bad_taxes(playing)
    await playing.click(result, "Crime", playing.ruler)

    await playing.run("gm undo")
    assert ("Crime 0 → 1" in text_of(result), "Crime" in labels_of(result)) == (False, True)
    await playing.run("gm redo")
    assert ("Crime 0 → 1" in text_of(result), "Crime" in labels_of(result)) == (True, False)


async def test_a_choice_is_posted_if_its_result_is_gone(playing):
    await delete(playing, (await bad_taxes(playing)).response)
    await playing.click(await playing.board(), "Crime", playing.ruler)
    assert "Crime 0 → 1" in text_of(newest(playing))


async def test_a_result_keeps_its_map_when_a_reroll_redraws_it(playing):
    playing.dice(d20=[2, 15])
    roll = await playing.run("claimhex", playing.ruler, hex="4.5")
    await playing.click(roll, "Reroll", playing.ruler)
    assert (newest(playing).id, len(newest(playing).attachments)) == (roll.response.id, 1)


async def test_an_events_check_and_the_close_of_the_turn_join_the_turns_end(playing):
    before = len(ids(playing))
    playing.dice(d20=[20, 19], d100=23)
    await playing.click(await playing.run("turn end"), "End anyway")
    ending = newest(playing)

    await playing.click(ending, "Resolve", playing.ruler)

    assert len(ids(playing)) == before + 1
    assert "d20 (19)" in text_of(now(playing, ending))
    assert "Start turn 2" in labels_of(now(playing, ending))


async def test_a_follow_up_that_rolls_no_check_joins_the_result_that_offered_it(playing):
    playing.dice(d20=20)
    await playing.click(await playing.run("turn end"), "End anyway")
    ending = newest(playing)
    playing.dice(d100=23)

    await playing.click(ending, "draw another")

    assert newest(playing).id == ending.id
    assert "Discovery: Scholarship" in text_of(newest(playing))
    assert "GM: draw another event" not in labels_of(newest(playing))


async def test_the_turns_end_takes_the_place_of_the_notice_that_pinged_the_gm(playing):
    notice = await all_done(playing)
    assert f"<@{playing.gm.id}>" in notice.content
    assert labels_of(notice) == ["End the turn", "Next"]
    await playing.restart()

    await playing.click(notice, "End the turn", playing.ruler)

    assert newest(playing).id == notice.id
    assert text_of(newest(playing)).startswith("Turn 1 of Greenmarch ends")


async def test_the_notice_goes_when_it_is_no_longer_true(playing):
    notice = await all_done(playing)
    await playing.run("turn done", playing.ruler, done=False)
    assert notice.id not in ids(playing)


async def test_the_turns_end_comes_after_a_roll_that_followed_the_notice(playing):
    notice = await all_done(playing)
    playing.dice(d20=[15, 1])
    await playing.run("claimhex", playing.ruler, hex="4.5")

    await playing.run("turn end", playing.ruler)

    assert notice.id not in ids(playing)
    assert "Turn 1 of Greenmarch ends" in text_of(newest(playing))


async def test_one_post_pings_the_gm_for_a_queue_of_requests_and_becomes_the_first_roll(playing):
    await playing.run("gm table approval", activities="all")
    before = len(ids(playing))
    await playing.run("claimhex", playing.ruler, hex="4.5")
    request = newest(playing)
    await playing.run("activity", playing.warden, name="collect-taxes")
    assert (len(ids(playing)), f"<@{playing.gm.id}>" in request.content) == (before + 1, True)

    playing.dice(d20=15)
    for _ in range(2):
        await playing.click(await playing.run("gm inbox"), "Approve")

    assert len(ids(playing)) == before + 2
    assert "Claim Hex: 4.5 · Success" in text_of(now(playing, request))
    assert "Waiting for the GM" not in labels_of(now(playing, request))


async def test_a_choice_that_leaves_the_gm_something_to_decide_is_posted_to_ping_them(playing):
    await playing.run("gm event", name="Comet", skill="magic")
    event = newest(playing)

    await playing.click(event, "Resolve", playing.ruler)

    assert newest(playing).id != event.id
    assert f"<@{playing.gm.id}>" in newest(playing).content
    assert "Resolve" not in labels_of(now(playing, event))


async def test_a_gms_run_of_edits_makes_one_post_without_their_secrets(playing):
    await playing.run("claimhex", playing.ruler, hex="4.5")
    before = len(ids(playing))

    for value in range(1, 16):
        await playing.run("gm set", stat="xp", value=100 + value)
    await playing.run("gm note", text="The Warden is a spy")
    await playing.run("gm hex", hexes="4.6", name="Grey Moor", secret="resource ore")
    await playing.run("leader assign", role="general", name="Amiri")
    await playing.restart()
    await playing.run("gm place", settlement="Oakhold", structure="houses, inn")

    text = text_of(newest(playing))
    assert len(ids(playing)) == before + 1
    assert all(part in text for part in ("101 → 102", "114 → 115", "Grey Moor", "Amiri", "Inn"))
    assert not any(secret in text.lower() for secret in ("spy", "resource", "🔒"))


async def test_edits_made_at_once_all_reach_the_post(playing):
    await playing.run("gm set", stat="xp", value=100)
    async with together(playing.env):
        for stat in ("unrest", "rp", "fame"):
            await playing.gm.slash(playing.channel, "gm set", stat=stat, value=3)
    assert text_of(newest(playing)).count("→ 3") == 3


@pytest.mark.parametrize("between", ["a roll", "an undo", "an hour"])
async def test_a_run_of_edits_ends(playing, between):
    await playing.run("gm set", stat="xp", value=100)
    run = newest(playing)
    if between == "a roll":
        await playing.run("claimhex", playing.ruler, hex="4.5")
    elif between == "an undo":
        await playing.run("gm set", stat="xp", value=150)
        await playing.run("gm undo")
    else:
        await playing.bot.database.execute("UPDATE log SET at = at - 3600")

    await playing.run("gm set", stat="unrest", value=4)

    assert "Unrest 0 → 4" in text_of(newest(playing))
    assert not any(part in text_of(now(playing, run)) for part in ("Unrest", "150"))


async def test_a_full_message_is_followed_by_a_new_one_and_no_edit_is_lost(playing):
    before = len(ids(playing))
    with mock.patch("rules.embeds.stack._MOST_CHARACTERS", 200):
        for value in range(101, 111):
            await playing.run("gm set", stat="xp", value=value)

    posts = playing.public_messages()[before:]
    assert 1 < len(posts) < 10
    assert all(sum(f"→ {value}" in text_of(post) for post in posts) == 1 for value in range(101, 111))


async def test_a_missed_downtime_joins_the_turns_upkeep(playing):
    before = ids(playing)
    await playing.run("leader downtime", playing.warden, role="warden")
    assert ids(playing) == before
    assert "missed their downtime" in text_of(playing.public_messages()[-2])
