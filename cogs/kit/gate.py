"""The entry point of every interaction: limits on floods, routing of components, and errors as replies."""

import logging
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from bot.in_flight import InFlight
from bot.invite import invite_link
from bot.presses import UsedUp, require_usable
from bot.store.errors import StoreError
from cogs.kit.auto_defer import watch
from cogs.kit.panel_controls import back_to_panel, in_panel
from cogs.kit.replies import Message, reply, text_message
from cogs.kit.routes import press_of, read_address
from cogs.kit.spent_controls import note_what_it_spends, refuse_used_up
from cogs.kit.suggestion_labels import read_labels
from cogs.kit.viewer import caller_of
from rules.base.refusal import Refusal

log = logging.getLogger(__name__)
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_STALE_PANEL = "That button was already used or out of date, so it did nothing. This is how things stand now."


async def explain(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        text = str(error)
    elif isinstance(error, app_commands.TransformerError):
        text = "Discord couldn't tell what one of those options refers to. Pick it from the list, and try again."
    elif isinstance(error, StoreError):
        log.error("The store failed in guild %s", interaction.guild_id, exc_info=error)
        text = f"{error} {_what_stands(interaction)}"
    else:
        log.error("Interaction %s failed in guild %s", interaction.id, interaction.guild_id, exc_info=error)
        outcome = _what_stands(interaction)
        text = f"Something went wrong in the bot. {outcome} Its host can find error {interaction.id} in the log."
    await reply(interaction, text_message(text), ephemeral=True)


def _what_stands(interaction: Interaction) -> str:
    """After an error. A handler that writes in several transactions puts what to say of that in `half_done`."""
    if interaction.extras.get("saved"):
        return "The action itself was saved."
    return str(interaction.extras.get("half_done", "Nothing was changed."))


async def _ask_for_an_invite(interaction: Interaction) -> None:
    """An app's commands can be added to a server without its bot, which could then post no board and no reminder."""
    text = (
        "The bot isn't a member of this server: only its commands were added. "
        f"Someone with Manage Server can invite it, and any kingdom here is kept: {invite_link(interaction.client)}"
    )
    await reply(interaction, Message(content=text), ephemeral=True)


def _require_known_server(interaction: Interaction) -> None:
    """Just after a login the bot lacks a server's roles and categories, which tell who is a GM and of which kingdom."""
    if interaction.guild and interaction.guild.unavailable:
        raise Refusal("The bot is still connecting to this server, so that wasn't run. Try again in a moment.")


async def _route(interaction: Interaction) -> None:
    custom_id = cast("dict[str, str]", interaction.data)["custom_id"]
    call, games = read_address(custom_id), interaction.client.games
    if press := press_of(interaction, call):
        interaction.extras["press"] = press
        note_what_it_spends(interaction, call, custom_id)
        # The write path checks again under its lock. Checking here also stops a stale control from opening a menu.
        await require_usable(games.database, await games.tables.find(caller_of(interaction)), press)
    await call.route.handler(interaction, *call.arguments)


async def _refuse_press(interaction: Interaction, refusal: Refusal) -> None:
    if in_panel(interaction):
        await back_to_panel(interaction, f"⚠️ {_STALE_PANEL if isinstance(refusal, UsedUp) else refusal}")
    elif isinstance(refusal, UsedUp):
        await refuse_used_up(interaction, refusal)
    else:
        await explain(interaction, refusal)


class Gate(commands.Cog):
    def __init__(self) -> None:
        self.acting, self.typing = InFlight(), InFlight()  # separate, so autocomplete never blocks a command

    async def admit(self, interaction: Interaction) -> bool:
        """Whether to handle the interaction. If so, it counts against the in-flight limits until its task ends."""
        typing, handler = interaction.type is discord.InteractionType.autocomplete, interaction.client.note_handler()
        if interaction.guild_id and not interaction.client.get_guild(interaction.guild_id):
            await (interaction.response.autocomplete([]) if typing else _ask_for_an_invite(interaction))
            return False
        try:
            _require_known_server(interaction)
            leave = (self.typing if typing else self.acting).enter(interaction.guild_id, interaction.user.id)
        except Refusal as refusal:
            await (interaction.response.autocomplete([]) if typing else explain(interaction, refusal))
            return False
        timer = None if typing else watch(interaction, in_place=in_panel(interaction))

        def finish(_: object) -> None:
            leave()
            if timer:
                timer.cancel()

        handler.add_done_callback(finish)
        return True

    async def admit_command(self, interaction: Interaction) -> bool:
        """For a command or an autocomplete, whose options may hold the labels of suggestions."""
        if not await self.admit(interaction):
            return False
        try:
            await read_labels(interaction)
        except Exception as error:
            if interaction.type is discord.InteractionType.autocomplete:
                raise
            await explain(interaction, error)
            return False
        return True

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _ROUTED or not await self.admit(interaction):
            return
        try:
            await _route(interaction)
        except Refusal as refusal:
            await _refuse_press(interaction, refusal)
        except Exception as error:
            await explain(interaction, error)


async def setup(bot: KingdomBot) -> None:
    gate = Gate()
    bot.tree.interaction_check = gate.admit_command  # type: ignore[method-assign]
    bot.tree.error(explain)
    await bot.add_cog(gate)
