from tests.support.discord_table import labels_of, text_of


def byline(result):
    return result.response.embeds[0].footer.text


async def test_a_result_names_the_leader_and_the_player_in_plain_text(table):
    await table.found(players=True)
    await table.run("leader assign", role="ruler", member=table.ruler, name="*Jamandi*")
    claim = await table.run("claimhex", table.ruler, hex="4.5")

    assert byline(claim) == "*Jamandi* (Ruler) · ruler"
    assert not claim.response.content


async def test_a_forgotten_member_is_not_named_when_their_result_is_opened_again(table):
    await table.found(players=True)
    await table.run("leader assign", role="ruler", member=table.ruler, name="Jamandi")
    claim = await table.run("claimhex", table.ruler, hex="4.5")
    await table.click(await table.run("me forget", table.ruler), "Forget me", table.ruler)

    assert byline(await table.click(claim, "Working")) == "Jamandi (Ruler) · a forgotten member"


async def test_anyone_gets_the_working_privately_in_a_later_turn_and_after_a_restart(table):
    await table.found(players=True)
    claim = await table.run("claimhex", table.ruler, hex="4.5")
    await table.next_turn()
    await table.restart()
    working = await table.click(claim, "Working", table.stranger)

    assert working.response.ephemeral
    assert "+1 Warden invested (status)" in text_of(working)
    assert "the cost of Claim Hex" in text_of(working)


async def test_the_working_of_a_public_card_has_no_secret_whoever_presses_it(table):
    await table.found(players=True)
    claim = await table.run("claimhex", table.ruler, hex="4.5")
    secret = '{"what": "A dragon sleeps here", "secret": true}'
    async with table.bot.database.transaction() as connection:
        await connection.execute(
            "UPDATE log SET report = CAST(json_insert(CAST(report AS TEXT), '$.changes[#]', json(?)) AS BLOB)"
            " WHERE id = (SELECT max(id) FROM log)",
            [secret],
        )

    for member in (table.gm, table.ruler):
        assert "dragon" not in text_of(await table.click(claim, "Working", member))
    assert "dragon" not in text_of(await table.click(await table.run("log", table.ruler), "Open 1", table.ruler))
    assert "dragon" in text_of(await table.click(await table.run("log"), "Open 1"))


async def test_an_opened_entry_goes_back_to_the_page_of_the_log_that_it_came_from(table):
    await table.found(players=True)
    for _ in range(7):
        await table.run("check", table.ruler, skill="arts")
    older = await table.click(await table.run("log", member=table.ruler), "Older")
    listing = text_of(older), labels_of(older)
    back = await table.click(await table.click(older, "Open 2"), "The log")

    assert (text_of(back), labels_of(back)) == listing


async def test_the_log_opens_the_stewards_rolls_in_full_and_the_gm_is_told_that_they_cannot_be_overruled(table):
    await table.found(players=True)
    table.dice(d20=15)
    await table.run("steward")
    opened = text_of(await table.click(await table.run("log", table.stranger), "Open 1", table.stranger))

    assert all(part in opened for part in ("Why, for ", "the cost of Claim Hex", "+1 Warden invested (status)"))
    assert "/gm undo" in await table.refusal("gm edit degree", degree="critical failure")
