"""A private question loses its buttons once it is answered."""

import asyncio
from unittest import mock

import discord
import pytest

from tests.support.discord_table import components_of, is_refusal, labels_of, text_of
from tests.support.imports import MAP
from tests.support.simcord_internals import together


@pytest.fixture
async def asked(table):
    await table.found(players=True)
    return await table.run("turn end")


async def test_a_warning_that_was_accepted_keeps_its_words_and_loses_its_buttons(table, asked):
    ended = await table.click(asked, "End anyway")

    assert not ended.ephemeral
    assert "End turn 1?" in text_of(asked)
    assert not components_of(asked)


async def test_it_loses_them_when_the_action_is_then_refused(table):
    await table.found(players=True)
    asked = await table.run("hex abandon", table.ruler, hexes="4.4")
    await table.run("gm table pause")

    assert is_refusal(await table.click(asked, "anyway", table.ruler))
    assert not components_of(asked)


async def test_each_d20_menu_goes_as_it_is_used(table):
    await table.found()
    await table.run("gm set", stat="unrest", value=2)
    await table.run("gm table dice", real=True)
    first = await table.run("turn end")
    second = await table.pick(first, "3")
    assert (components_of(first), labels_of(second)) == ([], ["Cancel"])

    assert "Turn 1 of Greenmarch ends" in text_of(await table.pick(second, "3"))
    assert not components_of(second)


async def test_an_applied_preview_shrinks_to_a_line_even_after_it_was_shown_afresh(table):
    shown = await table.run("gm import", file=("map.csv", MAP.encode()))
    await table.run("gm hex", hexes="4.2", terrain="forest")
    await table.click(shown, "Apply")
    assert "Apply" in labels_of(shown)

    assert "A map is imported" in text_of(await table.click(shown, "Apply"))
    assert (text_of(shown), components_of(shown)) == ("✓ Applied.", [])


async def test_a_double_press_acts_once(table, asked):
    custom_id = components_of(asked)[0]["custom_id"]
    async with together(table.env):
        presses = [await table.gm.click(asked.response, custom_id=custom_id) for _ in range(2)]

    assert [is_refusal(press) for press in presses] == [False, True]
    assert not components_of(asked)


async def test_the_reply_does_not_wait_for_the_tidying(table):
    await table.found(players=True)
    replies_by_then = []

    async def slow_edit(*_, **__):
        await asyncio.sleep(0.05)
        replies_by_then.extend(map(text_of, table.public_messages()))

    with mock.patch.object(discord.Interaction, "edit_original_response", slow_edit):
        await table.click(await table.run("turn end"), "End anyway")
    assert any("Turn 1 of Greenmarch ends" in reply for reply in replies_by_then)


@pytest.mark.parametrize("trouble", ["too old", "restart"])
async def test_one_that_cannot_be_tidied_still_works_and_only_once(table, asked, trouble):
    await (table.restart() if trouble == "restart" else table.env.advance_time(16 * 60))
    ended = await table.click(asked, "End anyway")

    assert "Turn 1 of Greenmarch ends" in text_of(ended)
    assert not ended.followups
    assert "has been answered" in text_of(await table.click(asked, "End anyway"))


async def test_only_so_many_unanswered_questions_are_kept_in_mind(table, asked, monkeypatch):
    monkeypatch.setattr("cogs.kit.prompts._MOST_KEPT", 1)
    newer = await table.run("hex abandon", table.ruler, hexes="4.4")
    await table.click(newer, "anyway", table.ruler)
    await table.click(asked, "End anyway")

    assert (components_of(newer), labels_of(asked)) == ([], ["End anyway", "Cancel"])
