from collections.abc import Iterator

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.store import confirmations
from bot.store.confirmations import Request
from bot.table import Press
from cogs.activity_menus import give_order
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, legal, legal_skills, suggesting
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.components import button
from cogs.kit.prompts import prompt, retire_prompt
from cogs.kit.replies import text_message
from cogs.kit.routes import route
from cogs.kit.viewer import Viewer, look, seat_for
from rules.base.terms import Role
from rules.core.action import load_action
from rules.core.decisions import Option
from rules.embeds.leaders import leader_pages
from rules.leaders.absence import MissDowntime
from rules.leaders.assignment import AssignLeader, MoveOrAdd
from rules.leaders.invested_roles import InvestRole
from rules.leaders.leadership_bonus import SetLeadershipBonus
from rules.leaders.new_leadership import NEW_LEADERSHIP
from rules.model.leaders import MAX_BONUS, MAX_NPC_LEVEL, NpcKind
from rules.model.orders import Order

leader = app_commands.Group(name="leader", description="The kingdom's eight leaders")
CARDS["leaders"] = Card(lambda realm, _: leader_pages(realm))


def _roles(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    kingdom = viewer.realm.kingdom
    for role in Role:
        holder = kingdom.leaders[role].name if role in kingdom.leaders else "vacant"
        yield Option(role, role.label, f"{holder} · invested" if role in kingdom.invested else holder)


@leader.command()
@app_commands.describe(
    role="The role to fill. With no member and no name, it falls vacant",
    member="The player who holds it. Leave this out for an NPC",
    name="The character's name. By default, the one they have, or the member's",
    companion="For a member who has a role. True: they play both. False: they move. Left out, you are asked",
)
@autocomplete(role=suggesting(_roles))
async def assign(
    interaction: Interaction,
    role: str,
    member: discord.Member | None = None,
    name: str = "",
    companion: bool | None = None,
) -> None:
    """GM: put a player or an NPC in a role, with no roll."""
    seat = await seat_for(interaction, member) if member else None
    assignment = AssignLeader(role, name, seat, member.display_name if member else "", companion)
    try:
        await act(interaction, assignment)
    except MoveOrAdd as asked:
        await _ask_move_or_add(interaction, assignment, str(asked))


async def _ask_move_or_add(interaction: Interaction, assignment: AssignLeader, question: str) -> None:
    table = (await look(interaction)).table
    request = Request(assignment.dump(), press=Press(table.opening, table.head))
    number = await interaction.client.database.write(confirmations.hold, table.id, interaction.user.id, request)
    buttons = [
        button("Play both", "move-or-add", number, 1, primary=True),
        button("Move", "move-or-add", number, 0),
        button("Cancel", "cancel", number),
    ]
    await prompt(interaction, text_message(question, buttons))


@route("move-or-add")
async def move_or_add(interaction: Interaction, number: int, companion: bool) -> None:
    table_id, request = await confirmations.take(interaction.client.database, number, interaction.user.id)
    assignment = load_action(request.action)
    assert isinstance(assignment, AssignLeader)
    interaction.extras["press"] = request.press
    retire_prompt(interaction)
    await act(interaction, replace(assignment, companion=companion), table_id=table_id)


@leader.command()
async def show(interaction: Interaction) -> None:
    """Who holds each role, and what that does to the kingdom's checks."""
    await show_card(interaction, "leaders")


@leader.command()
@app_commands.describe(
    role="The role to fill, or Invested roles to pick those anew",
    name="A sitting leader, me for your own character, or a new NPC's name",
    skill="By default, the best one",
)
@autocomplete(
    role=legal(NEW_LEADERSHIP, "choice"), name=legal(NEW_LEADERSHIP, "name"), skill=legal_skills(NEW_LEADERSHIP)
)
async def appoint(interaction: Interaction, role: str, name: str = "", skill: str = "") -> None:
    """Roll New Leadership to put someone in a role, or to change which roles are invested."""
    await give_order(interaction, Order(NEW_LEADERSHIP, skill, choice=role, name=name))


@leader.command()
@app_commands.describe(role="Any role, even beyond the usual four", invested="False ends its investment")
@autocomplete(role=suggesting(_roles))
async def invest(interaction: Interaction, role: str, invested: bool = True) -> None:
    """GM: invest a role, with no roll."""
    await act(interaction, InvestRole(role, invested))


@leader.command()
@app_commands.describe(role="The leader who missed it")
@autocomplete(role=suggesting(_roles))
async def downtime(interaction: Interaction, role: str) -> None:
    """Report that a leader missed this month's week of duties."""
    await act(interaction, MissDowntime(role))


@leader.command()
@app_commands.describe(
    bonus="By your second-best rank among the role's skills: trained 1, expert 2, master 3, legendary 4",
    role="By default, your own",
    level="For an NPC, in place of a bonus: their level",
    kind="For an NPC: how fast their bonus rises with their level",
)
@autocomplete(role=suggesting(_roles))
async def bonus(
    interaction: Interaction,
    bonus: app_commands.Range[int, 0, MAX_BONUS] | None = None,
    role: str = "",
    level: app_commands.Range[int, 0, MAX_NPC_LEVEL] | None = None,
    kind: NpcKind | None = None,
) -> None:
    """Enter a leader's Leadership bonus, at a table that plays with them."""
    await act(interaction, SetLeadershipBonus(role, bonus, level, kind))
