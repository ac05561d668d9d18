"""A member's private panel, from which they can play a whole turn. Any result's Next button opens it."""

from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.client import Interaction, KingdomBot
from cogs.activity_menus import activities_button, is_held, roll_button
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.components import MOST_ROWS, ROW_SIZE, Item, Row, button
from cogs.kit.decision_rows import decision_rows
from cogs.kit.gate import explain
from cogs.kit.panel_controls import NEXT, PANEL
from cogs.kit.proposal_rows import proposal_row, standings
from cogs.kit.replies import Message, text_message, turn_page
from cogs.kit.routes import Ticket, route, ticket_for
from cogs.kit.viewer import Viewer, look
from cogs.map import map_button
from rules.advice.next_steps import NextSteps, next_steps
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.core.actor import is_allowed
from rules.embeds.panel import panel_embed, plan_label
from rules.model.turn import Phase
from rules.turn.who_is_done import everyone_is_done

_MOST_CHOICES = 2


@route(NEXT)
@route(PANEL)
async def open_panel(interaction: Interaction) -> None:
    await turn_page(interaction, await _drawn(interaction))


async def _drawn(interaction: Interaction) -> Message:
    viewer = await look(interaction)
    return await interaction.client.workers.heavy(viewer.table.guild_id, partial(_panel, viewer))


def _panel(viewer: Viewer) -> Message:
    table, realm, actor, ticket = viewer.table, viewer.realm, viewer.actor, ticket_for(viewer.table)
    steps = next_steps(realm, actor, table.campaign.decisions, turn_due=table.turn_due)
    may_act = is_allowed(realm, actor, Who.PLAYERS)
    best = [
        roll_button(plan_label(realm, plan, held=is_held(viewer, plan)), ticket, plan.order, primary=True)
        for plan in steps.best
    ]
    held_by = table.settings.approver if any(is_held(viewer, plan) for plan in steps.best) else None
    menus = [activities_button(step.label, step) for step in steps.steps]
    if realm.kingdom.turn.phase is Phase.ACTIVITIES and may_act:
        with_room = menus if len(menus) < ROW_SIZE else best
        with_room.append(activities_button("All"))  # the only way to the Upkeep step's activities
    proposed = standings(table)
    proposals = proposal_row(table, proposed, actor) if may_act else []
    rows: list[Row] = [row for row in (proposals, best, menus) if row]
    shown = steps.choices[: min(_MOST_CHOICES, MOST_ROWS - 1 - len(rows))]
    controls = _turn_buttons(viewer, steps, ticket)
    if len(steps.choices) > len(shown):
        controls.append(button("More to decide", "inbox" if actor.gm else "decisions", table.id, 0))
    controls += [button("Why these?", "advise") if steps.best else map_button(), button("Refresh", PANEL)]
    embed = panel_embed(realm, viewer.all_known, actor, steps, shown, proposed, held_by)
    return Message(embed, [*decision_rows(table, shown), *rows, controls])


def _turn_buttons(viewer: Viewer, steps: NextSteps, ticket: Ticket) -> list[Item]:
    realm, buttons = viewer.realm, []
    if steps.may_be_done:
        buttons.append(button("Done", "done", ticket, primary=not steps.best))
    if steps.may_end:
        buttons.append(button("End the turn", "end", ticket, primary=everyone_is_done(realm, viewer.actor.sidelined)))
    if steps.may_start:
        buttons.append(button(f"Start turn {realm.turn + 1}", "start", ticket, primary=True))
    return buttons


class Panel(commands.Cog):
    @commands.Cog.listener()
    async def on_panel_stale(self, interaction: Interaction, remark: str) -> None:
        """Draw the panel again, under a line that says what the press came to."""
        try:
            message = await _drawn(interaction)
            message.content = text_message(remark).content
        except Refusal as refusal:  # the kingdom is gone
            message = text_message(str(refusal))
        except Exception as error:
            await explain(interaction, error)
            return
        with suppress(*SEND_ERRORS):  # the member has dismissed it
            await turn_page(interaction, message)


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Panel())
