from collections.abc import Iterator
from functools import partial

from discord import app_commands

from bot.client import Interaction, KingdomBot
from cogs.activity import open_activities
from cogs.kit.cards import card_button
from cogs.kit.components import Item
from cogs.kit.looking import Sight, look, worked_out
from cogs.kit.prompts import prompt
from cogs.kit.replying import Message
from cogs.kit.routes import ticket_for
from cogs.kit.suggesting import Autocomplete, Filled, Wanted, order_from, suggesting_wanted
from cogs.orders import roll_button
from rules.activities.guiding import answers, require_relevant
from rules.activities.legal import activities_in_order, skill_chance_text
from rules.activities.order import Blank, Order
from rules.advice.odds import odds_of
from rules.decisions import Option
from rules.embeds.odds import odds_embed

_SKILL_BUTTONS = 4


def _activities(sight: Sight, filled: Filled, wanted: Wanted) -> Iterator[Option]:
    """Those that are open come first, but any can be asked about."""
    offered = set()
    for option in open_activities(sight, filled, wanted):
        offered.add(option.key)
        yield option
    rest = (Option(it.key, it.name, "not open now") for it in activities_in_order(sight.realm) if it.key not in offered)
    yield from filter(wanted, rest)


def _values(blank: Blank) -> Autocomplete:
    return suggesting_wanted(
        lambda sight, filled, wanted: answers(
            sight.realm, sight.actor, order_from(filled.get("activity", ""), filled), blank, wanted
        )
    )


@app_commands.command()
@app_commands.describe(
    activity="The activity",
    hex="Left out, the best one",
    settlement="Where it is done",
    group="The freehold, nation or faction",
    choice="The Commodity, Ruin, role, structure or kind of work",
)
@app_commands.autocomplete(
    activity=suggesting_wanted(_activities),
    hex=_values("hex"),
    settlement=_values("settlement"),
    group=_values("group"),
    choice=_values("choice"),
)
async def odds(
    interaction: Interaction, activity: str, hex: str = "", settlement: str = "", group: str = "", choice: str = ""
) -> None:
    """The exact chance of each degree, with every skill."""
    sight, order = await look(interaction), Order(activity, hex=hex, settlement=settlement, group=group, choice=choice)
    message, rule = await worked_out(interaction, sight, partial(_card, sight, order))
    await prompt(interaction, message, [rule])


def _card(sight: Sight, order: Order) -> tuple[Message, Item]:
    """With the button that stays once it is used."""
    require_relevant(sight.realm, order)
    found = odds_of(sight.realm, sight.actor, order)
    plan = found.plan
    ways = {
        f"Roll {it.skill.label} {skill_chance_text(plan, it)}": it.skill.value for it in found.skills[:_SKILL_BUTTONS]
    }
    target, ticket = f" · {plan.target}" if plan.target else "", ticket_for(sight.table)
    rolls = [
        roll_button(label + target, ticket, plan.order.filled("skill", skill), primary=not place)
        for place, (label, skill) in enumerate(() if found.obstacle else (ways or {"Go ahead": ""}).items())
    ]
    rule = card_button("The rule", "rules", f"activity:{plan.activity.key}")
    return Message(odds_embed(sight.realm, found), [[*rolls, rule]]), rule


async def setup(bot: KingdomBot) -> None:
    bot.tree.add_command(odds)
