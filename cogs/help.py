from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from cogs.kit.cards import card, card_button, show_card
from cogs.kit.looking import Sight, look, worked_out
from cogs.kit.replying import Message, reply
from cogs.kit.suggesting import suggesting
from rules.decisions import Option
from rules.embeds.help import help_embed
from rules.embeds.topics import find_topics, topic_pages, topics
from rules.realm import Realm

card("rules")(topic_pages)
card("secret-rules", gm=True)(topic_pages)


def _known_to_the_asker(sight: Sight) -> Realm:
    return sight.table.for_gm if sight.actor.gm else sight.realm


def _looked_up(sight: Sight, topic: str) -> tuple[list[Option], str]:
    """The topics of that name, and the card that shows them."""
    found = find_topics(_known_to_the_asker(sight), topic)
    public = [one for one in found if one in topics(sight.realm)] if sight.actor.gm else found
    return (public, "rules") if public else (found, "secret-rules")


class Help(commands.Cog):
    @app_commands.command()
    @app_commands.describe(topic="An activity, structure, terrain feature, event, feat or term")
    @app_commands.autocomplete(topic=suggesting(lambda sight, _: topics(_known_to_the_asker(sight))))
    async def rules(self, interaction: Interaction, topic: str = "rule:turn") -> None:
        """Look up a rule, as this table plays it."""
        sight = await look(interaction)
        (first, *namesakes), name = await worked_out(interaction, sight, partial(_looked_up, sight, topic))
        others = [card_button(f"The {other.hint} of this name", name, other.key) for other in namesakes[:5]]
        await show_card(interaction, name, first.key, rows=[others])

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """What you can do next."""
        sight = await look(interaction)
        await reply(interaction, Message(help_embed(_known_to_the_asker(sight), sight.actor)), ephemeral=True)


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Help())
