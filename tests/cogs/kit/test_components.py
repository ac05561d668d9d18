"""Components are plain payloads in a stand-in for a view. Discord and discord.py must take them for the real thing."""

import discord
import pytest
from discord import ButtonStyle, SelectOption, ui

from cogs.kit.components import Layout, button, member_select, select
from cogs.kit.routes import ROUTES, Route
from rules.core.decisions import Option
from tests.support.discord_table import labels_of

OPTIONS = [Option("a", "Ash"), Option("b", "Birch", "By the river")]


def library_options(chosen=""):
    return [
        SelectOption(label="Ash", value="a", default="a" in chosen),
        SelectOption(label="Birch", value="b", description="By the river", default="b" in chosen),
    ]


def library_rows(*rows):
    view = ui.View()
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            view.add_item(item)
    laid_out = view.to_components()
    for item in (item for row in laid_out for item in row["components"]):
        assert item.pop("disabled") is False  # Discord's default
        item.pop("required", None)  # read only in a form
    return laid_out


async def test_each_kind_of_component_is_sent_as_discord_py_would_send_it():
    ours = Layout(
        [
            [button("Map", "map"), button("Roll", "roll", 7, "x", primary=True), button("End", "end", danger=True)],
            [],
            [select("One", OPTIONS, "one", chosen=["b"])],
            [select("Two", OPTIONS, "two", picks=2)],
            [select("Any", OPTIONS, "any", picks=None)],
            [member_select("Who?", "cast", "ruler")],
        ]
    )

    assert ours.to_components() == library_rows(
        [
            ui.Button(label="Map", custom_id="map"),
            ui.Button(label="Roll", custom_id="roll|7|x", style=ButtonStyle.primary),
            ui.Button(label="End", custom_id="end", style=ButtonStyle.danger),
        ],
        [ui.Select(placeholder="One", custom_id="one", options=library_options("b"))],
        [ui.Select(placeholder="Two", custom_id="two", options=library_options(), min_values=2, max_values=2)],
        [ui.Select(placeholder="Any", custom_id="any", options=library_options(), min_values=0, max_values=2)],
        [ui.UserSelect(placeholder="Who?", custom_id="cast|ruler")],
    )


@pytest.mark.parametrize("ephemeral", [False, True])
async def test_discord_py_sends_a_layout_by_every_way_and_keeps_none(table, monkeypatch, ephemeral):
    kept, shown = [], []
    monkeypatch.setattr(table.bot._connection, "store_view", lambda *arguments: kept.append(arguments))

    def layout(label):
        return Layout([[button(label, "probe")]])

    async def probe(interaction):
        if interaction.message.content == "Turn the page":
            await interaction.response.edit_message(view=layout("page"))
        else:
            await interaction.response.send_message("A reply", view=layout("reply"), ephemeral=ephemeral)
        shown.append(await interaction.original_response())
        shown.append(await interaction.edit_original_response(view=layout("edited")))
        shown.append(await interaction.followup.send("More", view=layout("more"), ephemeral=ephemeral, wait=True))
        shown.append(await shown[-1].edit(view=layout("more edited")))

    monkeypatch.setitem(ROUTES, "probe", Route(probe, None, ()))
    channel = table.bot.get_partial_messageable(table.channel.id)
    for content, first in (("Reply", "reply"), ("Turn the page", "page")):
        shown[:] = [posted := await channel.send(content, view=layout("posted"))]
        shown.append(await channel.get_partial_message(posted.id).edit(view=layout("board")))
        await table.click(table.public_messages()[-1], "board")

        assert [labels_of(message) for message in shown] == [
            [label] for label in ("posted", "board", first, "edited", "more", "more edited")
        ]
        assert all(isinstance(message, discord.Message) and not message.flags.components_v2 for message in shown)
    assert kept == []
