from tests.support.discord_table import labels_of, text_of


def said_in_public(table):
    return "\n".join(map(text_of, table.public_messages()))


async def submit(table, form, **values):
    return await table.gm.submit_modal(form, values)


async def test_a_reward_is_one_post_and_the_calendar_and_a_deadline_reach_the_board(table):
    await table.found(players=True)
    await table.run("gm table calendar", start="Thaw 1204", months="Thaw, Sun, Frost")
    await table.run("gm table deadline", what="the bridge by turn 2")
    before = len(table.public_messages())
    await table.run("gm reward", what="+30 xp, +10 rp, +1d4 ore", why="The bandits are routed")
    (post,) = table.public_messages()[before:]
    assert all(words in text_of(post) for words in ("The bandits are routed", "RP 5 → 15", "1d4 = 1"))
    assert "GM" in await table.refusal("gm reward", table.ruler, what="+30 xp")
    await table.next_turn()
    board = text_of(await table.board())
    assert "Turn 2 · Sun 1204" in board
    assert "The bridge, by turn 2 (Sun 1204): due this turn" in board
    assert "⏰ The bridge" in said_in_public(table)
    await table.run("gm table deadline", what="bridge", met=True)
    assert "The bridge" not in text_of(await table.board())

    await table.run("gm table calendar", start="Frost 1300")
    await table.run("gm rewind", turn=1)
    assert (await table.summary())["date"] == "Sun 1300"
    assert "due in 1 turn" in text_of(await table.board())


async def test_an_event_is_written_in_a_form_kept_secret_and_comes_again_after_a_rewind(table):
    await table.found(players=True)
    await table.next_turn()
    card = await table.run("gm table story", name="Wolves", skill="defense", turn="2")
    await table.run("gm table story", name="Plague", dc=20)
    await table.run("gm undo")
    await table.run("gm redo")
    assert "GM" in await table.refusal("gm table story", table.ruler, name="Wolves")
    form = await table.click(card, "Write its outcomes")
    card = await submit(table, form, text="They howl.", failure="+2 gold", critical_success='"They flee."')
    assert "⚠️" in text_of(card)
    await table.restart()
    form = await table.click(card, "Correct its outcomes")
    assert all(typed in str(form.modal) for typed in ("They howl.", "+2 gold", "They flee."))
    card = await submit(table, form, text="They howl.", failure='+2 unrest "Sheep are lost."')
    assert "⚠️" not in text_of(card)
    listing = text_of(await table.run("gm table events"))
    assert "Wolves · in turn 2" in listing

    seen = [text_of(await table.run(it, table.ruler)) for it in ("turn show", "forecast", "log", "advise")]
    seen += [str(await table.export(table.ruler)), said_in_public(table)]
    for command, option in (("gm table story", "name"), ("gm event", "name"), ("rules", "topic")):
        seen.append(str(await table.suggest(command, option, "wol", table.ruler)))
    assert not [words for words in ("Wolves", "howl", "Plague", "track") if words in "\n".join(seen)]

    for _ in range(2):
        table.dice(d20=1)
        ending = await table.click(await table.run("turn end"), "End anyway")
        assert "They howl." in text_of(ending)
        assert "Plague" not in text_of(ending)
        unrest = (await table.kingdom()).unrest
        table.dice(d20=6)
        await table.click(ending, "Resolve", table.ruler)
        assert (await table.kingdom()).unrest == unrest + 2
        assert "Sheep are lost." in said_in_public(table)
        await table.run("gm rewind", turn=1)
        await table.next_turn()


async def test_an_event_invented_on_the_spot_offers_the_form(table):
    await table.found()
    result = await table.run("gm event", name="Wolves", skill="defense")
    (offer,) = result.followups
    assert offer.ephemeral
    longest = dict.fromkeys(("critical_success", "success", "failure", "critical_failure"), f'"{"*" * 398}"')
    card = await submit(table, await table.click(offer, "Write its outcomes"), text="_" * 1000, **longest)
    assert "Critical failure" in text_of(card.followups[-1])
    card = await submit(table, await table.click(card, "Correct its outcomes"), success="+3 ore")
    assert labels_of(card) == ["Correct its outcomes"]
    table.dice(d20=16)
    await table.click(table.public_messages()[-1], "Resolve")
    assert (await table.kingdom()).commodities["ore"] == 3


async def test_an_outcome_in_plain_words_is_kept_for_the_gm_with_a_short_hint(table):
    await table.found()
    card = await table.run("gm table story", name="Wolves", skill="defense")
    card = await submit(table, await table.click(card, "Write its outcomes"), success="The pack moves on.")
    assert "Success: The pack moves on. ⚠️ Only you are told this" in text_of(card)
    assert "isn't a gain" not in text_of(card)
