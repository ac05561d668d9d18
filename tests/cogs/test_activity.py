import pytest

from rules.model.turn import Token
from tests.support.discord_table import components_of, is_refusal, labels_of, text_of


def menu_of(message):
    return [option["label"] for item in components_of(message) for option in item.get("options", [])]


@pytest.fixture
async def playing(table):
    await table.found(players=True)
    await table.run("gm set", stat="rp", value=20)
    return table


async def activities_of(table, member, step="Leadership"):
    """The list, reached as a member reaches it from another activity's menu."""
    start = {"Leadership": "Purchase Commodities", "Region": "Claim Hex", "Commerce": "Trade Commodities"}[step]
    await table.run("gm set", stat="stone", value=2)
    return await table.click(await table.run("activity", member, name=start), "Other activities", member)


async def test_a_complete_order_is_played_at_once_and_in_public(playing):
    playing.dice(d20=20)
    result = await playing.run("activity", playing.ruler, name="purchase comodities", choice="ore")

    assert not result.response.ephemeral
    assert "Purchase Commodities: Ore" in text_of(result)
    assert (await playing.summary())["commodities"]["ore"] >= 2


async def test_an_order_with_a_blank_left_asks_for_it_privately_and_spends_nothing(playing):
    asked = await playing.run("activity", playing.ruler, name="Claim Hex")

    assert asked.response.ephemeral
    assert sorted(menu_of(asked)) == ["3.3", "3.4", "4.3", "4.5", "5.3", "5.4"]
    assert (await playing.kingdom()).rp == 20

    playing.dice(d20=19)
    result = await playing.pick(asked, "4.5", by=playing.ruler)

    assert not result.response.ephemeral
    assert "4.5" in (await playing.kingdom()).claimed


async def test_a_blank_with_one_legal_value_is_never_asked(playing):
    await playing.run("gm set", stat="lumber", value=1)
    await playing.run("gm set", stat="food", value=0)

    result = await playing.run("activity", playing.ruler, name="Trade Commodities")

    assert "Trade Commodities: 1 Lumber" in text_of(result)


async def test_the_menus_ask_one_blank_after_another(playing):
    await playing.run("gm set", stat="lumber", value=3)
    await playing.run("gm set", stat="ore", value=1)

    kinds = await playing.run("activity", playing.ruler, name="Trade Commodities")
    amounts = await playing.pick(kinds, "Lumber", by=playing.ruler)
    assert menu_of(amounts) == ["3", "2", "1"]
    await playing.pick(amounts, "2", by=playing.ruler)

    assert (await playing.summary())["commodities"]["lumber"] == 1


async def test_the_list_gives_each_activitys_best_skill_chance_and_cost(playing):
    listed = await activities_of(playing, playing.ruler)

    purchase = next(label for label in menu_of(listed) if label.startswith("Purchase"))
    assert purchase.startswith("Purchase Commodities · Trade ")
    assert purchase.endswith("% · 4–8 RP")
    assert "2 Leadership" in text_of(listed)
    assert not any("Relocate Capital" in label or "Claim Hex" in label for label in menu_of(listed))


async def test_an_activity_that_needs_nothing_is_played_straight_from_the_list(playing):
    result = await playing.pick(await activities_of(playing, playing.ruler), "Provide Care", by=playing.ruler)

    assert not result.response.ephemeral
    assert [(past.activity, past.leader) for past in (await playing.kingdom()).turn.attempts] == [
        ("provide-care", "ruler")
    ]


async def test_the_gm_is_asked_whose_activity_it_is(playing):
    asked = await playing.run("activity", name="Provide Care")
    await playing.pick(asked, "Warden")

    assert (await playing.kingdom()).turn.attempts[0].leader == "warden"


async def test_a_player_cant_act_for_another(playing):
    assert "or the GM can act" in await playing.refusal("activity", playing.ruler, name="Provide Care", leader="warden")


async def test_an_option_that_the_activity_would_ignore_is_refused(playing):
    refusal = await playing.refusal("activity", playing.ruler, name="Claim Hex", settlement="4.5")

    assert refusal == "Claim Hex has no use for settlement, so leave that out. It takes hex."


async def test_a_stranger_is_refused_before_any_menu(playing):
    assert "Only the players" in await playing.refusal("activity", playing.stranger, name="Claim Hex")


