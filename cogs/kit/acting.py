"""From an interaction to a committed action and its reply."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from bot.client import Interaction
from bot.games import Games, Played
from bot.store import confirmations
from bot.store.confirmations import Request
from bot.table import Caller
from cogs.kit.components import button, picked, route, select
from cogs.kit.looking import caller_of
from cogs.kit.prompts import prompt, retire_prompt
from cogs.kit.replying import Editor, Message, add_picture, send_reply, sentence, try_post, turn_page
from cogs.kit.results import concerns_the_table, is_all_public, result_message
from rules.action import Action, load_action
from rules.decisions import Option
from rules.refusal import NeedsConfirmation, NeedsRoll, UnknownHex
from rules.report import Amendment

_D20 = [Option(str(face), str(face)) for face in range(1, 21)]


async def act(interaction: Interaction, action: Action, *, private: bool = False, table_id: int | None = None) -> None:
    """Play an action and show its result. `private` is for the GM's work: the table is told only its public part."""
    await _pursue(interaction, caller_of(interaction, table_id), Request(private=private), action)


async def amend(
    interaction: Interaction, table_id: int, entry_id: int, amendment: Amendment, *, private: bool = False
) -> None:
    """Change the latest roll, and show its new result."""
    await _pursue(
        interaction, caller_of(interaction, table_id), Request(amendment=(entry_id, amendment), private=private)
    )


async def deliver(interaction: Interaction, playing: Awaitable[Played], *, private: bool = False) -> None:
    """Wait for a commit, then reply. Listeners hear of it as `on_played(played, channel_id)`."""
    await add_picture(interaction.client, *await _announce(interaction, await playing, private))


def once_played(interaction: Interaction, then: Callable[[], None]) -> None:
    """For when its action has been saved and answered, which may be long before the picture, or never."""
    interaction.extras["once_played"] = then


async def _announce(interaction: Interaction, played: Played, private: bool) -> tuple[Message, Editor | None]:
    bot = interaction.client
    interaction.extras["saved"] = True
    message = result_message(played, for_gm=private)
    channel_id = (private and played.table.settings.channel_id) or interaction.channel_id
    # The table's copy of an undo, a redo or a rewind would stand right under the GM's.
    echoed = played.entry.kind != "action" and channel_id == interaction.channel_id and is_all_public(played)
    answer = sentence(f"✓ {played.entry.report.title}") if echoed else message
    edit = await send_reply(interaction, answer, ephemeral=private)
    if then := interaction.extras.get("once_played"):
        then()
    if private and channel_id and concerns_the_table(played):
        message = result_message(played)
        sent = await try_post(bot, channel_id, message)
        edit = sent.edit if sent else None
        if not sent:
            if echoed:
                await send_reply(interaction, message, ephemeral=True)
            warning = "The table wasn't told: the bot can't post in its channel. `/gm setup` checks what is missing."
            await interaction.followup.send(warning, ephemeral=True)
    bot.dispatch("played", played, channel_id)
    return message, edit


async def _pursue(interaction: Interaction, caller: Caller, request: Request, action: Action | None = None) -> None:
    """Carry out a request, or ask the member for what it still needs. A new one comes with its action."""
    games = interaction.client.games
    if request.amendment:
        playing = games.amend(caller, *request.amendment, request.entered)
    else:
        playing = games.play(caller, action or load_action(request.action), request.confirmed, request.entered)
    try:
        await deliver(interaction, playing, private=request.private)
    except NeedsConfirmation as asked:
        number = await _hold(games, caller, replace(request, confirmed=(*request.confirmed, asked.warning)), action)
        buttons = [button(asked.label, "confirm", number, danger=True), button("Cancel", "cancel", number)]
        await prompt(interaction, sentence(asked.warning, buttons))
    except NeedsRoll as asked:
        number = await _hold(games, caller, request, action)
        rows = [select("Your d20", _D20, "enter-die", number)], [button("Cancel", "cancel", number)]
        await prompt(interaction, sentence(str(asked), *rows))
    except UnknownHex as unknown:
        interaction.client.dispatch("unknown_hex", caller, unknown.hex_id)
        raise


async def _hold(games: Games, caller: Caller, request: Request, action: Action | None) -> int:
    table = await games.configure(caller, lambda table: table.settings)
    request = replace(request, action=action.dump()) if action else request
    return await games.database.write(confirmations.hold, table.id, caller.member_id, request)


async def _resume(interaction: Interaction, number: str, *entered: int) -> None:
    """The question is spent from here on, even if the action is then refused."""
    table_id, request = await confirmations.take(interaction.client.database, int(number), interaction.user.id)
    request = replace(request, entered=(*request.entered, *entered))
    try:
        await _pursue(interaction, caller_of(interaction, table_id), request)
    finally:
        retire_prompt(interaction)


@route("confirm")
async def confirm(interaction: Interaction, number: str) -> None:
    await _resume(interaction, number)


@route("enter-die")
async def enter_die(interaction: Interaction, number: str) -> None:
    await _resume(interaction, number, int(picked(interaction)[0]))


@route("cancel")
async def cancel(interaction: Interaction, number: str) -> None:
    await confirmations.take(interaction.client.database, int(number), interaction.user.id)
    await turn_page(interaction, sentence("Cancelled. Nothing was changed."))
