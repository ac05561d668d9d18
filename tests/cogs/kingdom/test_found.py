from tests.support.discord_table import components_of, is_refusal, text_of


async def begin(table):
    await table.run("gm hex", hexes="4.4", terrain="forest")
    return await table.run("kingdom found", name="Greenmarch", hex="4.4", capital="Oakhold")


async def test_the_gm_founds_a_kingdom_from_private_menus_across_a_restart(table):
    page = await begin(table)
    assert page.ephemeral
    page = await table.pick(page, "Oligarchy")
    assert "Oligarchy · Open charter" in text_of(page)
    await table.restart()

    page = await table.click(page, "Boosts")
    page = await table.pick(page, "Free boost: Culture", "Free boost: Loyalty")
    page = await table.click(page, "Leaders")
    page = await table.pick(page, "Casting the Warden")
    page = await table.gm.select(page.response, [table.warden], custom_id=components_of(page)[1]["custom_id"])
    assert "Warden: warden ★" in text_of(page)
    page = await table.click(page, "Skills")
    page = await table.pick(page, "Magic", "Boating", "Trade", "Warfare")
    assert not any("Greenmarch" in text_of(message) for message in table.public_messages())

    done = await table.click(page, "Found the kingdom")
    assert not done.ephemeral
    assert "Trained: Arts, Industry, Magic, Boating, Trade and Warfare" in text_of(done)
    await table.run("turn start")
    await table.run("check", table.warden, skill="magic")
    assert (text_of(page), components_of(page)) == ("✓ Played. The result is in the channel.", [])


async def test_a_player_can_be_taken_out_of_a_role_again(table):
    page = await table.click(await table.click(await begin(table), "Boosts"), "Leaders")
    page = await table.gm.select(page.response, [table.ruler], custom_id=components_of(page)[1]["custom_id"])
    page = await table.click(await table.pick(page, "Casting the Ruler"), "No player")
    assert not is_refusal(page)
    assert "Ruler: NPC Ruler" in text_of(page)


async def test_founding_is_refused_to_a_player_and_on_a_hex_that_is_not_on_the_map(table):
    names = {"name": "Greenmarch", "capital": "Oakhold", "hex": "4.4"}
    assert "Only the GM" in await table.refusal("kingdom found", table.ruler, **names)
    assert "/gm hex 4.4" in await table.refusal("kingdom found", **names)


async def test_a_quick_founding_asks_before_it_drops_a_guided_draft(table):
    await table.pick(await begin(table), "Oligarchy")

    asked = await table.run("kingdom found", name="Haste", hex="4.4", capital="Oakhold", quick=True)

    assert "The guided founding of Greenmarch is under way" in text_of(asked)
    assert (await table.saved()).campaign.draft.picks == {"government": ["oligarchy"]}
    await table.click(asked, "quickly anyway")
    assert (await table.kingdom()).name == "Haste"
