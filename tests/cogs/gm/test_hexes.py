from tests.support.discord_table import is_refusal, text_of

BAD_INPUT = [
    ("gm hex", {"hexes": "20.20"}, "needs a terrain"),
    ("gm hex", {"hexes": "4.5"}, "changes nothing"),
    ("gm hex", {"hexes": "4.5", "terrain": "lava"}, "no terrain called"),
    ("gm hex", {"hexes": "4.4", "terrain": "water"}, "can't stand on open water"),
    ("gm hex", {"hexes": "4.5", "terrain": "water", "add": "road"}, "takes no road"),
    ("gm hex", {"hexes": "4.5", "add": "road, volcano"}, "no feature called"),
    ("gm hex", {"hexes": "4.5", "add": "resource"}, "Say which resource"),
    ("gm hex", {"hexes": "4.5", "add": "resource:food"}, "no resource called"),
    ("gm hex", {"hexes": "4.5", "add": "ruins:spaceport"}, "no structure called"),
    ("gm hex", {"hexes": "4.5", "add": "road:wide"}, "takes nothing after a colon"),
    ("gm hex", {"hexes": "4.5", "add": "mine, farmland"}, "already has a major feature"),
    ("gm hex", {"hexes": "4.5", "add": ", ".join(f"landmark:{n}" for n in range(13))}, "at most 12"),
    ("gm hex", {"hexes": "4.5", "add": "danger level:26"}, "from 0 to 25"),
    ("gm hex", {"hexes": "4.5", "add": "danger level -1"}, "from 0 to 25"),
    ("gm hex", {"hexes": "4.5", "add": "water borders"}, "from 0 to 4"),
    ("gm hex", {"hexes": "4.5", "add": "hazards only:no"}, "takes no value"),
    ("gm hex", {"hexes": "4.5", "secret": "monsters"}, "can't be kept secret"),
    ("gm hex", {"hexes": "4.5..4.6", "name": "Twins"}, "belongs to one hex"),
    ("gm hex", {"hexes": "4.5", "name": "7.7"}, "mistaken for a hex's number"),
    ("gm hex", {"hexes": "4.4", "explored": False}, "can't be unexplored"),
    ("gm hex", {"hexes": "0.0..999.999", "terrain": "plains"}, "more than 10,000"),
    ("gm annex", {"hexes": "4.4"}, "already holds"),
    ("gm annex", {"hexes": "4.5, 20.20"}, "isn't on the map"),
    ("gm annex", {"hexes": "Atlantis"}, "no hex called"),
    ("gm lose", {"hexes": "4.5, 20.20"}, "holds none of that"),
    ("gm lose", {"hexes": ","}, "at least one hex"),
    ("gm edit feature", {"hex": "4.5", "name": "Springs", "upkeep": "gold"}, "isn't a gain or a loss"),
]


async def test_bad_input_is_refused_with_its_cause_and_changes_nothing(table):
    await table.found()

    for command, options, cause in BAD_INPUT:
        assert cause in await table.refusal(command, **options), options


async def test_only_the_gm_changes_the_map_and_the_border(table):
    await table.found(players=True)

    for command, options in (("gm hex", {"add": "road"}), ("gm annex", {}), ("gm lose", {})):
        assert "Only the GM" in await table.refusal(command, table.ruler, hexes="4.4..4.5", **options)


async def test_land_cannot_join_or_leave_before_the_founding(table):
    await table.run("gm hex", hexes="4.5", terrain="plains")

    for command in ("gm annex", "gm lose"):
        assert "no kingdom here yet" in await table.refusal(command, hexes="4.5")


async def test_the_gms_reply_is_private_and_the_table_hears_only_what_it_can_see(table):
    await table.found()
    heard = len(table.public_messages())
    hidden = await table.run("gm hex", hexes="4.5", secret="landmark:Old Oak", explored=False, add="danger level:4")
    assert hidden.ephemeral
    assert "secret landmark (Old Oak) · unexplored · hostile · danger level 4" in text_of(hidden)
    assert len(table.public_messages()) == heard

    await table.run("gm hex", hexes="4.5", explored=True)
    assert text_of(table.public_messages()[-1]) == "The map changes\nExplored 4.5: plains · hostile\ngm (GM)"

    await table.run("gm annex", hexes="4.4..4.5")
    assert "Found in 4.5: landmark (Old Oak)" in text_of(table.public_messages()[-1])


async def test_the_monsters_button_is_the_gms_and_works_once_even_after_a_restart(table):
    await table.found(players=True)
    await table.run("gm annex", hexes="4.5")
    await table.run("gm lose", hexes="4.5..4.9")
    loss = table.public_messages()[-1]
    await table.restart()

    assert is_refusal(await table.click(loss, "monsters", table.ruler))
    second = await table.slow_click(loss, "monsters")
    assert "Monsters move in" in text_of(await table.click(loss, "monsters"))
    assert is_refusal(await second())
    assert "risk of random encounters is raised" in text_of(await table.run("hex show", table.ruler, hex="4.5"))


async def test_a_one_of_a_kind_feature_shows_its_text_and_effects_on_the_hexs_card(table):
    await table.found()
    await table.run("gm edit feature", hex="4.5", name="Hot Springs", text="Warm all year", upkeep="+1 luxuries")

    card = text_of(await table.run("hex show", table.stranger, hex="4.5"))
    assert "Hot Springs: Warm all year\n> Each Upkeep: " in card
    assert [choice["name"] for choice in await table.suggest("gm edit feature", "name", hex="4.5")] == ["Hot Springs"]


async def test_a_destroyed_kingdom_can_be_read_exported_and_undone_but_not_played(table):
    await table.found()
    table.dice(d20=1)
    await table.run("gm lose", hexes="4.4")
    for command in ("turn end", "turn start"):
        await table.run(command)
    ending = await table.run("turn end")
    assert "Greenmarch is destroyed" in text_of(ending)

    assert (await table.summary())["destroyed"]
    assert "freehold" in text_of(await table.run("hex show", hex="4.4"))
    assert "was destroyed" in await table.refusal("claimhex", hex="4.4")
    await table.run("gm undo")
    assert not (await table.summary())["destroyed"]


async def test_a_range_may_be_typed_with_a_dash_or_a_word_and_a_resource_by_its_kind(table):
    for hexes, last in (("1.1-1.3", "1.3"), ("2.1 to 2.3", "2.3"), ("3.1 – 3.3", "3.3")):
        assert f"{last}: hills · ore resource" in text_of(
            await table.run("gm hex", hexes=hexes, terrain="hills", add="Ore")
        )
    assert len((await table.saved()).campaign.hexes) == 9
