from bot.client import Interaction
from cogs.kingdom import kingdom
from cogs.kit.cards import card, show_card
from rules.embeds.sheet import effect_pages, figure_pages, sheet_pages, skill_pages

_LINKS = [(name.capitalize(), name) for name in ("sheet", "figures", "skills", "effects", "leaders")]

card("sheet", links=_LINKS)(sheet_pages)
card("figures", links=_LINKS)(figure_pages)
card("skills", links=_LINKS)(skill_pages)
card("effects", links=_LINKS)(effect_pages)


@kingdom.command()
async def show(interaction: Interaction) -> None:
    """The kingdom's sheet, with the source of every figure."""
    await show_card(interaction, "sheet")
