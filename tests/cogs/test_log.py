from tests.support.discord_table import labels_of, text_of


async def test_the_log_shows_who_did_what_with_the_dice_and_opens_an_entry_whole(table):
    await table.found(players=True)
    table.dice(d20=15)
    await table.run("claimhex", table.ruler, hex="4.5")
    await table.run("gm set", stat="unrest", value=2, reason="A riot")
    await table.run("gm undo")
    page = await table.run("log", table.stranger)
    text = text_of(page)
    assert page.ephemeral
    assert "3. Claim Hex: 4.5\n*Turn 1 · ruler" in text
    assert "d20 (15) + 7 = 22 vs DC 14: success" in text
    assert "gm (GM)" in text
    assert "undone\nUnrest 0 → 2: A riot" in text
    assert "Stability 16" in text_of(await table.click(page, "Open 3", table.stranger))


async def test_the_log_is_filtered_by_member_hex_and_turn(table):
    await table.found(players=True)
    await table.run("check", table.ruler, skill="arts")
    await table.run("check", table.warden, skill="magic", hex="4.5")
    for wanted in ({"member": table.warden}, {"hex": "4.5"}):
        text = text_of(await table.run("log", table.ruler, **wanted))
        assert "Magic check" in text
        assert "Arts" not in text
    assert "check" not in text_of(await table.run("log", turn=0))
    assert "Nothing is logged" in text_of(await table.run("log", turn=9))


async def test_paging_reaches_every_entry_once_past_any_run_of_secret_ones(table):
    await table.found(start=False)
    for number in range(7):
        await table.run("gm set", stat="xp", value=number)
    for number in range(30):
        await table.run("gm note", text=f"Secret {number}")
    page = await table.run("log", table.ruler)
    text = text_of(page)
    while "Older ▶" in labels_of(page):
        page = await table.click(page, "Older", table.ruler)
        text += text_of(page)
    assert [text.count(f"→ {number}:") for number in range(2, 7)] == [1] * 5
    assert "Greenmarch is founded" in text
    assert "Secret" not in text
    assert "🔒 Note 30: Secret 29" in text_of(await table.run("log"))


async def test_a_roll_that_was_rolled_again_says_so_when_opened_and_offers_nothing(table):
    await table.found()
    table.dice(d20=2)
    await table.click(await table.run("claimhex", hex="4.5"), "Reroll")
    opened = await table.click(await table.run("log"), "Open 2")

    assert text_of(opened).startswith("Claim Hex: 4.5 (changed afterwards)")
    assert labels_of(opened) == ["◀ The log"]


async def test_an_opened_roll_offers_its_reroll_only_while_it_is_the_latest_action(table):
    await table.found()
    table.dice(d20=2)
    await table.run("claimhex", hex="4.5")
    assert labels_of(await table.click(await table.run("log"), "Open 1")) == ["Reroll (1 Fame)", "◀ The log"]

    await table.run("gm set", stat="xp", by=1)
    assert labels_of(await table.click(await table.run("log"), "Open 2")) == ["◀ The log"]


async def test_an_undo_that_was_taken_back_is_marked_as_redone(table):
    await table.found()
    await table.run("gm set", stat="unrest", value=2)
    await table.run("gm undo")
    await table.run("gm redo")
    page = await table.run("log")

    assert "· redone since\nUnrest 2 → 0" in text_of(page)
    assert "undone" not in text_of(page)
    assert "(redone since)" in text_of(await table.click(page, "Open 2"))


async def test_a_gm_who_is_called_gm_is_named_once(table):
    await table.found()
    namesake = table.guild.add_member(table.env.create_user("GM"), roles=[table.guild.roles["Managers"]])
    await table.run("gm set", namesake, stat="unrest", value=2)
    assert "Turn 1 · GM · " in text_of(await table.run("log"))
