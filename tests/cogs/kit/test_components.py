"""Routes answer every control, so discord.py must send a view and keep nothing of it."""

import discord
import pytest

from cogs.kit.components import button, view_of
from cogs.kit.routes import ROUTES, Route
from tests.support.discord_table import labels_of


async def test_rows_stay_apart_and_an_empty_one_is_left_out():
    view = view_of([[button("Map", "map"), button("Roll", "roll", 7, "x")], [], [button("End", "end")]])

    rows = [[item["custom_id"] for item in row["components"]] for row in view.to_components()]

    assert rows == [["map", "roll|7|x"], ["end"]]


@pytest.mark.parametrize("ephemeral", [False, True])
async def test_discord_py_sends_a_layout_by_every_way_and_keeps_none(table, monkeypatch, ephemeral):
    kept, shown = [], []
    monkeypatch.setattr(table.bot._connection, "store_view", lambda *arguments: kept.append(arguments))

    def layout(label):
        return view_of([[button(label, "probe")]])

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
