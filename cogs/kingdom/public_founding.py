"""The controls of a public founding. Its message is the table's board, so it is kept current as the board is."""

from bot.client import Interaction
from bot.table import Table
from cogs.board import adopt_board, bot_caller, drawn_board
from cogs.kit.auto_defer import stop_watching
from cogs.kit.components import picked
from cogs.kit.replies import reply, text_message, try_post, turn_page
from cogs.kit.routes import Once, route
from cogs.kit.viewer import caller_of, take_a_seat
from rules.base.terms import Role
from rules.core.action import Action
from rules.founding.draft import BeginDraft
from rules.founding.public_draft import ConfirmDraftStep, OpenDraft, ReopenDraftStep, TakeDraftRole, VoteOnDraft


@route("draft-open", Once.CARD)
async def press_open(interaction: Interaction) -> None:
    await open_to_the_table(interaction)


async def open_to_the_table(interaction: Interaction, begin: BeginDraft | None = None) -> None:
    """Post the founding in the table's channel, in place of any earlier message for it."""
    bot, table = interaction.client, await _play(interaction, OpenDraft(begin))
    await turn_page(interaction, text_message("✓ The table votes on each step, and you confirm it."))
    channel_id = table.settings.channel_id or caller_of(interaction).channel_ids[0]
    failure = "The founding couldn't be posted"
    if sent := await try_post(bot, channel_id, await drawn_board(bot, table), interaction, failure):
        await adopt_board(bot, table, channel_id, sent.id)


@route("found-vote", Once.MEMBER)
async def vote(interaction: Interaction, step: str) -> None:
    await take_a_seat(interaction)
    await _update(interaction, VoteOnDraft(step, tuple(picked(interaction))))


@route("found-role", Once.MEMBER)
async def take_role(interaction: Interaction, role: Role) -> None:
    await take_a_seat(interaction)
    await _update(interaction, TakeDraftRole(role))


@route("found-resign", Once.MEMBER)
async def give_up_role(interaction: Interaction) -> None:
    await take_a_seat(interaction)
    await _update(interaction, TakeDraftRole())


@route("found-take", Once.CONTROL)
async def confirm(interaction: Interaction, step: str, keys: str = "") -> None:
    await _update(interaction, ConfirmDraftStep(step, tuple(keys.split())))


@route("found-pick", Once.CONTROL)
async def confirm_own_pick(interaction: Interaction, step: str) -> None:
    await _update(interaction, ConfirmDraftStep(step, tuple(picked(interaction))))


@route("found-back", Once.CONTROL)
async def go_back(interaction: Interaction, step: str) -> None:
    await _update(interaction, ReopenDraftStep(step))


async def _play(interaction: Interaction, action: Action) -> Table:
    played = await interaction.client.games.play(caller_of(interaction), action)
    interaction.extras["saved"] = True
    return played.table


async def _update(interaction: Interaction, action: Action) -> None:
    table = await _play(interaction, action)
    interaction.client.dispatch("board_stale", bot_caller(table))
    await stop_watching(interaction)
    if interaction.response.is_done():
        await reply(interaction, text_message("✓ Done."), ephemeral=True)
    else:
        await interaction.response.defer()
