from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from discord import app_commands

from bot.client import Interaction
from cogs.activity_menus import give_order
from cogs.kit.actions import act
from cogs.kit.autocomplete import (
    Filled,
    Suggestions,
    autocomplete,
    blank_values,
    legal,
    legal_skills,
    order_from,
    suggesting,
    why_none_fit,
)
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.replies import Message, reply
from cogs.kit.routes import route
from cogs.kit.viewer import Viewer, look
from rules.book.activities import BUILD
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.settlement_lookup import find_settlement, known_settlements, settlement_option
from rules.embeds.settlement import grid_embed, settlement_pages
from rules.model.orders import Blank, Order
from rules.model.settlements import Settlement
from rules.orders.perform import Perform
from rules.pictures.urban_grid import draw_grid
from rules.settlements.civic_activities import able_settlements
from rules.settlements.site_choice import open_lots

DEMOLISH, ESTABLISH, PLEDGE = "demolish", "establish-settlement", "pledge-of-fealty"
BEST_SKILL = "Left out, the kingdom's best"

group = app_commands.Group(name="settlement", description="Found, build and see settlements")
CARDS["settlement"] = Card(settlement_pages)


def _known(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (settlement_option(viewer.realm, place) for place in known_settlements(viewer.realm))


def _able_to_build(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (settlement_option(viewer.realm, place) for place in able_settlements(viewer.realm))


def _able_to(activity: str) -> Suggestions:
    return replace(suggesting(_able_to_build), why_empty=why_none_fit("settlement", partial(order_from, activity)))


def _build_values(blank: Blank) -> Suggestions:
    return blank_values(blank, lambda filled: order_from(BUILD, filled))


@group.command()
@app_commands.describe(settlement="Its name or its hex; left out, the capital")
@autocomplete(settlement=suggesting(_known))
async def show(interaction: Interaction, settlement: str = "") -> None:
    """A settlement's grid, its figures, and what it needs to grow."""
    realm = (await look(interaction)).realm
    place = find_settlement(realm, settlement or next((known.hex for known in known_settlements(realm)), ""))
    await show_card(interaction, "settlement", place.hex, picture=_grid_picture(realm, place))


@route("grid")
async def press_grid(interaction: Interaction, hex_id: str) -> None:
    realm = (await look(interaction)).realm
    place = find_settlement(realm, hex_id)
    await reply(interaction, Message(grid_embed(realm, place), picture=_grid_picture(realm, place)), ephemeral=True)


def _grid_picture(realm: Realm, place: Settlement) -> Callable[[], bytes]:
    return lambda: draw_grid(realm, place, () if place.freehold else open_lots(realm, place))


@group.command()
@app_commands.describe(hex="A claimed hex that has been cleared", name="The new village's name", skill=BEST_SKILL)
@autocomplete(hex=legal(ESTABLISH, "hex"), skill=legal_skills(ESTABLISH))
async def found(interaction: Interaction, hex: str, name: str, skill: str = "") -> None:
    """Establish a new village."""
    await act(interaction, Perform(Order(ESTABLISH, skill, hex=hex, name=name)))


@group.command()
@app_commands.describe(
    settlement="Where to build",
    structure="What to build, upgrade to or repair",
    lot="A lot such as E1, or a border such as north; left out, a sensible one",
    skill=BEST_SKILL,
    material="For a structure that takes either; left out, the one that the kingdom has more of",
    trade="The trade of a Guildhall or a Trade Shop",
)
@autocomplete(
    settlement=_able_to(BUILD),
    structure=_build_values("choice"),
    lot=_build_values("lot"),
    skill=legal_skills(BUILD),
)
async def build(
    interaction: Interaction,
    settlement: str,
    structure: str,
    lot: str = "",
    skill: str = "",
    material: Literal["lumber", "stone"] | None = None,
    trade: str = "",
) -> None:
    """Build, upgrade or repair a structure."""
    order = Order(BUILD, skill, settlement=settlement, choice=structure, lot=lot, name=trade, detail=material or "")
    await act(interaction, Perform(order))


@group.command()
@app_commands.describe(settlement="Where to demolish", lot="A lot such as E1, or the structure's name")
@autocomplete(settlement=_able_to(DEMOLISH), lot=legal(DEMOLISH, "lot"))
async def demolish(interaction: Interaction, settlement: str, lot: str) -> None:
    """Clear a lot of its structure or its rubble."""
    await act(interaction, Perform(Order(DEMOLISH, settlement=settlement, lot=lot)))


@group.command()
@app_commands.describe(settlement="A freehold", skill=BEST_SKILL, leader="For the GM: whose activity it is")
@autocomplete(
    settlement=legal(PLEDGE, "settlement"),
    skill=legal_skills(PLEDGE),
    leader=blank_values("leader", partial(order_from, PLEDGE)),
)
async def pledge(interaction: Interaction, settlement: str, skill: str = "", leader: str = "") -> None:
    """Ask a freehold for its Pledge of Fealty."""
    await give_order(interaction, Order(PLEDGE, skill, leader, settlement=settlement))
