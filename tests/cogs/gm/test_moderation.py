from tests.support.discord_table import components_of, is_refusal, labels_of, text_of


async def test_at_a_paused_table_players_look_and_only_the_gm_acts(table):
    await table.found(players=True)
    await table.run("gm table pause")
    assert "paused" in text_of(table.public_messages()[-1])
    assert "paused" in await table.refusal("claimhex", table.ruler, hex="4.5")
    await table.run("kingdom show", table.ruler)
    await table.run("gm set", stat="rp", value=3)
    await table.run("gm table pause", on=False)
    await table.run("claimhex", table.ruler, hex="4.5")


async def test_a_bench_bars_one_member_and_outlasts_undo_and_a_restart(table):
    await table.found(players=True)
    roll = await table.run("claimhex", table.ruler, hex="4.5")
    await table.run("gm table bench", member=table.ruler)
    assert "benched" in text_of(await table.click(roll, "Fame", table.ruler))
    await table.run("gm undo")
    await table.restart()
    assert "benched" in await table.refusal("check", table.ruler, skill="arts")
    await table.run("check", table.warden, skill="arts")
    await table.run("gm table bench", member=table.ruler, on=False)
    await table.run("check", table.ruler, skill="arts")


async def petition(table):
    await table.found(players=True)
    await table.run("gm table approval", activities="claim hex, civic")
    asked = await table.run("claimhex", table.ruler, hex="4.5")
    assert (await table.kingdom()).rp == 5
    return asked


async def test_an_activity_in_approval_mode_is_rolled_once_the_gm_approves(table):
    asked = await petition(table)
    assert "already waiting" in await table.refusal("claimhex", table.ruler, hex="4.5")
    pressed = await table.click(asked, "Waiting for the GM", table.ruler)
    assert is_refusal(pressed)
    assert text_of(pressed).startswith("Only the GM can open this")
    table.dice(d20=15)
    await table.click(await table.click(asked, "Waiting for the GM"), "Approve")
    assert "Size 1 → 2" in text_of(table.public_messages()[-1])
    assert (await table.kingdom()).turn.attempts[0].leader == "ruler"


async def test_a_declined_activity_costs_nothing(table):
    await petition(table)
    await table.click(await table.run("gm inbox"), "Decline")
    assert "Not approved, Claim Hex: 4.5" in text_of(table.public_messages()[-1])
    assert not (await table.kingdom()).turn.attempts


async def test_a_request_that_is_no_longer_legal_cannot_be_approved(table):
    await petition(table)
    await table.run("gm annex", hexes="4.5")
    assert labels_of(await table.run("gm inbox")) == ["Decline: it is no longer legal"]


async def test_other_activities_illegal_ones_and_the_gms_own_do_not_wait(table):
    await petition(table)
    assert "adjacent" in await table.refusal("claimhex", table.ruler, hex="8.8")
    assert "d20" in text_of(await table.run("activity", table.ruler, name="collect taxes"))
    assert "d20" in text_of(await table.run("claimhex", hex="4.3"))
    await table.run("gm table approval", activities="none")
    assert not (await table.saved()).settings.approval


async def test_a_table_with_real_dice_enters_its_d20s_and_the_log_says_so(table):
    await table.found(players=True)
    await table.run("gm hex", hexes="4.5", add="landmark")
    await table.run("gm set", stat="unrest", value=4)
    await table.run("gm table dice", real=True)
    table.dice(d20=20, d4=3)
    asked = await table.run("claimhex", table.ruler, hex="4.5")
    assert asked.ephemeral
    assert "Roll a d20 for the Wilderness check" in text_of(asked)
    assert (await table.kingdom()).rp == 5

    failed = await table.pick(asked, "2", by=table.ruler)
    assert "d20 (2) + 6 = 8 vs DC 14" in text_of(failed)
    assert not components_of(asked)

    rerolled = await table.pick(await table.click(failed, "Fame", table.ruler), "15", by=table.ruler)
    assert "Unrest 4 → 1" in text_of(rerolled)
    assert "Real dice: rolled at the table, d20 (2) and d20 (15)" in text_of(rerolled)
    assert "real dice" in text_of(await table.run("log"))


async def test_notes_are_kept_listed_and_erased_in_private(table):
    await table.found()
    heard = len(table.public_messages())
    await table.run("gm note", text="The envoy lies")
    await table.run("gm note", text="A barrow", hex="4.5")
    listing = await table.run("gm note")
    assert listing.ephemeral
    assert "1. The envoy lies\nHexes\n4.5: A barrow" in text_of(listing)
    for which in ("1", "4.5"):
        await table.run("gm note", erase=which)
    assert "None yet" in text_of(await table.run("gm note"))
    assert "no such note" in await table.refusal("gm note", erase="1")
    assert len(table.public_messages()) == heard


async def test_each_real_d20_that_ends_a_turn_says_what_it_is_for(table):
    await table.found()
    await table.run("gm set", stat="unrest", value=2)
    await table.run("gm table dice", real=True)
    taxes = await table.run("turn end")
    assert "a d20 for a month without taxes" in text_of(taxes)
    assert "another d20 for a random event" in text_of(await table.pick(taxes, "3"))


async def test_erasing_a_note_by_number_with_a_hex_too_is_refused_as_ambiguous(table):
    await table.found()
    await table.run("gm note", text="The envoy lies")
    await table.run("gm note", text="A barrow", hex="4.5")

    assert "could mean two notes" in await table.refusal("gm note", erase="1", hex="4.5")
    assert "Give the text" in await table.refusal("gm note", hex="4.5")
