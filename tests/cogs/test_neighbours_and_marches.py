from tests.support.discord_table import is_refusal, text_of


def all_that_is_public(table):
    return "\n".join(map(text_of, table.public_messages()))


async def test_a_neighbour_gains_land_takes_some_of_ours_and_is_annexed(table):
    await table.found(players=True)
    await table.run("gm hex", hexes="4.7", explored=False)
    await table.run("gm annex", hexes="4.3")
    await table.run("gm group", name="Northmark", hexes="4.5..4.7", war=True)
    [taker] = await table.suggest("gm lose", "to")
    await table.run("gm lose", hexes="4.3", to=taker["name"])

    assert (await table.summary())["groups"] == {"Northmark": {"hexes": ["4.3", "4.5", "4.6", "4.7"]}}
    assert (await table.export(table.ruler))["summary"]["groups"] == {"Northmark": {"hexes": ["4.3", "4.5", "4.6"]}}
    assert "Northmark holds 4.5" in await table.refusal("claimhex", table.ruler, hex="4.5")
    assert "4.7" not in all_that_is_public(table) + text_of(await table.run("log", table.ruler))

    await table.run("gm rewind")
    assert (await table.summary())["groups"] == {"Northmark": {"hexes": ["4.5", "4.6", "4.7"]}}

    [offered] = await table.suggest("gm annex", "hexes", "north")
    await table.run("gm annex", hexes=offered["value"])
    assert (await table.summary())["claimed"] == ["4.4", "4.5", "4.6", "4.7"]


async def test_an_army_is_shown_its_route_then_forces_the_march_and_finds_the_enemy(table):
    await table.found(players=True)
    await table.run("gm army", name="First Foot")
    await table.run("gm army", name="Raiders", hex="4.8", enemy=True)
    hexes = await table.suggest("army deploy", "hex", "4.7", table.ruler, army="First Foot")
    card = await table.run("army deploy", table.ruler, army="First Foot", hex=hexes[0]["name"])

    assert card.response.ephemeral
    assert card.response.attachments
    assert "4.4 → 4.5 → 4.6 → 4.7" in text_of(card)
    assert "Raiders" not in all_that_is_public(table) + text_of(await table.run("log", table.ruler))
    assert not (await table.kingdom()).turn.attempts

    forced = await table.pick(card, "Forced march", by=table.ruler)
    assert "A forced march" in text_of(forced)
    second = await table.slow_click(forced, "Roll", table.ruler)
    table.dice(d20=16)
    await table.click(forced, "Roll", table.ruler)

    assert is_refusal(await second())
    assert "First Foot weary 0 → 1" in all_that_is_public(table)
    assert "Raiders is sighted in 4.8" in all_that_is_public(table)

    await table.run("gm explore", hexes="4.7, 5.7", armies="First Foot")
    assert "First Foot (infantry)" in text_of(await table.run("hex show", table.ruler, hex="5.7"))


async def test_the_odds_of_a_march_show_the_route_that_their_button_rolls_for(table):
    await table.found(players=True)
    await table.run("gm army", name="First Foot")
    card = await table.run("odds", table.ruler, activity="Deploy Army", hex="4.6")

    assert card.response.attachments
    assert "4.4 → 4.5 → 4.6" in text_of(card)
    table.dice(d20=20)
    await table.click(card, "Roll", table.ruler)
    assert (await table.summary())["armies"]["First Foot"]["hex"] == "4.6"
