from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from cogs.kit.cards import card, card_button, show_card
from cogs.kit.looking import look
from cogs.kit.replying import Message, reply
from cogs.kit.suggesting import suggesting
from rules.embeds.help import help_embed
from rules.embeds.topics import find_topics, topic_pages, topics

card("rules")(topic_pages)


class Help(commands.Cog):
    @app_commands.command()
    @app_commands.describe(topic="An activity, structure, terrain feature, event, feat or term")
    @app_commands.autocomplete(topic=suggesting(lambda sight, _: topics(sight.realm)))
    async def rules(self, interaction: Interaction, topic: str = "rule:turn") -> None:
        """Look up a rule, as this table plays it."""
        first, *namesakes = find_topics((await look(interaction)).realm, topic)
        others = [card_button(f"The {other.hint} of this name", "rules", other.key) for other in namesakes[:5]]
        await show_card(interaction, "rules", first.key, rows=[others])

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """What you can do next."""
        sight = await look(interaction)
        realm = sight.table.for_gm if sight.actor.gm else sight.realm
        await reply(interaction, Message(help_embed(realm, sight.actor)), ephemeral=True)


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Help())
