from tests.support.discord_table import labels_of, text_of


async def test_a_player_works_the_land_and_the_next_upkeep_pays_for_it(table):
    await table.found(players=True)
    await table.run("gm hex", hexes="4.3", terrain="hills", add="resource:ore")
    await table.run("gm hex", hexes="4.5", add="river")
    await table.run("gm annex", hexes="4.3..4.6")
    await table.run("gm set", stat="engineering", value=1)
    turns = [
        [
            ("hex road", {"hex": "4.5"}, "Bridge in 4.5"),
            ("hex farm", {"hex": "Oakhold"}, "Farmland in Oakhold (4.4)"),
            ("hex worksite", {"hex": "4.3", "kind": "mine"}, "2 Ore each Upkeep, doubled by the Resource"),
        ],
        [
            ("hex fortify", {"hex": "4.6"}, "Fort in 4.6"),
            ("hex irrigate", {"hex": "4.6"}, "Influence spreads: to 4.6"),
            ("hex clear", {"hex": "4.6"}, "4.6 is ready for a settlement"),
        ],
    ]

    for work in turns:
        table.dice(d20=15)
        for command, options, line in work:
            result = await table.run(command, table.ruler, **options)
            assert line in text_of(result)
            assert not result.ephemeral
        table.dice(d20=1)
        await table.click(await table.run("turn end"), "End anyway")
        upkeep = text_of(await table.run("turn start"))

    assert "Ore 2 → 4: 1 mine, +1 for a Resource" in upkeep
    assert "1 grown on Farmland, 1 paid for Consumption" in upkeep


async def test_an_abandon_that_would_split_the_realm_waits_for_its_button(table):
    await table.found(players=True)
    await table.run("gm annex", hexes="4.5..4.6")
    table.dice(d20=15)

    asked = await table.run("hex abandon", table.ruler, hexes="4.5")
    assert (asked.ephemeral, labels_of(asked)) == (True, ["Abandon Hex anyway", "Cancel"])
    await table.click(asked, "Cancel", table.ruler)
    assert (await table.summary())["size"] == 3

    await table.click(await table.run("hex abandon", table.ruler, hexes="4.5"), "anyway", table.ruler)
    assert "Secondary territory: 4.6" in text_of(table.public_messages()[-1])
    assert (await table.summary())["secondary"] == ["4.6"]


async def test_unpaid_consumption_is_a_choice_on_the_upkeep_report(table):
    await table.found(players=True)
    table.dice(d20=1, d4=3)
    await table.click(await table.run("turn end"), "End anyway")
    upkeep = await table.run("turn start")
    report = next(message for message in table.public_messages() if "Pay 5 RP" in labels_of(message))
    assert "The kingdom is 1 Food short of feeding its people" in text_of(upkeep)

    await table.click(report, "Take 1d4 Unrest", table.warden)
    assert (await table.summary())["unrest"] == 3


async def test_anyone_sees_a_hexs_card_and_only_the_gm_its_secrets(table):
    await table.found()
    await table.run("gm hex", hexes="4.5", secret="landmark:Old Oak")

    for member in (table.gm, table.stranger):
        card = await table.run("hex show", member, hex="4.5")
        assert "It can be claimed" in text_of(card)
        assert ("Old Oak" in text_of(card), card.ephemeral, len(card.response.attachments)) == (False, False, 1)
    private = await table.run("hex show", hex="4.5", private=True)
    assert ("Old Oak" in text_of(private), private.ephemeral) == (True, True)
    assert "Only the GM" in await table.refusal("hex show", table.stranger, hex="4.5", private=True)


async def test_bad_input_is_refused_with_its_cause_and_changes_nothing(table):
    await table.found(players=True)
    await table.run("gm hex", hexes="4.3", explored=False)

    for command, options, cause in (
        ("hex show", {"hex": "4.3"}, "isn't explored yet, or isn't on the map"),
        ("hex show", {"hex": "Atlantis"}, "no hex called"),
        ("hex abandon", {"hexes": "4.5"}, "doesn't hold 4.5"),
        ("hex clear", {"hex": "4.4"}, "nothing to clear"),
        ("hex road", {"hex": "4.5"}, "needs a claimed hex"),
        ("hex worksite", {"hex": "4.4", "kind": "mine"}, "hills or mountains"),
        ("hex fortify", {"hex": "4.4"}, "no settlement"),
        ("hex irrigate", {"hex": "4.4"}, "next to none"),
    ):
        assert cause in await table.refusal(command, table.ruler, **options), command
    assert "Only the players" in await table.refusal("hex farm", table.stranger, hex="4.4")


async def test_autocomplete_offers_only_what_is_legal(table):
    await table.found()
    await table.run("gm hex", hexes="4.5", terrain="hills", add="resource:stone")
    await table.run("gm annex", hexes="4.5..4.6")

    async def offered(command, option, **filled):
        return [choice["value"] for choice in await table.suggest(command, option, **filled)]

    assert await offered("hex farm", "hex") == ["4.4", "4.5"]
    assert await offered("hex worksite", "hex") == ["4.5"]
    assert await offered("hex worksite", "kind", hex="4.5") == ["quarry", "mine"]
    assert await offered("hex clear", "mode", hex="4.6") == ["prepare"]
    assert await offered("hex abandon", "hexes") == ["4.6", "4.5", "4.4"]
