import tomllib

from tests.support.discord_table import text_of
from tests.support.house_rules import HARBOR, OWN_CONTENT


async def rules_of(table):
    return (await table.saved()).for_gm.rules


async def test_a_preset_is_previewed_applied_after_a_restart_and_undone(table):
    await table.found()
    shown = await table.run("gm rules", preset="published")
    assert shown.response.ephemeral
    assert "Farmland yields Food, or lowers Consumption: Food → Consumption" in text_of(shown)
    assert (await rules_of(table)).preset == "house"

    await table.restart()
    await table.click(shown, "Apply")
    assert "Lowers Consumption" in text_of(await table.run("rules", table.ruler, topic="farmland"))
    assert any("Preset house → published" in text_of(message) for message in table.public_messages())

    await table.run("gm undo")
    assert "Yields 1 Food" in text_of(await table.run("rules", table.ruler, topic="farmland"))


async def test_a_setting_and_its_value_are_suggested_and_changed(table):
    setting = (await table.suggest("gm rules", "setting", "size_mod"))[0]["value"]
    values = await table.suggest("gm rules", "value", setting=setting)
    assert [value["name"] for value in values[:3]] == ["penalty · now and house", "dc · published and vk", "both"]

    await table.click(await table.run("gm rules", setting=setting, value="both"), "Apply")
    assert (await rules_of(table)).settings.size_modifier == "both"


async def test_a_file_is_applied_shown_attached_and_offered_in_play(table):
    await table.click(await table.run("gm rules", preset="vk", file=("rules.toml", HARBOR.encode())), "Apply")
    await table.found()

    shown = await table.run("gm rules")
    attached = tomllib.loads((await shown.response.attachments[0].read()).decode())

    assert shown.response.ephemeral
    assert "Preset: vk" in text_of(shown)
    assert "New structure: Harbor" in text_of(shown)
    assert attached == {"preset": "vk", **tomllib.loads(HARBOR)}
    suggested = [topic["value"] for topic in await table.suggest("rules", "topic", "harb")]
    assert suggested == ["structure:waterfront", "structure:harbor"]  # the first is also called Harbour
    assert (await table.run("rules", topic="harbor")).response.embeds[0].title == "Harbor"


async def test_a_gms_own_activity_and_structure_are_played_and_drawn(table):
    await table.found(players=True)
    await table.click(await table.run("gm rules", file=("rules.toml", (OWN_CONTENT + HARBOR).encode())), "Apply")
    table.dice(d20=18)

    assert "Luxuries 0 → 1" in text_of(await table.run("activity", table.ruler, name="Hold a Fair"))
    await table.run("gm place", settlement="Oakhold", structure="Harbor", force=True)
    shown = await table.run("settlement show")
    assert "Harbor (" in text_of(shown)
    assert shown.response.attachments
    assert "Harbor is in Oakhold" in await table.refusal("gm rules", file=("rules.toml", OWN_CONTENT.encode()))


async def test_a_file_with_a_mistake_changes_nothing(table):
    refusal = await table.refusal("gm rules", file=("rules.toml", HARBOR.replace("skills", "skils").encode()))
    assert "structures.harbor.skils: there is no such key. Did you mean skills?" in refusal


async def test_only_the_gm_sees_or_changes_them(table):
    for options in ({}, {"preset": "vk"}, {"file": ("rules.toml", HARBOR.encode())}):
        assert "GM" in await table.refusal("gm rules", table.stranger, **options)
    assert await table.suggest("gm rules", "setting", "", table.stranger) == []


async def test_the_table_hears_of_a_new_preset_in_a_line_and_the_gm_sees_every_difference(table):
    await table.found()
    preview = await table.run("gm rules", preset="published")
    assert "The capital grows this many levels early: 3 → 0" in text_of(preview)
    await table.click(preview, "Apply")
    told = text_of(table.public_messages()[-1])
    assert "rules change: `/rules` has each topic" in told
    assert "levels early" not in told
