from collections.abc import Iterator
from functools import partial

import discord
from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import gm
from cogs.gm.previews import preview_change, preview_file
from cogs.gm.setting_menus import theme_menu
from cogs.kit.autocomplete import Filled, autocomplete, suggesting
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.viewer import Viewer, look_as_gm
from rules.base.limits import MAX_RULES_FILE_BYTES
from rules.book import Preset
from rules.core.decisions import Option
from rules.embeds.house_rules import house_rule_pages
from rules.files.house_rules_change import ChangeRules, read_rules_file, rules_file
from rules.house.settings import find_setting, settings_of, value_options

CARDS["house-rules"] = Card(house_rule_pages, gm=True, menu=lambda realm: theme_menu(realm.rules))


def _settings(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (Option(key, setting.known_as, setting.about) for key, setting in settings_of(viewer.realm.rules).items())


def _values(viewer: Viewer, filled: Filled) -> list[Option]:
    return value_options(viewer.realm.rules, find_setting(viewer.realm.rules, filled.get("setting", "")))


@gm.command(name="rules")
@app_commands.describe(preset="To build on", file="Your own, as TOML", setting="One to change", value="Its new value")
@autocomplete(setting=suggesting(_settings, gm=True), value=suggesting(_values, gm=True))
async def house_rules(
    interaction: Interaction,
    preset: Preset | None = None,
    file: discord.Attachment | None = None,
    setting: str = "",
    value: str = "",
) -> None:
    """See or change the house rules."""
    if file:

        def read(data: bytes) -> ChangeRules:
            return ChangeRules(preset or "", read_rules_file(data), setting, value)

        await preview_file(interaction, file, read, MAX_RULES_FILE_BYTES)
    elif preset or setting or value:
        await preview_change(interaction, ChangeRules(preset or "", None, setting, value))
    else:
        viewer = await look_as_gm(interaction)
        toml = await interaction.client.games.work_on(viewer.table, partial(rules_file, viewer.realm))
        await show_card(interaction, "house-rules", attached=[("house-rules.toml", toml)])
