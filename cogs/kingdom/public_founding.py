"""The controls of a public founding. Its message is the table's board, so it is kept current as the board is."""

from bot.client import Interaction
from cogs.board import adopt_board, drawn_board
from cogs.kit.components import picked
from cogs.kit.quiet_actions import act_quietly
from cogs.kit.replies import text_message, try_post, turn_page
from cogs.kit.routes import Once, route
from cogs.kit.viewer import caller_of, take_a_seat
from rules.base.terms import Role
from rules.founding.draft import BeginDraft
from rules.founding.public_draft import ConfirmDraftStep, OpenDraft, ReopenDraftStep, TakeDraftRole, VoteOnDraft


@route("draft-open", Once.CARD)
async def press_open(interaction: Interaction) -> None:
    await open_to_the_table(interaction)


async def open_to_the_table(interaction: Interaction, begin: BeginDraft | None = None) -> None:
    """Post the founding in the table's channel, in place of any earlier message for it."""
    bot, caller = interaction.client, caller_of(interaction)
    table = (await bot.games.play(caller, OpenDraft(begin))).table
    interaction.extras["saved"] = True
    await turn_page(interaction, text_message("✓ The table votes on each step, and you confirm it."))
    channel_id = table.settings.channel_id or caller.channel_ids[0]
    failure = "The founding couldn't be posted"
    if sent := await try_post(bot, channel_id, await drawn_board(bot, table), interaction, failure):
        await adopt_board(bot, table, channel_id, sent.id)


@route("found-vote", Once.MEMBER)
async def vote(interaction: Interaction, step: str) -> None:
    await take_a_seat(interaction)
    await act_quietly(interaction, VoteOnDraft(step, tuple(picked(interaction))))


@route("found-role", Once.MEMBER)
async def take_role(interaction: Interaction, role: Role) -> None:
    await take_a_seat(interaction)
    await act_quietly(interaction, TakeDraftRole(role))


@route("found-resign", Once.MEMBER)
async def give_up_role(interaction: Interaction) -> None:
    await take_a_seat(interaction)
    await act_quietly(interaction, TakeDraftRole())


@route("found-take", Once.CONTROL)
async def confirm(interaction: Interaction, step: str, keys: str = "") -> None:
    await act_quietly(interaction, ConfirmDraftStep(step, tuple(keys.split())))


@route("found-pick", Once.CONTROL)
async def confirm_own_pick(interaction: Interaction, step: str) -> None:
    await act_quietly(interaction, ConfirmDraftStep(step, tuple(picked(interaction))))


@route("found-back", Once.CONTROL)
async def go_back(interaction: Interaction, step: str) -> None:
    await act_quietly(interaction, ReopenDraftStep(step))
