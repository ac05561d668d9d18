"""Keeping the channel level with the battle, whatever changed it.

The battlefield is edited after each move. As a round ends it becomes that round's summary, and a new battlefield is
posted below, so that a round adds one message and the buttons never scroll away.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Interaction, KingdomBot
from bot.store.errors import StoreError
from bot.table import BattleMessages, Table, bot_caller
from bot.write_path import Played
from cogs.kit.battlefield_message import drawn_battlefield
from cogs.kit.channel_problems import SEND_ERRORS, THREAD_IS_ARCHIVED, why_unsent
from cogs.kit.replies import Editor, Message, message_at, post, warn
from cogs.kit.viewer import caller_of
from cogs.pings import gm_pings, leader_pings, pinging
from rules.armies.commanders import commander_roles
from rules.base.refusal import Refusal
from rules.embeds.battle import round_summary
from rules.embeds.markdown import bold
from rules.model.armies import Forces
from rules.model.battles import Battle
from rules.model.campaign import Campaign

log = logging.getLogger(__name__)
_LOCKS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by table, while anything is redrawing it


class Battlefield(commands.Cog):
    def __init__(self, bot: KingdomBot) -> None:
        self.bot = bot
        self._seen: dict[int, tuple[Battle, Forces]] = {}  # by table, so that other actions redraw nothing

    @commands.Cog.listener()
    async def on_played(self, played: Played, channel_id: int | None, interaction: Interaction | None) -> None:
        table = played.table
        shown, campaign = table.settings.battlefield, table.campaign
        before = self._seen.pop(table.id, None)
        if campaign.battle:
            self._seen[table.id] = campaign.battle, campaign.forces
            is_stale = self._seen[table.id] != before or not shown
        else:
            is_stale = bool(shown and (not shown.is_over or shown.battle > campaign.battles_begun))
        if is_stale:
            await self.on_battlefield_stale(table, channel_id, interaction)

    @commands.Cog.listener()
    async def on_battlefield_stale(self, table: Table, channel_id: int | None, interaction: Interaction | None) -> None:
        with suppress(Refusal, StoreError):  # the table was deleted meanwhile, or the bot is stopping
            await update_battlefield(self.bot, table, table.settings.channel_id or channel_id, interaction)


async def update_battlefield(
    bot: KingdomBot, table: Table, channel_id: int | None, interaction: Interaction | None
) -> None:
    """Updates are made one at a time, each from the latest state. A new battle is posted in `channel_id`."""
    async with _LOCKS.setdefault(table.id, asyncio.Lock()):
        table = await bot.games.tables.find(bot_caller(table))
        update, campaign = _Update(bot, table, interaction), table.for_players.campaign
        shown = table.settings.battlefield
        try:
            if shown and shown.battle > campaign.battles_begun:  # it was undone
                await update.delete(shown, (shown.message_id, shown.call_id, *shown.summaries.values()))
                shown = None
            elif shown:
                shown = await update.follow(shown, _numbered(campaign, shown.battle))
            if campaign.battle and channel_id and not (shown and shown.battle == campaign.battle.number):
                shown = await update.begin(campaign.battle, channel_id)
        except SEND_ERRORS as error:
            channel_id = shown.channel_id if shown and not shown.is_over else channel_id
            log.warning("Couldn't show the battle of table %s: %s", table.id, error)
            if interaction and channel_id:
                cause = await why_unsent(interaction.guild, channel_id, error)
                await warn(interaction, f"The battlefield couldn't be shown: {cause}. `/battle show` brings it back.")
        await _keep(bot, table, shown)


async def adopt_battlefield(bot: KingdomBot, table: Table, battle: Battle, channel_id: int, message_id: int) -> None:
    """Make this message, drawn from `table`, the battlefield that is kept current, and delete the previous one."""
    async with _LOCKS.setdefault(table.id, asyncio.Lock()):
        latest = await bot.games.tables.find(bot_caller(table))
        old = latest.settings.battlefield
        new = BattleMessages(battle.number, channel_id, message_id, battle.round, battle.turn, bool(battle.outcome))
        if old and old.battle == battle.number:
            await _Update(bot, latest, None).delete(old, (old.message_id, old.call_id))
            new = replace(new, summaries=old.summaries if old.channel_id == channel_id else {})
        await _keep(bot, latest, new)
    if latest.head != table.head:
        bot.dispatch("battlefield_stale", latest, channel_id, None)


def _numbered(campaign: Campaign, number: int) -> Battle | None:
    return next((it for it in (campaign.battle, campaign.last_battle) if it and it.number == number), None)


async def _keep(bot: KingdomBot, table: Table, shown: BattleMessages | None) -> None:
    if shown != table.settings.battlefield:
        await bot.games.configure(bot_caller(table), lambda latest: replace(latest.settings, battlefield=shown))


class _Update:
    def __init__(self, bot: KingdomBot, table: Table, interaction: Interaction | None) -> None:
        self.bot, self.table, self.interaction = bot, table, interaction

    async def begin(self, battle: Battle, channel_id: int) -> BattleMessages:
        self.bot.dispatch("board_stale", bot_caller(self.table))  # its armies have left the Army step
        pings = self._pings(battle) or ([] if battle.outcome else leader_pings(self.table))
        message_id = await self._post(channel_id, await drawn_battlefield(self.bot, self.table, battle), pings)
        return BattleMessages(battle.number, channel_id, message_id, battle.round, battle.turn, bool(battle.outcome))

    async def follow(self, shown: BattleMessages, battle: Battle | None) -> BattleMessages:
        """`battle` is None if the game no longer has it, and then the battlefield only loses its buttons."""
        if shown.is_over and (not battle or (battle.outcome and battle.turn == shown.turn)):
            return shown
        if not battle:
            await self.delete(shown, [shown.call_id])
            with suppress(discord.NotFound):
                await self._editor(shown)(view=None)
            return replace(shown, is_over=True, call_id=None)
        is_new_turn = battle.turn != shown.turn or bool(battle.outcome)
        pings = self._pings(battle) if is_new_turn else []
        field = await drawn_battlefield(self.bot, self.table, battle)
        summaries = {number: it for number, it in shown.summaries.items() if number < battle.round}
        outdated = {*shown.summaries.values()} - {*summaries.values()}
        message_id, call_id = shown.message_id, None if is_new_turn else shown.call_id
        if battle.round > shown.round and not battle.outcome:  # the last message is then the result, with its check
            message_id = await self._post(shown.channel_id, field, pings)
            summaries[battle.round - 1] = await self._summarise(shown, battle)
        elif await self._edit(shown, field):
            call_id = call_id or await self._call(shown.channel_id, battle, pings)
        else:
            message_id = await self._post(shown.channel_id, field, pings)
        await self.delete(shown, [*outdated, shown.call_id if is_new_turn else None])
        where = battle.number, shown.channel_id, message_id
        return BattleMessages(*where, battle.round, battle.turn, bool(battle.outcome), call_id, summaries)

    async def delete(self, shown: BattleMessages, message_ids: Iterable[int | None]) -> None:
        for message_id in filter(None, message_ids):
            with suppress(*SEND_ERRORS):
                await message_at(self.bot, shown.channel_id, message_id).delete()

    def _pings(self, battle: Battle) -> list[discord.Object]:
        """For whoever commands the army that is up, if anybody does."""
        realm, fighter = self.table.for_players, battle.fighters[battle.up]
        if battle.outcome:
            return []
        if fighter.enemy:
            return gm_pings(self.bot, self.table)
        return leader_pings(self.table, commander_roles(realm, fighter.army)[:1])

    async def _call(self, channel_id: int, battle: Battle, pings: list[discord.Object]) -> int | None:
        """An edit notifies nobody, so a ping needs a post. Whoever has just acted needs none."""
        fighter, interaction = battle.fighters[battle.up], self.interaction
        if interaction and fighter.enemy and self.table.actor(caller_of(interaction)).gm:
            return None
        if not (pings := [ping for ping in pings if not (interaction and ping.id == interaction.user.id)]):
            return None
        call = pinging(Message(content=f"{bold(fighter.name)} is up."), pings)
        with suppress(*SEND_ERRORS):
            return (await post(self.bot, channel_id, call)).id
        return None

    async def _post(self, channel_id: int, field: Message, pings: list[discord.Object]) -> int:
        return (await post(self.bot, channel_id, pinging(field, pings))).id

    async def _edit(self, shown: BattleMessages, field: Message) -> bool:
        """Gives False if the message is gone, or can't be edited where it is."""
        try:
            await self._editor(shown)(**field.replacing_parts(), attachments=field.files())
        except discord.HTTPException as error:
            if isinstance(error, discord.NotFound) or error.code == THREAD_IS_ARCHIVED:
                return False
            raise
        return True

    async def _summarise(self, shown: BattleMessages, battle: Battle) -> int:
        summary = round_summary(self.table.for_players, battle)
        with suppress(*SEND_ERRORS):  # if it was deleted, the log still has the round
            await self._editor(shown)(content=None, embeds=[summary], attachments=[], view=None)
        return shown.message_id

    def _editor(self, shown: BattleMessages) -> Editor:
        """A press's own token, if it can be: Discord allows a bot only about one other edit a second in a channel."""
        pressed = self.interaction
        is_held_open = pressed and pressed.response.type is discord.InteractionResponseType.deferred_message_update
        if pressed and is_held_open and pressed.message and pressed.message.id == shown.message_id:
            return pressed.edit_original_response
        return message_at(self.bot, shown.channel_id, shown.message_id).edit


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Battlefield(bot))
