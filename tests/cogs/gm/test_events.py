import json

from tests.support.discord_table import is_refusal, labels_of, text_of


async def running(table):
    return [event.event for event in (await table.kingdom()).events.running]


async def test_a_quiet_turn_closes_in_one_interaction(table):
    await table.found()
    result = await table.run("turn end")
    assert not result.ephemeral
    assert "No random event" in text_of(result)
    assert "Turn 1 in brief" in text_of(result)


async def test_a_player_resolves_the_turns_event_with_a_button_that_works_once_and_survives_a_restart(table):
    await table.found(players=True)
    table.dice(d20=16, d100=23)
    drawn = await table.click(await table.run("turn end"), "End anyway")
    assert labels_of(drawn)[0] == "Resolve"
    await table.restart()

    assert is_refusal(await table.click(drawn, "Resolve", table.stranger))
    second = await table.slow_click(drawn, "Resolve", table.warden)
    resolved = text_of(await table.click(drawn, "Resolve", table.ruler))
    assert "Discovery · Success" in resolved
    assert "Turn 1 in brief" in resolved
    assert "already been made" in text_of(await second())


async def test_the_gm_draws_an_event_swaps_it_and_ends_its_replacement(table):
    await table.found()
    xp = (await table.kingdom()).xp
    table.dice(d100=23)
    assert (await table.run("gm event")).ephemeral
    discovery = table.public_messages()[-1]
    assert "The draw is Discovery: d100 = 23" in text_of(discovery)

    await table.run("gm event", name="vandls", swap="discovery")
    assert await running(table) == ["vandals"]
    assert is_refusal(await table.click(discovery, "Resolve"))

    table.dice(d20=5)
    await table.click(table.public_messages()[-1], "Resolve")
    assert "rolled for Vandals in Oakhold already" in await table.refusal("gm event", swap="vandals")
    await table.run("gm event", end="vandals")
    assert "Vandals in Oakhold end:" in text_of(table.public_messages()[-1])
    assert (await running(table), (await table.kingdom()).xp) == ([], xp + 30)


async def test_the_gm_invents_an_event_between_turns_and_is_asked_what_comes_of_it(table):
    await table.found(start=False)
    xp = (await table.kingdom()).xp
    await table.run("gm event", name="@everyone **Comet**", skill="magic", text="It glows.", modifier=3, xp=80)
    told = table.public_messages()[-1]
    assert "Magic vs DC 17" in text_of(told)
    assert "@everyone" not in told.embeds[0].title

    assert "Waiting for the GM" in labels_of(await table.click(told, "Resolve"))
    assert "say what comes of it" in text_of(await table.run("gm inbox"))
    assert (await table.kingdom()).xp == xp + 80


async def test_a_hidden_place_and_a_plan_reach_only_the_gm(table):
    await table.found(players=True)
    await table.run("gm annex", hexes="4.5")
    assert "Sacrifices in 4.5" in text_of(await table.run("gm event", name="sacrifices", place="4.5"))
    told = table.public_messages()[-1]
    await table.run("gm event", plan="plague")

    assert table.public_messages()[-1].id == told.id
    assert "4.5" not in text_of(told)
    assert not told.attachments
    events = json.dumps((await table.export(table.ruler))["kingdom"]["kingdom"]["events"])
    assert "4.5" not in events
    assert "plague" not in events
    assert await table.suggest("gm event", "end", "", table.ruler) == []
    assert "GM" in await table.refusal("gm table events", table.ruler)

    listing = await table.run("gm table events")
    assert listing.ephemeral
    assert "Sacrifices in 4.5" in text_of(listing)
    assert "Planned: Plague" in text_of(listing)


async def test_autocomplete_offers_events_places_and_subjects(table):
    async def values(option, typed="", **filled):
        return [choice["value"] for choice in await table.suggest("gm event", option, typed, **filled)]

    await table.found()
    assert await values("name", "food") == ["food-shortage", "food-surplus"]
    assert await values("place", name="plague") == ["4.4"]
    assert await values("about", name="monster-activity", place="4.4") == ["walks", "swims", "flies"]
    assert await values("about", name="squatters", place="4.5") == []
    assert await values("place") == ["🚫 Name the event first."]


async def test_a_request_that_cannot_be_met_is_refused_with_its_reason(table):
    await table.found()
    await table.run("gm event", name="bandit activity")
    for options, reason in [
        ({"name": "dragon"}, "no event called"),
        ({"name": "crop failure"}, "needs a Farmland"),
        ({"name": "pilgrimage"}, "a Shrine, a Temple or a Cathedral"),
        ({"name": "bandit activity"}, "already under way"),
        ({"name": "plague", "place": "4.5"}, "can't happen in 4.5"),
        ({"name": "discovery", "place": "4.4"}, "has no place"),
        ({"name": "discovery", "about": "cheese"}, "Leave that out"),
        ({"place": "4.4"}, "Give its name"),
        ({"end": "plague"}, "no ongoing event called"),
        ({"end": "e1", "name": "plague"}, "by itself"),
        ({"name": "Comet", "xp": 50}, "a name and a skill"),
        ({"skill": "magic"}, "name is empty"),
        ({"name": "Comet", "skill": "magic", "modifier": 21}, "−20 to +20"),
        ({"name": "Comet", "skill": "magic", "xp": -1}, "0 to 1000"),
        ({"name": "Comet", "skill": "magic", "text": "x" * 1001}, "1000 or fewer"),
    ]:
        assert reason in await table.refusal("gm event", **options)
    assert "GM" in await table.refusal("gm event", table.stranger)
