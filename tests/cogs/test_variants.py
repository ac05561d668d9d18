import json

from tests.support.discord_table import is_refusal, text_of


async def adopt(table, *switches):
    await table.click(await table.run("gm rules", preset="vk"), "Apply")
    for switch in switches:
        await table.click(await table.run("gm rules", setting=switch, value="on"), "Apply")


async def test_a_public_founding_and_the_private_menus_both_ask_for_the_origins_skills(table):
    await adopt(table)
    await table.run("gm hex", hexes="4.4", terrain="forest")
    names = {"name": "Greenmarch", "hex": "4.4", "capital": "Oakhold"}
    page = await table.run("kingdom found", **names)
    for label in ("Boosts", "Leaders", "Skills"):
        page = await table.click(page, label)
    page = await table.pick(page, "Trade", "Boating", "Arts")
    assert "Wilderness, Trade, Boating, Arts" in text_of(page)

    await table.run("kingdom found", public=True, **names)
    steps = []
    while "Ready to found" not in (shown := text_of(await table.board())).splitlines()[1]:
        steps.append(shown.splitlines()[1])
        await table.click(await table.board(), "GM: confirm")
    assert any("Skills from the charter and heartland (pick 3)" in step for step in steps)


async def test_scouts_show_the_table_a_hex_but_not_its_secrets_and_undo_hides_it_again(table):
    await table.found(players=True)
    await adopt(table)
    await table.run("gm set", stat="rp", value=20)
    await table.run("gm hex", hexes="8.8", terrain="hills", secret="landmark", explored=False, name="Wolf Den")
    odds = await table.run("odds", table.ruler, activity="Reconnoiter Hex", hex="8.8")
    assert "Wolf" not in text_of(odds)
    pictured = await table.click(await table.run("activity", table.ruler, name="Reconnoiter Hex"), "Map", table.ruler)
    assert not is_refusal(pictured)
    first, *_ = await table.suggest("activity", "hex", "", table.warden, name="reconnoiter-hex")
    await table.run("propose", table.warden, name="Reconnoiter Hex", hex=first["name"])
    assert f"Reconnoiter Hex: {first['value']}" in text_of(await table.board())

    table.dice(d20=15)
    result = await table.run("activity", table.ruler, name="Reconnoiter Hex", hex="8.8")
    assert "Reconnoitred Wolf Den (8.8)" in text_of(result)
    assert "find a hidden feature?" in text_of(await table.run("gm inbox"))
    assert not any("andmark" in text_of(message) for message in table.public_messages())
    assert "hidden feature" not in json.dumps(await table.export(table.ruler), default=str)

    await table.run("gm undo")
    assert not (await table.saved()).campaign.hexes["8.8"].explored


async def test_the_menus_lead_through_retraining_and_a_structure_built_over_two_turns(table):
    await table.found(players=True)
    await adopt(table, "retrain", "partial_construction")
    for stat, value in {"rp": 20, "level": 2, "lumber": 4, "stone": 4}.items():
        await table.run("gm set", stat=stat, value=value)
    await table.run("gm edit feat", name="Cooperative Leadership")

    table.dice(d20=15)
    asked = await table.run("activity", table.ruler, name="Retrain")
    result = await table.pick(asked, "Civil Service", by=table.ruler)
    assert "New feat, Civil Service" in text_of(result)

    table.dice(d20=15)
    built = await table.run("settlement build", table.ruler, settlement="Oakhold", structure="Town Hall")
    assert "14 RP more" in text_of(built)
    await table.next_turn()
    budget = await table.pick(
        await table.run("activity", table.ruler, name="Budget Construction"), "3 RP", by=table.ruler
    )
    assert "Up to 3 RP a turn" in text_of(budget)
    assert "14 RP to go, up to 3 a turn" in text_of(await table.run("settlement show", table.ruler))
