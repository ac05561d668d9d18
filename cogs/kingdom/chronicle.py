from functools import partial

from bot.client import Interaction
from bot.map_arts import map_job
from cogs.kingdom import kingdom
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.components import button
from cogs.kit.replies import Message, reply
from cogs.kit.routes import route
from cogs.kit.viewer import look
from rules.core.realm import Realm
from rules.embeds.chronicle import CHART_FILE, GROWTH_FILE, chronicle_markdown, chronicle_pages
from rules.pictures.chart import draw_chart
from rules.pictures.growth_animation import draw_growth
from rules.pictures.map_art import MapArt

CARDS["chronicle"] = Card(chronicle_pages)


@kingdom.command()
async def chronicle(interaction: Interaction) -> None:
    """The kingdom's history: a chart, an animated map and a file for a wiki."""
    viewer = await look(interaction)
    buttons = [button("Animated map", "growth", viewer.table.id), button("Markdown file", "wiki", viewer.table.id)]
    await show_card(interaction, "chronicle", picture=partial(draw_chart, viewer.realm), rows=[buttons])


@route("growth")
async def send_growth(interaction: Interaction, table_id: int) -> None:
    viewer = await look(interaction, table_id)
    job = map_job(viewer.table, partial(draw_growth, viewer.realm))
    animation = await interaction.client.map_arts.run(viewer.table.guild_id, job)
    await reply(interaction, Message(attached=[(GROWTH_FILE, animation)]))


@route("wiki")
async def send_wiki_page(interaction: Interaction, table_id: int) -> None:
    viewer = await look(interaction, table_id)
    job = map_job(viewer.table, partial(_wiki_files, viewer.realm))
    files = await interaction.client.map_arts.run(viewer.table.guild_id, job)
    note = "Save all three files in one folder, so that `chronicle.md` shows the two pictures."
    await reply(interaction, Message(content=note, attached=files), ephemeral=True)


def _wiki_files(realm: Realm, art: MapArt | None) -> list[tuple[str, bytes]]:
    page = chronicle_markdown(realm).encode()
    return [("chronicle.md", page), (CHART_FILE, draw_chart(realm)), (GROWTH_FILE, draw_growth(realm, art))]
