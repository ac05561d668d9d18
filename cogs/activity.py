from collections.abc import Iterator
from typing import Any, cast

from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from cogs.activity_menus import give_order
from cogs.kit.autocomplete import (
    Filled,
    Suggestions,
    Wanted,
    autocomplete,
    blank_values,
    order_from,
)
from cogs.kit.viewer import Viewer, look
from rules.core.decisions import Option
from rules.derived.turn_phases import require_activity_phase
from rules.model.orders import Blank, Fortune, Order
from rules.orders.guidance import prospect, require_relevant
from rules.orders.legal_options import open_plans

FORTUNE_CHOICES = [
    app_commands.Choice(name="Kingdom Assurance", value="assurance"),
    app_commands.Choice(name="Supernatural Solution", value="supernatural-solution"),
]


def _order_so_far(filled: Filled) -> Order:
    order = order_from(filled.get("name", ""), {**filled, "name": filled.get("called", "")})
    return replace(order, favored_land=filled.get("favored_land") == "True")


def open_activities(viewer: Viewer, filled: Filled, wanted: Wanted) -> Iterator[Option]:
    template = Order("", leader=filled.get("leader", ""))
    for plan in open_plans(viewer.realm, viewer.actor, lambda it: wanted(Option(it.key, it.name, it.step)), template):
        yield Option(plan.activity.key, plan.activity.name, prospect(viewer.realm, plan))


def _why_none_is_open(viewer: Viewer, filled: Filled) -> str:
    require_activity_phase(viewer.realm)
    return "No activity is open to you now. `/turn show` has what is left."


def _values(blank: Blank) -> Suggestions:
    return blank_values(blank, _order_so_far)


def _order_command(command: str, description: str, *, proposing: bool) -> app_commands.Command[Any, ..., None]:
    @app_commands.command(name=command, description=description)
    @app_commands.describe(
        name="The activity",
        skill="Left out, the kingdom's best",
        hex="Its number, such as 4.20, or its name",
        settlement="Where it is done",
        group="The freehold, nation or faction",
        event="The ongoing event",
        choice="The Commodity, Ruin, role, structure or kind of work",
        army="The army that acts",
        amount="How many",
        lot="A lot of the urban grid, such as E1",
        called="The name of a new settlement or leader, or of what is spied on",
        detail="A second choice, for an activity that has one",
        leader="Whose activity it is. Left out, your leader who rolls it best",
        fortune="Declared before the roll",
        favored_land="Begin this turn's pair of Region activities in one heartland hex",
    )
    @app_commands.choices(fortune=FORTUNE_CHOICES)
    @autocomplete(
        name=Suggestions(open_activities, why_empty=_why_none_is_open),
        skill=_values("skill"),
        hex=_values("hex"),
        settlement=_values("settlement"),
        group=_values("group"),
        event=_values("event"),
        choice=_values("choice"),
        army=_values("army"),
        amount=_values("amount"),
        lot=_values("lot"),
        called=_values("name"),
        detail=_values("detail"),
        leader=_values("leader"),
    )
    async def give(
        interaction: Interaction,
        name: str,
        skill: str = "",
        hex: str = "",
        settlement: str = "",
        group: str = "",
        event: str = "",
        choice: str = "",
        army: str = "",
        amount: str = "",
        lot: str = "",
        called: str = "",
        detail: str = "",
        leader: str = "",
        fortune: str = "",
        favored_land: bool = False,
    ) -> None:
        blanks = skill, leader, hex, settlement, group, event, choice, amount, lot, called, detail
        order = Order(name, *blanks, cast("Fortune", fortune), favored_land, proposing=proposing, army=army)
        require_relevant((await look(interaction)).realm, order)
        await give_order(interaction, order)

    return give


activity = _order_command(
    "activity", "Take any kingdom activity. A menu asks for whatever you leave out.", proposing=False
)
propose = _order_command(
    "propose", "Put an activity on the board for the others to back. Nothing is spent yet.", proposing=True
)
