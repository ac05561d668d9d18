import pytest

from tests.support.discord_table import is_refusal, labels_of, text_of


@pytest.fixture
async def playing(table):
    """Turn 1, with 1 Fame and two players."""
    await table.found(players=True)
    return table


async def claim(table, d20, **dice):
    table.dice(d20=d20, **dice)
    return await table.run("claimhex", table.ruler, hex="4.5")


async def test_a_reroll_survives_a_restart_and_can_be_taken_once(playing):
    roll = await claim(playing, 2)
    copy = await playing.click(await playing.run("log", playing.ruler), "Open 1", playing.ruler)
    await playing.restart()
    playing.dice(d20=12)

    again = await playing.click(roll, "Reroll (1 Fame)", playing.warden)

    assert not again.ephemeral
    assert "rerolled from 2: Fame" in text_of(again)
    assert "That roll stands" in text_of(await playing.click(copy, "Reroll", playing.ruler))
    summary = await playing.summary()
    assert (summary["size"], summary["fame"], summary["rp"]) == (2, 0, 4)


async def test_a_reroll_keeps_the_other_dice(playing):
    await playing.run("gm hex", hexes="4.5", add="landmark")
    await playing.run("gm set", stat="unrest", value=5)
    roll = await claim(playing, 14, d4=1)
    playing.dice(d20=15, d4=4)

    assert "Unrest 5 → 4" in text_of(await playing.click(roll, "Reroll", playing.ruler))


async def test_the_offer_ends_with_the_next_move_but_not_with_a_look(playing):
    roll = await claim(playing, 2)
    await playing.run("gm set", stat="xp", by=1)
    assert "That roll stands" in text_of(await playing.click(roll, "Reroll", playing.ruler))

    roll = await playing.run("leader appoint", playing.ruler, role="general", name="Kesh")
    await playing.run("check", playing.warden, skill="trade")
    await playing.run("leader show", playing.warden)

    assert not is_refusal(await playing.click(roll, "Reroll", playing.ruler))


async def test_a_roll_that_revealed_a_secret_offers_no_reroll(playing):
    await playing.run("gm hex", hexes="4.5", secret="landmark")

    roll = await claim(playing, 14)

    assert "landmark" in text_of(roll)
    assert labels_of(roll) == ["Next", "Working"]


async def test_a_stranger_cannot_spend_the_kingdoms_fame(playing):
    roll = await claim(playing, 2)

    assert is_refusal(await playing.click(roll, "Reroll", playing.stranger))
    assert (await playing.kingdom()).fame == 1


async def test_undoing_a_reroll_takes_back_the_whole_action(playing):
    before = await playing.kingdom()
    await playing.click(await claim(playing, 2), "Reroll", playing.ruler)
    await playing.run("gm undo")

    assert await playing.kingdom() == before


async def test_a_creative_solution_is_a_button_on_a_later_roll(playing):
    playing.dice(d20=15)
    await playing.run("activity", playing.ruler, name="Creative Solution")
    roll = await claim(playing, 2)
    playing.dice(d20=12)

    again = await playing.click(roll, "Creative Solution", playing.ruler)

    assert "+2 Creative Solution" in text_of(again)
    assert (labels_of(again), (await playing.summary())["size"]) == (["Next", "Working"], 2)


async def test_foreign_aid_is_a_button_on_a_near_miss_and_keeps_its_die(playing):
    await playing.run("gm set", stat="statecraft", value=1)
    await playing.run("gm group", name="Eastvale", relations=True)
    playing.dice(d20=20)
    await playing.run("activity", playing.ruler, name="Request Foreign Aid")
    roll = await claim(playing, 5)
    playing.dice(d20=1)

    aided = text_of(await playing.click(roll, "Foreign aid +4", playing.warden))

    assert "d20 (5)" in aided
    assert "+4 foreign aid" in aided
    assert (await playing.summary())["size"] == 2


async def test_assurance_is_declared_before_the_roll_and_leaves_nothing_to_reroll(playing):
    await playing.run("gm edit feat", name="kingdom assurance")
    await playing.pick(playing.public_messages()[-1], "Wilderness", by=playing.ruler)

    result = await playing.run("activity", playing.ruler, name="Claim Hex", hex="4.5", fortune="assurance")

    assert "Assurance (10) + 3 = 13 vs DC 14" in text_of(result)
    assert labels_of(result) == ["Next", "Working"]


async def test_staving_off_anarchy_waits_through_other_actions_and_a_restart(playing):
    await playing.run("gm set", stat="unrest", by=22)
    crisis = playing.public_messages()[-1]
    await playing.run("gm set", stat="xp", by=1)
    await playing.restart()

    assert "Unrest 22 → 19" in text_of(await playing.click(crisis, "Stave it off", playing.warden))


async def test_the_gm_overrules_the_latest_roll_and_the_table_is_told(playing):
    await claim(playing, 2)

    assert (await playing.run("gm edit degree", degree="critical success")).ephemeral
    told = playing.public_messages()[-1]
    assert "Critical success" in told.embeds[0].title
    assert "the GM ruled on the degree" in text_of(told)
    assert ((await playing.summary())["size"], (await playing.kingdom()).fame) == (2, 2)

    await playing.run("gm edit degree", degree="failure")

    assert labels_of(playing.public_messages()[-1]) == ["Next", "Working"]
    assert ((await playing.summary())["size"], (await playing.kingdom()).fame) == (1, 1)


