"""The notice that every leader is done. It is a post, so that it pings the GM, and the turn's end takes its place."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.client import Interaction, KingdomBot
from bot.schedule.scheduled_turns import caller_for
from bot.store import posted_results
from bot.store.errors import StoreError
from bot.store.timers import Timer
from bot.table import Notice, Table, TableSettings, bot_caller
from bot.write_path import Played
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.components import button
from cogs.kit.panel_controls import next_button
from cogs.kit.replies import Message, message_at
from cogs.kit.routes import ticket_for
from cogs.pings import gm_pings, pinging
from cogs.timer_posts import post_for
from rules.base.refusal import Refusal
from rules.embeds.markdown import bold
from rules.turn.who_is_done import everyone_is_done


async def _post(bot: KingdomBot, timer: Timer) -> None:
    table = await bot.games.tables.find(caller_for(timer))
    realm = table.for_players
    if table.settings.paused or realm.turn != timer.about or not _is_true(table):
        return
    text = f"Every leader of {bold(realm.kingdom.name)} is done with turn {realm.turn}. `/turn end` closes it."
    buttons = [button("End the turn", "end", ticket_for(table), primary=True), next_button()]
    message = Message(rows=[buttons], content=text)
    if sent := await post_for(bot, timer, table, pinging(message, gm_pings(bot, table))):
        await _keep_only(bot, table, Notice(sent.channel.id, sent.id))


def _is_true(table: Table) -> bool:
    return everyone_is_done(table.for_players, table.sidelined)


async def _keep_only(bot: KingdomBot, table: Table, new: Notice | None = None) -> None:
    """Remember the latest notice while it is true. Any other is deleted, unless it has become a result."""
    outdated: set[Notice | None] = set()

    def with_notice(latest: Table) -> TableSettings:
        old = latest.settings.all_done_notice
        kept = (new or old) if _is_true(latest) else None
        outdated.update({old, new} - {kept})
        return replace(latest.settings, all_done_notice=kept)

    await bot.games.configure(bot_caller(table), with_notice)
    for notice in filter(None, outdated):
        if not await posted_results.on_message(bot.database, table.id, notice.message_id):
            with suppress(*SEND_ERRORS):
                await message_at(bot, notice.channel_id, notice.message_id).delete()


async def _on_played(bot: KingdomBot, played: Played, channel_id: int | None, interaction: Interaction | None) -> None:
    if played.table.settings.all_done_notice and not _is_true(played.table):
        with suppress(Refusal, StoreError):  # the table was deleted meanwhile, or the bot is stopping
            await _keep_only(bot, played.table)


async def setup(bot: KingdomBot) -> None:
    bot.scheduler.handlers["all-done"] = partial(_post, bot)
    bot.add_listener(partial(_on_played, bot), "on_played")
