"""From an interaction to a committed action and its reply."""

from collections.abc import Awaitable

from msgspec.structs import replace

from bot.battle_undo import undo_battle
from bot.client import Interaction
from bot.rewind import rewind
from bot.roll_amendments import amend
from bot.store import confirmations
from bot.store.confirmations import Request
from bot.table import Caller, Press
from bot.write_path import Games, Played
from cogs.kit.components import button, picked, select
from cogs.kit.delivery import announce
from cogs.kit.panel_controls import back_to_panel, in_panel
from cogs.kit.prompts import prompt, retire_prompt
from cogs.kit.replies import add_picture, text_message, turn_page
from cogs.kit.routes import route
from cogs.kit.viewer import caller_of
from rules.base.refusal import NeedsConfirmation, NeedsRoll, UnknownHex
from rules.core.action import Action, load_action
from rules.core.decisions import Option

_D20 = [Option(str(face), str(face)) for face in range(1, 21)]


async def act(interaction: Interaction, action: Action, *, private: bool = False, table_id: int | None = None) -> None:
    """Play an action and show its result. `private` is for the GM's work: the table is told only its public part."""
    await carry_out(interaction, Request(private=private), action, table_id)


async def carry_out(
    interaction: Interaction, request: Request, action: Action | None = None, table_id: int | None = None
) -> None:
    """Carry out a request, or ask the member for the confirmation or die that it needs.

    A new request comes with its `action`. A resumed one has the action stored in it.
    """
    games, caller = interaction.client.games, caller_of(interaction, table_id)
    press = caller.press or await _press_now(games, caller)

    async def hold(waiting: Request) -> int:
        """Store the request with its press, so that the answer counts only this turn and uses that control up."""
        card = interaction.extras.get("card")
        waiting = replace(waiting, action=action.dump() if action else waiting.action, press=press, card=card)
        saved = await games.configure(caller, lambda latest: latest.settings)  # gives a new table its id
        return await games.database.write(confirmations.hold, saved.id, caller.member_id, waiting)

    try:
        await deliver(interaction, _play(games, caller, request, action), private=request.private)
    except NeedsConfirmation as asked:
        number = await hold(replace(request, confirmed=(*request.confirmed, asked.warning)))
        buttons = [button(asked.label, "confirm", number, danger=True), button("Cancel", "cancel", number)]
        await prompt(interaction, text_message(asked.warning, buttons))
    except NeedsRoll as asked:
        number = await hold(request)
        rows = [select("Your d20", _D20, "enter-die", number)], [button("Cancel", "cancel", number)]
        await prompt(interaction, text_message(str(asked), *rows))
    except UnknownHex as unknown:
        interaction.client.dispatch("unknown_hex", interaction, caller, unknown.hex_id)
        raise


async def _press_now(games: Games, caller: Caller) -> Press:
    """A function of its own, so that `carry_out` doesn't keep the table in memory while a picture is drawn."""
    table = await games.tables.find(caller)
    return Press(table.opening, table.head)


async def deliver(interaction: Interaction, playing: Awaitable[Played], *, private: bool = False) -> None:
    """Wait for a commit, then show it where `place_of` says: in a new post, on an earlier result or on the board.

    Listeners hear of it as `on_played(played, channel_id, interaction)`.
    """
    message, edit = await announce(interaction, await playing, private)
    if edit:
        await add_picture(interaction.client, message, edit, interaction.guild_id)


def _play(games: Games, caller: Caller, request: Request, action: Action | None) -> Awaitable[Played]:
    if request.amendment:
        return amend(games, caller, *request.amendment, request.confirmed, request.entered)
    if request.undo_battle:
        return undo_battle(games, caller, request.confirmed)
    if request.rewind:
        return rewind(games, caller, request.rewind_to, request.confirmed)
    return games.play(caller, action or load_action(request.action), request.confirmed, request.entered)


async def _resume(interaction: Interaction, number: int, *entered: int) -> None:
    """Continue a stored request. Its question is used up even if the action is then refused."""
    table_id, request = await confirmations.take(interaction.client.database, number, interaction.user.id)
    interaction.extras["press"] = request.press
    if request.card:
        interaction.extras["card"] = request.card
    try:
        await carry_out(interaction, replace(request, entered=(*request.entered, *entered)), table_id=table_id)
    finally:
        retire_prompt(interaction)


@route("confirm")
async def confirm(interaction: Interaction, number: int) -> None:
    await _resume(interaction, number)


@route("enter-die")
async def enter_die(interaction: Interaction, number: int) -> None:
    await _resume(interaction, number, int(picked(interaction)[0]))


@route("cancel")
async def cancel(interaction: Interaction, number: int) -> None:
    await confirmations.take(interaction.client.database, number, interaction.user.id)
    remark = "Cancelled. Nothing was changed."
    if in_panel(interaction):
        await back_to_panel(interaction, remark)
    else:
        await turn_page(interaction, text_message(remark))