async def test_an_order_that_no_menu_could_finish_is_refused_with_the_reason(playing):
    await playing.run("gm set", stat="rp", value=0)

    assert "1 RP short" in await playing.refusal("activity", playing.ruler, name="Claim Hex")


async def test_a_menu_left_open_refuses_what_is_no_longer_legal(playing):
    asked = await playing.run("activity", playing.ruler, name="Claim Hex")
    await playing.run("claimhex", playing.warden, hex="4.3")

    result = await playing.pick(asked, "4.5", by=playing.ruler)

    assert is_refusal(result)
    assert "only attempt at Claim Hex" in text_of(result)


async def test_a_long_menu_pages_through_every_option_and_survives_a_restart(playing):
    await playing.run("gm annex", hexes="2.0..7.9")
    page = await playing.run("activity", playing.ruler, name="Fortify Hex")
    await playing.restart()
    seen = menu_of(page)
    while "More ▶" in menu_of(page):
        page = await playing.pick(page, "More ▶", by=playing.ruler)
        seen += menu_of(page)

    assert len([label for label in seen if label[0].isdigit()]) == len(set(seen)) - 2 == 59
    assert menu_of(await playing.pick(page, "Back to the start", by=playing.ruler)) == seen[:25]


async def test_an_optional_blank_is_offered_beside_the_roll_button(playing):
    ready = await playing.pick(
        await activities_of(playing, playing.ruler, "Commerce"), "Tap Treasury", by=playing.ruler
    )
    ready = await playing.pick(ready, "Funds for an event", by=playing.ruler)
    assert not (await playing.kingdom()).turn.attempts

    await playing.click(ready, "Roll", playing.ruler)

    assert (await playing.kingdom()).turn.attempts[0].choice == "event"


async def test_favored_land_is_a_button_on_the_list_of_region_activities(playing):
    heartland = (await playing.saved()).for_gm.rules.heartlands[(await playing.kingdom()).heartland]
    await playing.run("gm hex", hexes="4.4", terrain=heartland.terrains[0])
    listed = await playing.click(await activities_of(playing, playing.ruler, "Region"), "With Favored", playing.ruler)

    result = await playing.pick(listed, "Harvest Crops", by=playing.ruler)

    assert "Favored Land allows 1 more activity in 4.4" in text_of(result)


async def test_a_supernatural_solution_is_offered_before_the_roll(playing):
    playing.dice(d20=20)
    await playing.run("activity", playing.warden, name="Supernatural Solution")
    assert (await playing.kingdom()).turn.tokens == [Token("supernatural-solution")]

    ready = await playing.pick(await activities_of(playing, playing.ruler), "Provide Care", by=playing.ruler)
    assert [label.split(" · ")[0] for label in labels_of(ready)] == [
        "Roll",
        "Roll with Supernatural Solution",
        "Propose instead",
        "Other activities",
    ]
    playing.dice(d20=[2, 19])
    await playing.click(ready, "Supernatural Solution", playing.ruler)

    turn = (await playing.kingdom()).turn
    assert (turn.tokens, turn.attempts[-1].degree.label) == ([], "success")


async def test_a_fortune_that_the_kingdom_lacks_is_refused(playing):
    refusal = await playing.refusal("activity", playing.ruler, name="Provide Care", fortune="assurance")

    assert "has no Kingdom Assurance" in refusal


async def test_a_name_is_typed_in_a_form(playing):
    playing.dice(d20=19)
    asked = await playing.run("activity", playing.ruler, name="New Leadership", choice="General")
    form = await playing.click(asked, "Type a name", playing.ruler)
    await playing.ruler.submit_modal(form, {"name": "Bel | the; 100%"})

    assert (await playing.kingdom()).leaders["general"].name == "Bel | the; 100%"


async def test_autocomplete_offers_only_what_is_legal_now(playing):
    async def offered(option, typed="", **filled):
        return [choice["value"] for choice in await playing.suggest("activity", option, typed, playing.ruler, **filled)]

    assert await offered("name", "care") == ["provide-care"]
    assert await offered("choice", name="focused-attention") == ["warden"]
    assert len(await offered("skill", name="focused-attention")) == 16
    assert sorted(await offered("hex", "4.", name="claim-hex")) == ["4.3", "4.5"]
    assert await offered("hex", name="no such thing") == ["🚫 There is no activity called “no such thing”."]

    await playing.run("activity", playing.ruler, name="provide-care")
    assert await offered("name", "care") == []


