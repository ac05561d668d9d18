"""Armies at the table: the board's Army step, `/army` and `/gm army`."""

from tests.support.discord_table import labels_of, text_of


async def with_an_army(table):
    await table.found(players=True)
    await table.run("gm army", name="First Foot")


async def test_the_army_step_joins_the_board_with_the_first_army_and_is_played_by_buttons(table):
    await table.found(players=True)
    assert "Army" not in labels_of(await table.board())
    assert "has no army" in text_of(await table.run("army show", table.ruler))
    table.dice(d20=17)

    recruited = await table.run("army recruit", table.ruler, type="infantry", name="First *Foot*")
    await table.pick(recruited, "Hold the Line", by=table.ruler)

    board = await table.board()
    assert {"Army", "All"} <= set(labels_of(board))
    assert "Army: First *Foot*" in text_of(board)
    menu = await table.click(board, "Army", table.warden)
    await table.pick(menu, "Garrison Army", by=table.warden)
    assert (await table.summary())["armies"] == {
        "First *Foot*": {
            "hex": "4.4",
            "type": "infantry",
            "enemy": False,
            "level": 1,
            "hp": 4,
            "max_hp": 4,
            "ac": 20,
            "conditions": {"fortified": 1},
            "tactics": ["Hold the Line"],
        }
    }
    assert "Army: none" in text_of(await table.board())

    await table.run("gm undo")
    assert "Army: First *Foot*" in text_of(await table.board())


async def test_the_panel_and_the_odds_offer_an_armys_activities(table):
    await with_an_army(table)

    panel = await table.click(await table.board(), "Next", table.ruler)
    odds = await table.run("odds", table.ruler, activity="train-army", army="First Foot", choice="keen eyed")

    assert {"Army", "All"} <= set(labels_of(panel))
    table.dice(d20=17)
    await table.click(odds, "Roll", table.ruler)
    assert (await table.summary())["armies"]["First Foot"]["tactics"] == ["Keen Eyed"]


async def test_an_army_activity_can_be_proposed(table):
    await with_an_army(table)

    await table.run("propose", table.ruler, name="garrison-army", army="First Foot")

    assert "Garrison Army: First Foot" in text_of(await table.board())
    assert not (await table.kingdom()).turn.attempts


async def test_suggestions_are_what_is_legal_now_and_recovery_asks_among_afflictions(table):
    await with_an_army(table)
    await table.run("gm army", name="Second Foot", hp=2, condition="weary 1")

    async def suggested(command, option, **filled):
        return [it["name"].split(" · ")[0] for it in await table.suggest(command, option, "", table.ruler, **filled)]

    assert await suggested("army recruit", "type") == ["Infantry"]
    assert await suggested("army recover", "army") == ["Second Foot"]
    assert await suggested("army recover", "affliction", army="Second Foot") == ["Damaged", "Weary"]
    assert "No enemy army" in (await suggested("army attack", "army"))[0]
    table.dice(d20=17)
    await table.pick(await table.run("army recover", table.ruler, army="Second"), "Damaged", by=table.ruler)
    assert (await table.summary())["armies"]["Second Foot"]["hp"] == 3

    asked = await table.run("army disband", table.ruler, army="First Foot")
    await table.click(asked, "anyway", table.ruler)
    assert list((await table.summary())["armies"]) == ["Second Foot"]


async def test_a_card_gives_each_figures_sources_and_keeps_the_enemys_secrets(table):
    await with_an_army(table)
    await table.run("gm army", name="First Foot", condition="weary 1, fortified", gear="additional weapon", hp=3)
    await table.run("gm army", name="Raiders", enemy=True, hex="4.4", level=6, tactic="merciless")
    await table.run("gm army", name="Lurkers", enemy=True, hex="9.9")
    await table.run("army command", table.warden, army="First Foot")

    card, listing, enemy = [
        text_of(await table.run("army show", table.ruler, **options))
        for options in ({"army": "First Foot"}, {}, {"army": "Raiders"})
    ]
    secret = await table.run("army show", army="Raiders", private=True)

    assert "AC 19: 16 level 1, −1 Weary 1, +4 Fortified" in card
    assert "Commander: " in card
    assert "Raiders: infantry in Oakhold (4.4)" in listing
    assert "unknown until it is fought" in enemy
    assert secret.response.ephemeral
    assert "Merciless" in text_of(secret)
    assert "Only the GM" in await table.refusal("army show", table.ruler, private=True)
    assert "Lurkers" not in await table.refusal("army show", table.ruler, army="Lurker")
    assert not [it for it in table.public_messages() if {"Lurkers", "Merciless"} & set(text_of(it).split())]

    await table.click(await table.run("army attack", table.ruler, army="First Foot"), "Go ahead", table.ruler)
    assert "A battle starts in Oakhold (4.4) when the turn ends" in text_of(table.public_messages()[-1])


async def test_a_menu_names_the_army_that_it_did_not_need_to_ask_for(table):
    await with_an_army(table)

    menu = await table.pick(await table.click(await table.board(), "Army", table.ruler), "Train Army", by=table.ruler)

    assert "Train Army: First Foot" in text_of(menu)
