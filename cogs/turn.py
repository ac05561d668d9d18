from discord import InteractionResponseType, app_commands

from bot.client import Interaction
from cogs.board import adopt_board, drawn_board
from cogs.kit.actions import act
from cogs.kit.autocomplete import autocomplete, suggesting
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.channel_problems import channel_problem
from cogs.kit.replies import reply, warn
from cogs.kit.routes import Once, route
from cogs.kit.viewer import look
from cogs.roll_call import call_roll, call_roll_for_a_player
from rules.core.decisions import Option
from rules.derived.leader_roles import leader_text, player_roles
from rules.embeds.forecast import forecast_pages
from rules.turn.end_turn import EndTurn
from rules.turn.mark_done import MarkDone
from rules.turn.start_turn import StartTurn
from rules.turn.who_is_done import StillWaiting

group = app_commands.Group(name="turn", description="The kingdom turn")
CARDS["forecast"] = Card(forecast_pages, slow=True)
_played_roles = suggesting(
    lambda viewer, _: (Option(role, leader_text(viewer.realm, role)) for role in player_roles(viewer.realm))
)


@group.command()
async def start(interaction: Interaction) -> None:
    """Open the next turn and run its Upkeep."""
    await act(interaction, StartTurn())


@group.command()
async def show(interaction: Interaction) -> None:
    """Post the turn board again, here."""
    table = (await look(interaction)).table
    await reply(interaction, await drawn_board(interaction.client, table))
    # Outside the table's channel this is only a copy, so that the live board stays where the table plays.
    answered = interaction.response.type is InteractionResponseType.channel_message
    if answered and table.settings.channel_id in (None, interaction.channel_id):
        sent = await interaction.original_response()
        await adopt_board(interaction.client, table, sent.channel.id, sent.id)
        if problem := await channel_problem(interaction.guild, sent.channel.id):
            await warn(interaction, f"This board may not be kept current: {problem}.")


@group.command()
@app_commands.describe(role="Left out, your own", done="False takes it back")
@autocomplete(role=_played_roles)
async def done(interaction: Interaction, role: str = "", done: bool = True) -> None:
    """Say that you have finished this turn."""
    await _mark_done(interaction, MarkDone(role, done))


@group.command()
async def end(interaction: Interaction) -> None:
    """Run the Event phase and close the turn."""
    await _end(interaction, EndTurn())


@app_commands.command()
async def forecast(interaction: Interaction) -> None:
    """The next Upkeep, line by line."""
    await show_card(interaction, "forecast")


@route("start", Once.CONTROL)
async def press_start(interaction: Interaction) -> None:
    await act(interaction, StartTurn())


@route("done", Once.MEMBER)
async def press_done(interaction: Interaction) -> None:
    await _mark_done(interaction, MarkDone())


@route("end", Once.CONTROL)
async def press_end(interaction: Interaction) -> None:
    await _end(interaction, EndTurn(pressed=True))


async def _mark_done(interaction: Interaction, marking: MarkDone) -> None:
    await call_roll_for_a_player(interaction)  # the reply names whom the turn is still waiting for
    await act(interaction, marking)


async def _end(interaction: Interaction, ending: EndTurn) -> None:
    """If the turn is waiting for someone, check whether they have left the server, and if so try again."""
    try:
        await act(interaction, ending)
    except StillWaiting:
        if not await call_roll(interaction.client, (await look(interaction)).table):
            raise
        await act(interaction, ending)
