from functools import partial

from discord import app_commands

from bot.client import Interaction
from cogs.gm.guide_card import guide_row
from cogs.kit.autocomplete import autocomplete, suggesting
from cogs.kit.cards import CARDS, Card, card_button, show_card
from cogs.kit.components import ROW_SIZE
from cogs.kit.replies import Message, reply
from cogs.kit.viewer import Viewer, look, worked_out
from rules.core.decisions import Option
from rules.embeds.help import help_embed
from rules.embeds.topics import find_topics, topic_pages, topics

CARDS["rules"] = Card(topic_pages)
CARDS["secret-rules"] = Card(topic_pages, gm=True)


def _looked_up(viewer: Viewer, topic: str) -> tuple[list[Option], str]:
    """The topics of that name, and the card that shows them."""
    found = find_topics(viewer.all_known, topic)
    public = [one for one in found if one in topics(viewer.realm)] if viewer.actor.gm else found
    return (public, "rules") if public else (found, "secret-rules")


@app_commands.command(name="rules")
@app_commands.describe(topic="An activity, structure, terrain feature, event, feat or term")
@autocomplete(topic=suggesting(lambda viewer, _: topics(viewer.all_known)))
async def look_up_rule(interaction: Interaction, topic: str = "rule:turn") -> None:
    """Look up a rule, as this table plays it."""
    viewer = await look(interaction)
    (first, *namesakes), name = await worked_out(interaction, viewer, partial(_looked_up, viewer, topic))
    others = [card_button(f"The {other.hint} of this name", name, other.key) for other in namesakes[:ROW_SIZE]]
    await show_card(interaction, name, first.key, rows=[others])


@app_commands.command(name="help")
async def show_help(interaction: Interaction) -> None:
    """What you can do next."""
    viewer = await look(interaction)
    rows = [guide_row(viewer.table, viewer.actor)]
    await reply(interaction, Message(help_embed(viewer.all_known, viewer.actor), rows), ephemeral=True)