async def ready_to_roll(table, start):
    """A fortune that could be declared stops the menus at their Roll button."""
    table.dice(d20=20)
    await table.run("activity", table.warden, name="Supernatural Solution")
    asked = await (table.board() if start == "board" else table.run("activity", table.ruler, name="Claim Hex"))
    return await table.pick(asked, "4.5", by=table.ruler)


@pytest.mark.parametrize("start", ["board", "command"])
async def test_a_menu_that_has_been_rolled_offers_only_other_activities(playing, start):
    ready = await ready_to_roll(playing, start)
    assert not (await playing.click(ready, "Roll", playing.ruler)).ephemeral

    assert [item.get("label") for item in components_of(ready)] == ["Other activities"]
    assert menu_of(await playing.click(ready, "Other activities", playing.ruler))
    assert "Done" in labels_of(await playing.board())


async def test_a_menu_keeps_its_roll_when_the_real_die_is_cancelled(playing):
    ready = await ready_to_roll(playing, "command")
    await playing.run("gm table dice", real=True)
    await playing.click(await playing.click(ready, "Roll", playing.ruler), "Cancel", playing.ruler)

    assert labels_of(ready)[0].startswith("Roll")


async def test_a_menu_whose_roll_is_refused_keeps_its_button(playing):
    ready = await ready_to_roll(playing, "command")
    await playing.run("gm table pause")

    assert is_refusal(await playing.click(ready, "Roll", playing.ruler))
    assert labels_of(ready)[0].startswith("Roll")


@pytest.mark.parametrize(("step", "builds"), [("Civic", True), ("All", True), ("Region", False)])
async def test_a_list_with_build_structure_says_where_its_chance_and_cost_are(playing, step, builds):
    await playing.run("gm set", stat="lumber", value=4)
    listed = await playing.click(await playing.board(), step, playing.ruler)
    assert ("Build Structure" in menu_of(listed)) == builds
    assert ("Build Structure shows them for each structure" in text_of(listed)) == builds


async def test_the_list_warns_that_a_pick_may_roll_at_once(playing):
    assert "Picking one rolls it at once" in text_of(await activities_of(playing, playing.ruler))


@pytest.mark.parametrize(
    ("step", "who"), [("Leadership", "You have"), ("Region", "The kingdom has"), ("Civic", "The kingdom has")]
)
async def test_a_step_whose_allowance_is_spent_says_so(playing, step, who):
    await playing.run("gm edit allowance", step="leadership", by=-2)
    await playing.run("gm edit allowance", step="region", by=-3)
    await playing.run("gm set", stat="lumber", value=1)
    await playing.run("settlement build", playing.ruler, settlement="Oakhold", structure="Houses")
    told = await playing.click(await playing.board(), step, playing.ruler)
    assert text_of(told) == f"{who} no {step} activities left. More come next turn."


async def test_a_step_that_is_empty_for_another_reason_gives_that_reason(playing):
    await playing.run("gm set", stat="rp", value=0)
    told = await playing.click(await playing.board(), "Civic", playing.ruler)
    assert "No structure is within the kingdom's means now." in text_of(told)


async def test_in_anarchy_an_empty_menu_and_an_empty_list_of_suggestions_say_so(playing):
    await playing.run("gm set", stat="unrest", value=20)
    reason = "The kingdom is in anarchy. Only Quell Unrest is allowed until Unrest is below 20."

    assert reason in text_of(await playing.click(await playing.board(), "Region", playing.ruler))
    (notice,) = await playing.suggest("claimhex", "hex", "", playing.ruler)
    assert notice["name"] == f"🚫 {reason}"
    assert await playing.refusal("claimhex", playing.ruler, hex=notice["value"]) == reason


async def test_a_menu_gives_an_activitys_summary_past_a_full_stop(playing):
    rules = b'activities.celebrate-holiday.summary = "Keep the feast of St. Ives."'
    await playing.click(await playing.run("gm rules", file=("rules.toml", rules)), "Apply")
    (menu,) = (item for item in components_of(await activities_of(playing, playing.ruler)) if "options" in item)

    assert "Keep the feast of St. Ives." in [option.get("description") for option in menu["options"]]
