"""The buttons and forms of the guided start. Each step plays what its command plays."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import discord
from msgspec.structs import replace

from bot import previews
from bot.client import Interaction
from bot.guide import guide_of
from bot.table import Table, TableSettings
from cogs.gm.exploration import open_batch
from cogs.gm.guide_card import show_guide
from cogs.gm.table_setup import place_table
from cogs.import_and_export import preview_import
from cogs.kingdom.public_founding import open_to_the_table
from cogs.kit.actions import act
from cogs.kit.auto_defer import hold_open
from cogs.kit.components import Item
from cogs.kit.forms import form_field, form_file, form_menu, form_values, open_form, text_box
from cogs.kit.routes import Once, route, ticket_for
from cogs.kit.viewer import caller_of, configure_as_gm, look_as_gm, worked_out
from rules.base.name_matching import MAX_NAME
from rules.base.refusal import NothingChanges
from rules.base.terms import Terrain
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.embeds.guide import PRESET_MEANINGS
from rules.embeds.pace import pace_meanings
from rules.files.house_rules_change import ChangeRules
from rules.founding.draft import BeginDraft, has_capital_site, suggested_capital
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.first_land import blank_patch, first_exploration

MapKind = Literal["picture", "file", "patch"]
_UPLOADS = {"picture": "A PNG, JPEG or WebP", "file": "A CSV or xlsx map, or an export from this bot or Foundry"}
_PATCH_TERRAINS = (Terrain.PLAINS, Terrain.FOREST, Terrain.HILLS)


@route("guide")
async def open_guide(interaction: Interaction) -> None:
    await look_as_gm(interaction)
    await show_guide(interaction, await place_table(interaction))


@route("guide-map", Once.CONTROL)
async def ask_for_map(interaction: Interaction, kind: MapKind) -> None:
    table = (await look_as_gm(interaction)).table
    if kind == "patch":
        terrains = dict.fromkeys(_PATCH_TERRAINS, "")
        first = form_field("Its terrain", _menu("terrain", terrains, Terrain.PLAINS))
    else:
        first = form_field(f"Your map's {kind}", discord.ui.FileUpload(custom_id="file"), _UPLOADS[kind])
    channels: Item = discord.ui.ChannelSelect(
        custom_id="channel", channel_types=[discord.ChannelType.text], min_values=0, required=False
    )
    fields = [first, form_field("Another channel for the kingdom", channels, "Left empty, it stays where it is")]
    await open_form(interaction, "The channel and the map", fields, "guide-mapped", ticket_for(table), kind)


@route("guide-mapped", Once.CONTROL)
async def take_map(interaction: Interaction, kind: MapKind) -> None:
    realm, form = (await look_as_gm(interaction)).realm, form_values(interaction)
    patch = blank_patch(realm, form.get("terrain") or Terrain.PLAINS) if kind == "patch" else None
    if channel := form.get("channel"):
        await place_table(interaction, channel_id=int(channel))
        interaction.extras["half_done"] = "Only the channel was changed."
    if patch:
        await show_guide(interaction, (await interaction.client.games.play(caller_of(interaction), patch)).table)
    else:
        await preview_import(interaction, form_file(interaction, "file"))


@route("guide-rules", Once.CONTROL)
async def ask_for_rules(interaction: Interaction) -> None:
    viewer = await look_as_gm(interaction)
    realm, pace = viewer.realm, viewer.realm.rules.settings.pace
    chosen_pace = pace if guide_of(viewer.table).rules_chosen else ""
    fields = [
        form_field("The rules", _menu("preset", PRESET_MEANINGS, realm.rules.preset)),
        form_field(
            "The pace",
            _menu("pace", pace_meanings(realm.rules), chosen_pace),
            "Left empty: published, or brisk with vk's rules",
        ),
    ]
    if not has_capital_site(realm):
        hint = f"Its number on the map, such as {realm.grid.example}"
        fields.append(form_field("The capital's hex", text_box("hex", MAX_NAME), hint))
    await open_form(interaction, "The rules and the pace", fields, "guide-ruled", ticket_for(viewer.table))


@route("guide-ruled", Once.CONTROL)
async def take_rules(interaction: Interaction) -> None:
    viewer, form = await look_as_gm(interaction), form_values(interaction)
    exploring = first_exploration(viewer.realm, form["hex"]) if form.get("hex") else None
    await hold_open(interaction, in_place=True)
    await _change_rules(interaction, viewer.realm, form.get("preset", ""), form.get("pace", ""))
    interaction.extras["half_done"] = "The rules and the pace were saved."
    del interaction.extras["press"]  # the change of rules has used it up, and the rest belongs to the same press

    def with_rules_chosen(table: Table) -> TableSettings:
        return replace(table.settings, guide=replace(guide_of(table), rules_chosen=True))

    table = await configure_as_gm(interaction, with_rules_chosen, viewer.table.id)
    if exploring:
        await open_batch(interaction, exploring, table.id)
    else:
        await show_guide(interaction, table)


async def _change_rules(interaction: Interaction, realm: Realm, preset: str, pace: str) -> None:
    """The form was the GM's preview, so it is applied at once."""
    games, caller = interaction.client.games, caller_of(interaction)
    change = ChangeRules(preset or realm.rules.preset, None, "pace" if pace else "", pace)
    with suppress(NothingChanges):
        await previews.apply(games, caller, (await previews.prepare(games, caller, change)).number)


@route("guide-found", Once.CONTROL)
async def ask_for_names(interaction: Interaction, public: bool) -> None:
    viewer = await look_as_gm(interaction)
    draft = viewer.realm.campaign.draft
    name, capital = (draft.name, draft.capital) if draft else ("", "")
    site = draft.hex if draft else await worked_out(interaction, viewer, partial(suggested_capital, viewer.realm))
    fields = [
        form_field("The kingdom's name", text_box("name", MAX_NAME, name)),
        form_field("Its capital's name", text_box("capital", MAX_NAME, capital)),
        form_field("The capital's hex", text_box("hex", MAX_NAME, site)),
    ]
    await open_form(interaction, "The founding", fields, "guide-founded", ticket_for(viewer.table), int(public))


@route("guide-founded", Once.CONTROL)
async def found(interaction: Interaction, public: bool) -> None:
    table, form = (await look_as_gm(interaction)).table, form_values(interaction)
    names = form["name"], form["hex"], form["capital"]
    if public:
        await open_to_the_table(interaction, BeginDraft(*names))
    else:
        await act(interaction, FoundQuickly(*names), private=table.settings.channel_id != interaction.channel_id)


def _menu(key: str, meanings: Mapping[Any, str], chosen: str) -> Item:
    return form_menu(key, (Option(name, name, meaning) for name, meaning in meanings.items()), chosen)
