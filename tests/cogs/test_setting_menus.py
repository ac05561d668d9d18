"""Finding a setting by its theme and picking its value, and the pace that a founding asks for."""

from rules.embeds.settings import is_all_listed, themed_settings, values_to_pick
from rules.house.settings import DEFAULT, preset_rules, read_value
from tests.support.discord_table import components_of, is_refusal, text_of


async def rules_of(table):
    return (await table.saved()).for_gm.rules


async def test_a_setting_is_found_by_its_theme_and_changed_by_picking_or_typing(table):
    await table.found()
    land = await table.pick(await table.run("gm rules"), "Land and influence")
    assert "Farmland yields Food, or lowers Consumption: Food" in text_of(land)
    assert "settings." not in text_of(land)

    farmland = await table.pick(land, "Farmland")
    assert "already" in text_of(await table.pick(farmland, "Food (now)"))
    preview = await table.pick(farmland, "Consumption")
    assert (await rules_of(table)).settings.farmland == "food"
    await table.click(preview, "Apply")
    land = await table.click(farmland, "Land and influence")
    assert "Consumption ✏️" in text_of(land)

    hex_xp = await table.pick(await table.pick(land, "Pace and XP"), "XP for a new hex")
    form = await table.click(hex_xp, "Type a value")
    await table.click(await table.gm.submit_modal(form, {"value": "0 = 40, 10 = 20"}), "Apply")
    assert (await rules_of(table)).settings.hex_xp == {0: 40, 10: 20}

    roles = await table.pick(await table.click(hex_xp, "Pace and XP"), "Each role")
    await table.click(await table.pick(await table.pick(roles, "Ruler · Its specialties"), "Arts", "Trade"), "Apply")
    assert (await rules_of(table)).role_skills["ruler"].specialties == ("arts", "trade")


async def test_every_theme_opens_and_a_long_one_turns_its_page(table):
    await table.found()
    page = await table.run("gm rules")
    for option in components_of(page)[0]["options"]:
        page = await table.pick(page, option["label"])
        assert not is_refusal(page)
    growth = await table.click(await table.pick(page, "Villages, towns"), "More")
    assert "Metropolis · Its Consumption: 6" in text_of(growth)


def test_every_value_in_a_menu_fits_discord_and_reads_as_a_value_of_its_setting():
    rules = preset_rules("vk")
    for setting in (setting for settings in themed_settings(rules).values() for setting in settings):
        keys = [option.key for option in values_to_pick(rules, setting)]
        assert (2 if is_all_listed(setting) else 1) <= len(keys) == len(set(keys)) <= 25
        assert all(len(key) <= 100 and read_value(setting, key) is not None for key in keys if key != DEFAULT)


async def test_the_rules_warn_of_a_kingdom_three_levels_behind_the_party(table):
    await table.found()
    await table.run("gm set", stat="party-level", value=3)
    assert "behind the party" not in text_of(await table.run("gm rules"))
    await table.run("gm set", stat="party-level", value=4)
    assert "3 levels behind the party" in text_of(await table.run("gm rules"))


async def test_a_founding_asks_for_the_pace_with_the_measured_turns_of_each(table):
    await table.run("gm hex", hexes="4.4", terrain="plains")
    founded = await table.click(
        await table.run("kingdom found", name="Greenmarch", hex="4.4", capital="Oakhold"), "Found"
    )
    question = founded.followups[-1]
    turns = (await rules_of(table)).advancement.measured_turns
    assert all(f"level 5 near turn {turns[pace][5]}" in text_of(question) for pace in ("published", "brisk", "party"))

    applied = await table.click(await table.pick(question, "Party"), "Apply")
    assert "/gm set party-level" in text_of(applied)
    assert (await rules_of(table)).settings.pace == "party"


async def test_a_quick_founding_asks_nothing_and_keeps_the_pace(table):
    await table.run("gm hex", hexes="4.4", terrain="plains")
    founded = await table.run("kingdom found", name="Greenmarch", hex="4.4", capital="Oakhold", quick=True)
    assert (founded.followups, (await rules_of(table)).settings.pace) == ([], "published")
