"""Read-only cards. One that runs to several pages is drawn afresh at each turn of the page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.client import Interaction
from cogs.kit.components import Item, Row, button, page_buttons
from cogs.kit.replies import Drawing, Message, reply, turn_page
from cogs.kit.routes import Index, route
from cogs.kit.viewer import look, look_as_gm, worked_out
from rules.core.realm import Realm
from rules.embeds.pages import Pages


class Card(NamedTuple):
    draw: Callable[[Realm, str], Pages]  # given the card's argument, such as a hex
    gm: bool = False  # it has the secrets, so it is shown only to a GM, and ephemerally
    links: Sequence[tuple[str, str]] = ()  # buttons to other cards, each as a label and a card's name
    slow: bool = False  # drawn by a worker even for a small kingdom
    menu: Callable[[Realm], Row] = lambda realm: ()  # a row that is on every page


CARDS: dict[str, Card] = {}  # by name. Each command's module adds its own


def card_button(label: str, name: str, argument: str = "") -> Item:
    """Opens a card for whoever presses it. The argument must be a short key, never a member's text."""
    return button(label, "card", name, argument, 0)


async def show_card(
    interaction: Interaction,
    name: str,
    argument: str = "",
    *,
    picture: Drawing | None = None,
    attached: Sequence[tuple[str, bytes]] = (),
    rows: Sequence[Row] = (),
    ephemeral: bool = False,
) -> None:
    message = await _page(interaction, name, argument, 0)
    message.picture, message.attached, message.rows = picture, attached, [*rows, *message.rows]
    await reply(interaction, message, ephemeral=ephemeral or CARDS[name].gm)


@route("card")
async def turn_card(interaction: Interaction, name: str, argument: str, page: Index) -> None:
    await turn_page(interaction, await _page(interaction, name, argument, page))


async def _page(interaction: Interaction, name: str, argument: str, page: int) -> Message:
    draw, gm, links, slow, menu = CARDS[name]
    viewer = await (look_as_gm if gm else look)(interaction)
    drawing = partial(draw, viewer.realm, argument)
    if slow:
        pages = await interaction.client.workers.heavy(viewer.table.guild_id, drawing)
    else:
        pages = await worked_out(interaction, viewer, drawing)
    page = min(page, len(pages) - 1)
    others = [card_button(label, other) for label, other in links if other != name]
    return Message(pages[page], [menu(viewer.realm), page_buttons(page, len(pages), "card", name, argument), others])
