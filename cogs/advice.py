from functools import partial

from discord import app_commands

from bot.client import Interaction
from cogs.activity_menus import roll_button
from cogs.kingdom import kingdom
from cogs.kit.actions import act
from cogs.kit.cards import card_button
from cogs.kit.components import Item, button
from cogs.kit.prompts import prompt
from cogs.kit.replies import Message
from cogs.kit.routes import route, ticket_for
from cogs.kit.viewer import Viewer, look
from rules.advice.priority import SetPriority
from rules.advice.recommend import counsel
from rules.base.terms import Who
from rules.core.actor import is_allowed, roles_of
from rules.embeds.advice import advice_embed
from rules.model.progress import Priority
from rules.model.turn import Phase
from rules.orders.order import Plan

_SHOWN = 4


@app_commands.command()
async def advise(interaction: Interaction) -> None:
    """The best things that you can do now, and why."""
    await give_advice(interaction)


@kingdom.command()
@app_commands.describe(aim="What comes first; balance for none")
async def priority(interaction: Interaction, aim: Priority) -> None:
    """Set what advice and the steward put first."""
    await act(interaction, SetPriority(aim))


@route("advise")
async def give_advice(interaction: Interaction) -> None:
    viewer = await look(interaction)
    advice = await interaction.client.workers.heavy(viewer.table.guild_id, partial(_advice, viewer))
    await prompt(interaction, advice, _read_only_buttons())


def _read_only_buttons() -> list[Item]:
    return [button("Advise again", "advise"), card_button("Forecast", "forecast")]


def _advice(viewer: Viewer) -> Message:
    realm, actor, ticket = viewer.realm, viewer.actor, ticket_for(viewer.table)
    may_act = realm.kingdom.turn.phase is Phase.ACTIVITIES and is_allowed(realm, actor, Who.PLAYERS)
    shown = counsel(realm, actor)[:_SHOWN] if may_act else []
    rolls = [
        roll_button(f"{place}. {_button_text(advice.plan)}", ticket, advice.plan.order, primary=place == 1)
        for place, advice in enumerate(shown, 1)
    ]
    others = _read_only_buttons()
    if may_act and (actor.gm or roles_of(realm, actor)):
        label = "Let the steward play for everyone" if actor.gm else "Let the steward play"
        others.append(button(label, "steward", ticket))
    return Message(advice_embed(realm, actor, shown), [rolls, others])


def _button_text(plan: Plan) -> str:
    return f"Roll {plan.title}" if plan.skills else plan.title