async def test_only_the_gm_overrules_and_only_the_latest_action(table):
    assert "rolled no skill check" in await table.refusal("gm edit degree", degree="success")
    await table.found(players=True)
    await claim(table, 2)
    assert "Only the GM" in await table.refusal("gm edit degree", table.ruler, degree="success")

    await table.run("gm undo")

    assert "rolled no skill check" in await table.refusal("gm edit degree", degree="success")


async def test_a_result_that_was_rolled_again_shows_the_new_roll_in_place_of_the_old(playing):
    roll = await claim(playing, 14)
    assert roll.response.attachments
    playing.dice(d20=2)

    await playing.click(roll, "Reroll", playing.ruler)

    first = playing.public_messages()[-1]
    assert first.id == roll.response.id
    assert text_of(first).startswith("Claim Hex: 4.5 · Failure")
    assert "rerolled from 14" in text_of(first)
    assert (labels_of(first), first.attachments) == (["Next", "Working"], [])


async def test_a_result_that_is_undone_or_overruled_says_so_and_a_redo_brings_it_back(playing):
    roll = await claim(playing, 14)
    await playing.restart()

    await playing.run("gm undo")
    assert (text_of(roll).splitlines()[0], labels_of(roll)) == (
        "Claim Hex: 4.5 (undone) · Success",
        ["Next", "Working"],
    )
    await playing.run("gm redo")
    assert (text_of(roll).splitlines()[0], labels_of(roll)) == (
        "Claim Hex: 4.5 · Success",
        ["Next", "Reroll (1 Fame)", "Working"],
    )
    assert roll.response.attachments
    await playing.run("gm edit degree", degree="failure")
    assert text_of(roll).startswith("Claim Hex: 4.5 · Failure")
    assert "the GM ruled on the degree" in text_of(roll)


async def test_the_log_names_who_rerolled_and_who_overruled(playing):
    await playing.click(await claim(playing, 2), "Reroll", playing.warden)
    await playing.run("gm edit degree", degree="success")

    bylines = [line.split(" · ")[1] for line in text_of(await playing.run("log")).splitlines() if "*Turn" in line]
    assert bylines[:3] == ["gm (GM)", "warden", "ruler"]


async def test_a_reroll_outlasts_a_done_and_a_note_which_both_stay(playing):
    before = await playing.kingdom()
    roll = await claim(playing, 2)
    await playing.run("turn done", playing.warden)
    await playing.run("gm note", text="The baron is lying.")
    copy = await playing.click(await playing.run("log", playing.ruler), "Open 2", playing.ruler)
    assert labels_of(copy) == ["Reroll (1 Fame)", "◀ The log"]
    playing.dice(d20=15)
    await playing.click(roll, "Reroll", playing.ruler)

    async def state():
        campaign = (await playing.saved()).campaign
        kingdom = campaign.kingdom
        return len(kingdom.claimed), len(kingdom.turn.attempts), len(campaign.notes), len(kingdom.turn.done)

    assert await state() == (2, 1, 1, 1)
    for left in ((1, 0, 1, 1), (1, 0, 0, 1), (1, 0, 0, 0)):  # the roll that was replaced never comes back
        await playing.run("gm undo")
        assert await state() == left
    assert await playing.kingdom() == before


async def test_a_reroll_comes_back_when_what_ended_it_is_undone(playing):
    roll = await claim(playing, 2)
    await playing.run("gm set", stat="xp", by=1)
    await playing.run("gm undo")
    assert "rerolled from 2" in text_of(await playing.click(roll, "Reroll", playing.ruler))


async def test_a_roll_stands_once_the_gm_has_built_on_what_it_did(playing):
    roll = await claim(playing, 14)
    await playing.run("gm hex", hexes="4.5", hostile=True)
    assert "That roll stands" in text_of(await playing.click(roll, "Reroll", playing.ruler))


async def test_the_gm_overrules_a_bare_check_and_not_the_roll_before_it(playing):
    await claim(playing, 2)
    await playing.run("check", playing.warden, skill="trade")
    await playing.run("gm edit degree", degree="critical success")

    assert text_of(playing.public_messages()[-1]).startswith("Trade check · Critical success")
    assert (await playing.summary())["size"] == 1


async def test_a_roll_from_before_an_upgrade_can_be_rerolled_though_its_activity_now_warns(playing):
    await playing.run("gm hex", hexes="4.4", add="road")
    playing.dice(d20=2)
    warning = await playing.run("activity", playing.ruler, name="clear-hex", hex="4.4", choice="remove:road")
    roll = await playing.click(warning, "Clear Hex anyway", playing.ruler)
    await playing.bot.database.execute(
        "UPDATE log SET context = CAST(json_remove(CAST(context AS TEXT), '$.confirmed') AS BLOB)"
    )
    playing.dice(d20=19)

    warning = await playing.click(roll, "Reroll", playing.ruler)
    again = await playing.click(warning, "Clear Hex anyway", playing.ruler)

    assert "rerolled from 2: Fame" in text_of(again)
