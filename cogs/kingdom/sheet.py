from bot.client import Interaction
from cogs.kingdom import kingdom
from cogs.kit.cards import CARDS, Card, show_card
from rules.embeds.sheet import effect_pages, figure_pages, sheet_pages, skill_pages

_LINKS = [(name.capitalize(), name) for name in ("sheet", "figures", "skills", "effects", "leaders")]

CARDS["sheet"] = Card(sheet_pages, links=_LINKS)
CARDS["figures"] = Card(figure_pages, links=_LINKS)
CARDS["skills"] = Card(skill_pages, links=_LINKS)
CARDS["effects"] = Card(effect_pages, links=_LINKS)


@kingdom.command()
async def show(interaction: Interaction) -> None:
    """The kingdom's sheet, with the source of every figure."""
    await show_card(interaction, "sheet")
