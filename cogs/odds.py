from collections.abc import Iterator
from functools import partial

from discord import app_commands

from bot.client import Interaction
from cogs.activity import open_activities
from cogs.activity_menus import roll_button, with_route
from cogs.kit.autocomplete import Filled, Suggestions, Wanted, autocomplete, blank_values, order_from
from cogs.kit.cards import card_button
from cogs.kit.components import Item
from cogs.kit.odds_of_battle import with_battle_odds
from cogs.kit.prompts import prompt
from cogs.kit.replies import Message
from cogs.kit.routes import ticket_for
from cogs.kit.viewer import Viewer, look, worked_out
from rules.advice.odds import odds_of
from rules.core.decisions import Option
from rules.embeds.odds import odds_embed
from rules.model.orders import Blank, Order
from rules.orders.guidance import require_relevant
from rules.orders.legal_options import activities_in_order, skill_chance_text
from rules.orders.order import Plan

_SKILL_BUTTONS = 4


def _activities(viewer: Viewer, filled: Filled, wanted: Wanted) -> Iterator[Option]:
    """Every activity, with those that can be taken now first."""
    offered = set()
    for option in open_activities(viewer, filled, wanted):
        offered.add(option.key)
        yield option
    rest = (
        Option(it.key, it.name, "not open now") for it in activities_in_order(viewer.realm) if it.key not in offered
    )
    yield from filter(wanted, rest)


def _values(blank: Blank) -> Suggestions:
    return blank_values(blank, lambda filled: order_from(filled.get("activity", ""), filled))


@app_commands.command()
@app_commands.describe(
    activity="The activity",
    hex="Left out, the best one",
    settlement="Where it is done",
    group="The freehold, nation or faction",
    choice="The Commodity, Ruin, role, structure or kind of work",
    army="The army that acts",
)
@autocomplete(
    activity=Suggestions(_activities),
    hex=_values("hex"),
    settlement=_values("settlement"),
    group=_values("group"),
    choice=_values("choice"),
    army=_values("army"),
)
async def odds(
    interaction: Interaction,
    activity: str,
    hex: str = "",
    settlement: str = "",
    group: str = "",
    choice: str = "",
    army: str = "",
) -> None:
    """The exact chance of each degree, with every skill."""
    viewer = await look(interaction)
    order = Order(activity, hex=hex, settlement=settlement, group=group, choice=choice, army=army)
    message, rule, plan = await worked_out(interaction, viewer, partial(_card, viewer, order))
    await prompt(interaction, await with_battle_odds(interaction, viewer, plan, message), [rule])


def _card(viewer: Viewer, order: Order) -> tuple[Message, Item, Plan]:
    """The odds card, the button that stays on it after a roll, and the plan that it is about."""
    require_relevant(viewer.realm, order)
    found = odds_of(viewer.realm, viewer.actor, order)
    plan = found.plan
    ways = {
        f"Roll {it.skill.label} {skill_chance_text(plan, it)}": it.skill.value for it in found.skills[:_SKILL_BUTTONS]
    }
    target, ticket = f" · {plan.target}" if plan.target else "", ticket_for(viewer.table)
    rolls = [
        roll_button(label + target, ticket, plan.order.filled("skill", skill), primary=not place)
        for place, (label, skill) in enumerate(() if found.obstacle else (ways or {"Go ahead": ""}).items())
    ]
    rule = card_button("The rule", "rules", f"activity:{plan.activity.key}")
    return with_route(viewer, plan, Message(odds_embed(viewer.realm, found), [[*rolls, rule]])), rule, plan
