"""From an interaction to a committed action and its reply."""

from collections.abc import Awaitable

from bot.client import Interaction
from bot.games import Played
from bot.store import confirmations
from bot.table import Caller
from cogs.kit.components import button, route
from cogs.kit.looking import caller_of
from cogs.kit.replying import add_picture, patience, reply, send_reply, sentence, try_post, turn_page
from cogs.kit.results import concerns_the_table, result_message
from rules.action import Action, load_action
from rules.refusal import NeedsConfirmation


async def act(
    interaction: Interaction,
    action: Action,
    *,
    private: bool = False,
    table_id: int | None = None,
    confirmed: tuple[str, ...] = (),
) -> None:
    """Play an action and show its result. `private` is for the GM's work: the table is told only its public part."""
    caller = caller_of(interaction, table_id)
    try:
        await deliver(interaction, interaction.client.games.play(caller, action, confirmed), private=private)
    except NeedsConfirmation as asked:
        request = confirmations.Request(action.dump(), (*confirmed, asked.warning), private)
        await _ask_first(interaction, caller, asked, request)


async def deliver(interaction: Interaction, playing: Awaitable[Played], *, private: bool = False) -> None:
    """Wait for a commit, then reply. Listeners hear of it as `on_played(played, channel_id)`."""
    bot = interaction.client
    async with patience(interaction):
        played = await playing
    interaction.extras["saved"] = True
    message = result_message(played, for_gm=private)
    edit = await send_reply(interaction, message, ephemeral=private)
    channel_id = (private and played.table.settings.channel_id) or interaction.channel_id
    if private and channel_id and concerns_the_table(played):
        message = result_message(played)
        sent = await try_post(bot, channel_id, message)
        edit = sent.edit if sent else None
        if not sent:
            warning = "The table wasn't told: the bot can't post in its channel. `/gm setup` checks what is missing."
            await interaction.followup.send(warning, ephemeral=True)
    bot.dispatch("played", played, channel_id)
    await add_picture(bot, message, edit)


async def _ask_first(
    interaction: Interaction, caller: Caller, asked: NeedsConfirmation, request: confirmations.Request
) -> None:
    games = interaction.client.games
    table = await games.configure(caller, lambda table: table.settings)
    async with games.database.transaction() as connection:
        number = await confirmations.hold(connection, table.id, caller.member_id, request)
    buttons = [button(asked.label, "confirm", number, danger=True), button("Cancel", "cancel", number)]
    await reply(interaction, sentence(asked.warning, buttons), ephemeral=True)


@route("confirm")
async def confirm(interaction: Interaction, number: str) -> None:
    table_id, request = await confirmations.take(interaction.client.database, int(number), interaction.user.id)
    action = load_action(request.action)
    await act(interaction, action, private=request.private, table_id=table_id, confirmed=request.confirmed)


@route("cancel")
async def cancel(interaction: Interaction, number: str) -> None:
    await confirmations.take(interaction.client.database, int(number), interaction.user.id)
    await turn_page(interaction, sentence("Cancelled. Nothing was changed."))
