from tests.support.discord_table import text_of


async def test_the_sheet_shows_the_size_modifier_and_one_click_shows_where_it_counts(table):
    await table.found()
    await table.run("gm annex", hexes="3.3..5.6")
    sheet = await table.run("kingdom show", table.stranger)
    assert "Size 12 · Control DC 14 · Size modifier 1" in text_of(sheet)
    assert "Resource Dice 5d6" in text_of(sheet)

    figures = await table.click(sheet, "Figures", table.stranger)
    assert figures.ephemeral
    assert "Size modifier 1: for Size 12. It counts as a penalty on every check." in text_of(figures)
    assert "Consumption 1: 1 for Oakhold" in text_of(figures)


async def test_a_skill_on_the_sheet_has_the_bonus_that_a_check_is_rolled_with(table):
    await table.found()
    await table.run("gm set", stat="unrest", value=5)
    await table.run("leader assign", role="ruler")
    skills = text_of(await table.click(await table.run("kingdom show"), "Skills"))
    assert "Trade +3 · 40% · +3 trained" in skills
    assert "−2 Unrest 5" in skills
    assert "d20 (10) + 3 = 13 vs DC 16" in text_of(await table.run("check", skill="trade"))


async def test_the_sheet_warns_of_secondary_territory_and_lists_timed_effects(table):
    await table.found()
    await table.run("gm hex", hexes="8.8", add="landmark", name="Old Oak")
    await table.run("gm annex", hexes="8.8")
    sheet = await table.run("kingdom show")
    assert "⚠️ Secondary territory, cut off from the capital: 8.8." in text_of(sheet)
    assert "on Culture and Economy checks through turn 2" in text_of(await table.click(sheet, "Effects"))


async def test_with_no_kingdom_the_sheet_and_the_board_say_how_to_found_one(table):
    for command in ("kingdom show", "turn show"):
        assert "/kingdom found" in await table.refusal(command)
