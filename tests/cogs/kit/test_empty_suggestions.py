"""An autocomplete that has nothing to suggest says why."""


async def notice(table, command, option, by=None, **filled):
    (only,) = await table.suggest(command, option, "", by, **filled)
    assert only["name"].startswith("🚫 ")
    return only["name"]


async def test_skills_leaders_and_the_gms_lists_say_why_they_are_empty(table):
    await table.found(players=True, start=False)
    assert "/turn start" in await notice(table, "claimhex", "skill", table.ruler)
    assert "/turn start" in await notice(table, "activity", "leader", table.ruler, name="quell-unrest")
    assert "activity first" in await notice(table, "activity", "skill", table.ruler)
    assert "no modifier" in await notice(table, "gm modifier", "lift")

    nothing_to_end = await notice(table, "gm event", "end")
    assert "No event is under way" in await table.refusal("gm event", end=nothing_to_end)
    assert await table.suggest("gm event", "end", "", table.ruler) == []


async def test_a_list_that_needs_a_kingdom_says_that_there_is_none(table):
    await table.run("gm hex", hexes="4.4", terrain="plains")
    assert "kingdom" in await notice(table, "gm set", "stat")
