from tests.support.discord_table import labels_of, text_of


async def supply(table, **stats):
    for stat, value in stats.items():
        await table.run("gm set", stat=stat, value=value)


async def next_turn(table):
    table.dice(d20=1)
    await table.click(await table.run("turn end"), "End")
    await table.run("turn start")
    await supply(table, rp=50, lumber=4, food=4, unrest=0)
    table.dice(d20=19)


async def fill(table, lots):
    for lot in lots.split():
        await table.run("gm place", settlement="Millbrook", structure="houses", lot=lot)


async def millbrook(table):
    return (await table.summary())["settlements"]["Millbrook"]


async def test_a_village_on_farmland_grows_to_a_metropolis_is_lost_and_is_won_back_whole(table):
    await table.found(players=True)
    await table.run("gm hex", hexes="4.5", add="farmland, river")
    await table.run("gm annex", hexes="4.5")
    await supply(table, level=3, rp=50, lumber=4, statecraft=4)
    table.dice(d20=19)
    await table.run("hex clear", table.ruler, hex="4.5")
    founding = await table.run("settlement found", table.ruler, hex="4.5", name="Millbrook")
    await table.pick(founding, "North", by=table.ruler)

    house = {"settlement": "millbrook", "structure": "houses"}
    built = await table.run("settlement build", table.ruler, **house)
    assert "Houses on B3 in Millbrook" in text_of(built)
    assert built.response.attachments
    await next_turn(table)
    assert "needs structures on 3 more lots in block B" in await table.refusal("settlement build", lot="E1", **house)
    await fill(table, "B1 B2 B4")
    assert "grows into a town" in text_of(await table.run("settlement build", table.ruler, lot="E1", **house))

    await fill(table, "E2 D2 D4 F1 F3")
    await next_turn(table)
    assert "kingdom level 7 (it is 3)" in await table.refusal("settlement build", lot="G2", **house)
    await supply(table, level=7)
    city = await table.run("settlement build", table.ruler, lot="G2", **house)
    assert labels_of(city)[:2] == ["Mill", "Stockyard"]
    mill = await table.click(await table.click(city, "Mill", table.ruler), "Block A", table.ruler)
    assert "Mill on A2 in Millbrook: at no cost" in text_of(mill)
    summary = await millbrook(table)
    assert (summary["type"], summary["level"], summary["consumption"]) == ("city", 6, 3)
    assert "farmland" not in text_of(await table.run("hex show", hex="4.5")).lower()

    await fill(table, "A1 G4 C1 C3 H1 H2 I1 I3")
    await next_turn(table)
    await supply(table, level=15, industry=4)
    await table.run("settlement build", table.ruler, lot="2A1", **house)
    await table.run("gm place", settlement="Millbrook", structure="bridge")
    whole, grid = await millbrook(table), (await table.saved()).campaign.settlements["4.5"]
    assert (whole["type"], whole["level"]) == ("metropolis", 10)

    await table.run("gm lose", hexes="4.5")
    assert "Freehold metropolis" in text_of(await table.run("settlement show", table.stranger, settlement="Millbrook"))
    assert "is a freehold" in await table.refusal("settlement build", **house)
    await table.restart()
    await table.run("settlement pledge", table.ruler, settlement="Millbrook")

    regained = (await table.saved()).campaign.settlements["4.5"]
    assert await millbrook(table) == whole
    assert (regained.grids, regained.buildings) == (grid.grids, grid.buildings)


async def test_show_gives_the_capitals_card_and_grid_to_anyone(table):
    await table.found()
    shown = await table.run("settlement show", table.stranger)

    assert "To become a town" in text_of(shown)
    assert [attachment.filename for attachment in shown.response.attachments] == ["picture.png"]


async def test_build_and_demolish_suggest_what_is_legal_and_affordable(table):
    await table.found()
    await supply(table, rp=3, lumber=1)
    await table.run("gm place", settlement="Oakhold", structure="tenement", lot="A1")

    structures = await table.suggest("settlement build", "structure", settlement="Oakhold")
    assert [choice["value"] for choice in structures] == ["houses", "tenement"]
    assert "3 RP and 1 Lumber" in structures[0]["name"]
    lots = await table.suggest("settlement build", "lot", settlement="Oakhold", structure="houses")
    assert [choice["value"] for choice in lots] == ["A1", "A2", "A3", "A4"]
    assert [choice["value"] for choice in await table.suggest("settlement demolish", "lot")] == ["A1"]

    table.dice(d20=15)
    asked = await table.run("settlement demolish", settlement="Oakhold", lot="A1")
    assert "The Tenement on A1 in Oakhold would be destroyed" in text_of(asked)
    assert "is gone" in text_of(await table.click(asked, "Demolish anyway"))
    for option, filled in (("settlement", {}), ("structure", {"settlement": "Oakhold"})):
        (notice,) = await table.suggest("settlement build", option, **filled)
        assert notice["name"].startswith("🚫 ")
        assert "Civic activity" in notice["name"]


async def test_a_structure_is_built_and_a_village_founded_with_no_typing(table):
    await table.found(players=True)
    await table.run("gm annex", hexes="4.5")
    await supply(table, rp=30, lumber=4)
    table.dice(d20=19)
    structures = await table.run("activity", table.ruler, name="Build Structure")
    lots = await table.pick(structures, "Inn", by=table.ruler)
    await table.click(await table.pick(lots, "B2", by=table.ruler), "Roll", table.ruler)

    await table.run("hex clear", hex="4.5")
    await table.pick(await table.run("activity", table.ruler, name="Establish Settlement"), "Fairfield", by=table.ruler)

    settlements = (await table.saved()).campaign.settlements
    assert (settlements["4.4"].buildings[0].lots, settlements["4.5"].name) == (("B2",), "Fairfield")


async def test_a_hidden_freehold_shows_in_nothing_that_players_see(table):
    await table.found()
    await table.run("gm hex", hexes="9.9", explored=False)
    said = len(table.public_messages())
    await table.run("gm settlement", hex="9.9", name="Hiddenvale", water="north east")
    await table.run("gm place", settlement="Hiddenvale", structure="castle")

    assert len(table.public_messages()) == said
    assert "Hiddenvale" not in await table.refusal("settlement show", settlement="9.9")
    for command in ("settlement show", "settlement pledge"):
        assert "Hiddenvale" not in str(await table.suggest(command, "settlement"))
    assert await table.suggest("gm place", "settlement", "", table.stranger) == []
    assert "Hiddenvale" in str(await table.suggest("gm place", "settlement"))


async def test_the_gm_corrects_a_settlement_from_discord(table):
    await table.found()
    await table.run("gm place", settlement="Oakhold", structure="museum")
    await table.run("gm edit exhibit", settlement="Oakhold", kind="magic item")
    await table.run("gm edit lot", settlement="Oakhold", lot="E1", state="ruined")
    await table.run("gm edit grid", settlement="Oakhold", water="west")
    await table.run("gm edit unlock", structure="printing house")
    await table.run("gm edit settlement", settlement="Oakhold", name="*Elm*", type="town")

    text = text_of(await table.run("settlement show", settlement="elm"))
    for line in ("*Elm*", "Capital town", "Museum on E1–E2 is ruined", "West: water", "1 donated item"):
        assert line in text
    await table.click(await table.run("gm edit settlement", settlement="elm", remove=True), "Remove it")
    assert (await table.summary())["settlements"] == {}
