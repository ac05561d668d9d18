import discord

from tests.support.discord_table import components_of, labels_of, text_of


async def test_the_odds_match_autocomplete_and_their_button_rolls_that_skill(table):
    await table.found(players=True)
    (suggested,) = await table.suggest("odds", "hex", "4.5", table.ruler, activity="claim hex")
    odds = await table.run("odds", table.ruler, activity="claim hex", hex="4.5")
    roll, skill, chance, _, target = labels_of(odds)[0].split()

    assert (roll, target) == ("Roll", "4.5")
    assert f"{skill} {chance}" in suggested["name"]
    assert f"{chance} with {skill}" in text_of(odds)
    table.dice(d20=19)
    assert "+1 Magic" in text_of(await table.click(odds, "Magic", table.ruler))
    assert labels_of(await table.run("odds", table.ruler, activity="claim hex")) == ["The rule"]


async def test_any_activity_can_be_asked_about_and_a_mistake_is_named(table):
    await table.found(start=False)

    assert "not open now" in (await table.suggest("odds", "activity", "claim"))[0]["name"]
    assert "vs" not in text_of(await table.run("odds", table.stranger, activity="claim-hex"))
    assert "has no use for hex" in await table.refusal("odds", activity="provide care", hex="4.4")
    assert "no activity" in await table.refusal("odds", activity="juggling")


async def test_advice_is_private_changes_nothing_and_its_button_acts(table):
    await table.found(players=True)
    before = (await table.saved()).head
    advice = await table.click(await table.board(), "Advice", table.ruler)

    assert advice.response.ephemeral
    assert (await table.saved()).head == before
    table.dice(d20=19)
    assert "Size 1 → 2" in text_of(await table.click(advice, "Claim Hex", table.ruler))
    assert "Claim Hex" not in text_of(await table.run("advise", table.ruler))


async def test_an_onlooker_gets_the_warnings_and_nothing_to_press(table):
    await table.found(players=True)
    advice = await table.run("advise", table.stranger)

    assert "Famine" in text_of(advice)
    assert labels_of(advice) == ["Advise again", "Forecast"]


async def test_the_steward_is_one_public_entry_and_one_undo(table):
    await table.found(players=True)
    await table.run("gm table dice", real=True)
    before = await table.export()
    table.dice(d20=15)
    result = await table.run("steward")

    assert not result.response.ephemeral
    assert "Size 1 → 2" in text_of(result)
    assert "✅" in text_of(await table.board())
    await table.run("gm undo")
    assert await table.export() == before


async def test_a_stewards_button_from_an_earlier_turn_is_refused(table):
    await table.found(players=True)
    advice = await table.run("advise", table.ruler)
    await table.next_turn()
    before = (await table.saved()).head

    assert "turn 1" in text_of(await table.click(advice, "steward", table.ruler))
    assert (await table.saved()).head == before


async def test_a_time_skip_shows_progress_then_one_summary_and_a_new_board_and_is_one_undo(table):
    await table.found(players=True)
    before, posted = await table.export(), len(table.public_messages())
    table.dice(d20=15, d4=3)
    await table.attempt("gm table skip", turns=3)
    summary, board = table.public_messages()[posted - 1 :]

    assert "The steward has played 0 of 3" in str([request.json for request in table.env.http_requests])
    assert "3 turns pass in Greenmarch" in text_of(summary)
    assert "Size 1 → 4" in text_of(summary)
    assert "Turn 4" in text_of(board)
    assert "| 3 | 1 | 4 |" in (await wiki_page(table)).decode()
    await table.run("gm undo")
    assert await table.export() == before


async def test_a_time_skip_goes_on_when_its_progress_bar_loses_the_connection(table, monkeypatch):
    edit, lost = discord.Interaction.edit_original_response, []

    async def edit_all_but_progress(interaction, **parts):
        if "The steward has played" in (parts.get("content") or ""):
            lost.append(parts)
            raise ConnectionResetError
        return await edit(interaction, **parts)

    await table.found(players=True)
    monkeypatch.setattr(discord.Interaction, "edit_original_response", edit_all_but_progress)
    table.dice(d20=15, d4=3)
    await table.attempt("gm table skip", turns=2)

    assert lost
    assert "2 turns pass in Greenmarch" in text_of(table.public_messages()[-2])


async def wiki_page(table):
    sent = await table.click(await table.run("kingdom chronicle", table.stranger), "Markdown", table.stranger)
    assert [file.filename for file in sent.response.attachments] == ["chronicle.md", "chart.png", "growth.gif"]
    return await sent.response.attachments[0].read()


async def test_the_chronicle_has_its_chart_and_its_animation(table):
    assert "no kingdom" in await table.refusal("kingdom chronicle")
    await table.found()
    card = await table.run("kingdom chronicle", table.stranger)

    assert "The village of Oakhold joins the kingdom" in text_of(card)
    assert (await table.public_messages()[-1].attachments[0].read()).startswith(b"\x89PNG")
    assert (await (await table.click(card, "Animated")).response.attachments[0].read()).startswith(b"GIF")


async def test_the_risk_layer_names_the_hexes_that_hold_the_realm_together(table):
    await table.found()
    assert "No single loss" in text_of(await table.run("map", layer="risk"))
    await table.run("gm annex", hexes="4.5..4.7")
    assert "4.5 would cut off 2 hexes" in text_of(await table.run("map", table.stranger, layer="risk"))


async def test_a_poor_treasury_shows_in_autocomplete_the_menu_the_odds_and_their_button(table):
    await table.found(players=True)
    await table.run("gm set", stat="rp", value=0)

    (suggested,) = await table.suggest("activity", "name", "holiday", table.ruler)
    (skill,) = await table.suggest("activity", "skill", "", table.ruler, name="celebrate-holiday")
    odds = await table.run("odds", table.ruler, activity="celebrate holiday")
    menu = await table.click(await table.board(), "Leadership", table.ruler)
    listed = [option["label"] for option in components_of(menu)[0]["options"]]

    assert suggested["name"] == "Celebrate Holiday · Folklore 5% · 0–4 RP"
    assert suggested["name"] in listed
    assert skill["name"].endswith(" · 5%")
    assert "5% with Folklore" in text_of(odds)
    assert labels_of(odds)[0] == "Roll Folklore 5%"


async def test_a_player_sets_the_priority_and_the_advice_names_it(table):
    await table.found(players=True)

    assert "Only the players" in await table.refusal("kingdom priority", table.stranger, aim="calm")
    assert "balance → calm" in text_of(await table.run("kingdom priority", table.ruler, aim="calm"))
    assert "Priority: calm" in text_of(await table.run("advise", table.ruler))
