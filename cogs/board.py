"""The turn board: one message a turn, kept current, from which the whole turn can be played."""

import logging
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Interaction, KingdomBot
from bot.table import Caller, Table, TableSettings, bot_caller
from bot.write_path import Played
from cogs.activity_menus import activities_button, order_select
from cogs.kit.cards import card_button
from cogs.kit.channel_problems import SEND_ERRORS, THREAD_IS_ARCHIVED, why_unsent
from cogs.kit.components import MOST_ROWS, ROW_SIZE, Item, Row, button
from cogs.kit.decision_rows import decision_rows
from cogs.kit.founding_board import founding_board
from cogs.kit.panel_controls import next_button
from cogs.kit.proposal_rows import proposal_row, standings
from cogs.kit.replies import Message, message_at, post, try_post
from cogs.kit.routes import Ticket, ticket_for
from cogs.map import map_button
from cogs.pings import leader_pings, pinging
from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.core.actor import Actor
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.embeds.board import board_embed
from rules.embeds.proposals import standing_lines
from rules.model.orders import Order
from rules.model.report import Placement
from rules.model.turn import Phase
from rules.orders.guidance import OrderQuestion

log = logging.getLogger(__name__)
_DECISION_ROWS = 2
_ANY_LEADER = Actor("", gm=True)
_STEPS = (Step.COMMERCE, Step.LEADERSHIP, Step.REGION, Step.CIVIC)


def board_message(table: Table) -> Message:
    if table.campaign.in_public_founding:
        return founding_board(table)
    realm = table.for_players
    decisions = realm.campaign.decisions
    shown, gm_deciding = decisions[:_DECISION_ROWS], len(decisions) < len(table.campaign.decisions)
    ticket = ticket_for(table)
    controls = _turn_buttons(realm, ticket)
    if len(decisions) > len(shown):
        controls.append(button("More to decide", "decisions", table.id, 0))
    if gm_deciding:
        controls.append(button("Waiting for the GM", "inbox", table.id, 0))
    if own_armies(realm) and realm.kingdom.turn.phase is Phase.ACTIVITIES and len(controls) < ROW_SIZE:
        controls.append(activities_button("All"))  # the Army step has taken its place among the steps
    read_only = [next_button(), button("Advice", "advise"), card_button("Sheet", "sheet"), map_button()]
    read_only.append(card_button("Forecast", "forecast"))
    proposed = standings(table)
    rows = [*decision_rows(table, shown), *filter(None, [proposal_row(table, proposed)])]
    activities = [row for row in _activity_rows(realm, ticket) if row]
    rows += activities[len(rows) + 1 - MOST_ROWS :]  # if rows are short the claim menu goes, which Region also leads to
    rows += [controls, read_only] if len(rows) + 2 <= MOST_ROWS else [[*controls, *read_only][:ROW_SIZE]]
    proposals, paused = standing_lines(realm, proposed), table.settings.paused
    embed = board_embed(realm, shown, table.sidelined, proposals, gm_deciding=gm_deciding, paused=paused)
    return Message(embed, rows)


async def drawn_board(bot: KingdomBot, table: Table) -> Message:
    return await bot.games.work_on(table, partial(board_message, table))


async def adopt_board(bot: KingdomBot, table: Table, channel_id: int, message_id: int) -> None:
    """Make this message the board that is kept current, and delete the previous board."""
    replaced = []

    def with_board(current: Table) -> TableSettings:
        replaced.append(current.settings.board)
        return replace(current.settings, board=(channel_id, message_id))

    latest = await bot.games.configure(bot_caller(table), with_board)
    if (latest.head, latest.sidelined, latest.settings.paused) != (table.head, table.sidelined, table.settings.paused):
        bot.dispatch("board_stale", bot_caller(table))
    for old in filter(None, replaced):
        with suppress(*SEND_ERRORS):
            await message_at(bot, *old).delete()


class Board(commands.Cog):
    def __init__(self, bot: KingdomBot) -> None:
        self.bot = bot
        self._editing: dict[int | None, bool] = {}  # for each board being edited, whether its table has changed since
        self._has_news: set[int] = set()  # tables with a change that nothing but the board will show

    @commands.Cog.listener()
    async def on_played(self, played: Played, channel_id: int | None, interaction: Interaction | None) -> None:
        table = played.table
        if played.entry.report.placement is Placement.BATTLEFIELD:
            return  # Discord allows few edits, and the battle needs them
        if played.entry.report.placement is Placement.BOARD and table.settings.board:
            self._has_news.add(table.id)
        if not played.entry.opens_turn or played.entry.target:
            self.bot.dispatch("board_stale", bot_caller(table))
        elif channel_id := table.settings.channel_id or channel_id:
            message = pinging(await drawn_board(self.bot, table), leader_pings(table))
            failure = "The board couldn't be posted, so no leader was pinged"
            if sent := await try_post(self.bot, channel_id, message, interaction, failure):
                await adopt_board(self.bot, table, channel_id, sent.id)

    @commands.Cog.listener()
    async def on_board_stale(self, caller: Caller) -> None:
        """Redraw the board. All the changes that arrive during an edit are covered by one further edit."""
        already_editing = caller.table_id in self._editing
        self._editing[caller.table_id] = True
        if already_editing:
            return
        try:
            while self._editing[caller.table_id]:
                await self.bot.database.caught_up()
                self._editing[caller.table_id] = False
                with suppress(Refusal):  # the table was deleted meanwhile
                    await self._edit(await self.bot.games.tables.find(caller))
        finally:
            del self._editing[caller.table_id]

    async def _edit(self, table: Table) -> None:
        if not (board := table.settings.board):
            return
        try:
            if table.for_players.founded or table.campaign.in_public_founding:
                await self._redraw(table, board)
            else:
                await message_at(self.bot, *board).delete()
        except discord.NotFound:
            await self.bot.games.configure(bot_caller(table), lambda now: _without_board(now, board))
        except discord.Forbidden as error:
            cause = await why_unsent(self.bot.get_guild(table.guild_id), board[0], error)
            trouble = f"The board couldn't be kept current: {cause}. `/turn show` then brings it back."
            await self.bot.games.configure(bot_caller(table), lambda now: _without_board(now, board, trouble))
            log.warning("Gave up on the board in channel %s: %s", board[0], error)
        except SEND_ERRORS as error:
            log.warning("Couldn't update the board of table %s: %s", table.id, error)

    async def _redraw(self, table: Table, board: tuple[int, int]) -> None:
        has_news = table.id in self._has_news
        self._has_news.discard(table.id)
        message = await drawn_board(self.bot, table)
        parts = message.parts()
        try:
            await message_at(self.bot, *board).edit(embeds=parts["embeds"], view=parts.get("view"))
        except discord.HTTPException as error:
            # An archived thread allows posts, but no edits. A deleted board comes back if news would be lost with it.
            if error.code != THREAD_IS_ARCHIVED and not (has_news and isinstance(error, discord.NotFound)):
                raise
            sent = await post(self.bot, board[0], message)
            await adopt_board(self.bot, table, board[0], sent.id)


def _activity_rows(realm: Realm, ticket: Ticket) -> list[Row]:
    if realm.kingdom.turn.phase is not Phase.ACTIVITIES:
        return []
    claim = order_select(ticket, realm, _ANY_LEADER, Order("claim-hex"), OrderQuestion("hex", "Claim a hex"))
    last = activities_button("Army", Step.ARMY) if own_armies(realm) else activities_button("All")
    return [claim, [*(activities_button(step.label, step) for step in _STEPS), last]]


def _turn_buttons(realm: Realm, ticket: Ticket) -> list[Item]:
    phase = realm.kingdom.turn.phase
    if phase is Phase.OVER:
        start = button(f"Start turn {realm.turn + 1}", "start", ticket, primary=True)
        return [] if realm.kingdom.destroyed else [start]
    end = button("End the turn", "end", ticket)
    return [button("Done", "done", ticket, primary=True), end] if phase is Phase.ACTIVITIES else [end]


def _without_board(table: Table, board: tuple[int, int], trouble: str = "") -> TableSettings:
    """The settings with that board forgotten, unless a newer board has already replaced it."""
    if table.settings.board != board:
        return table.settings
    return replace(table.with_clock(trouble=trouble or table.settings.clock.trouble), board=None)


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Board(bot))
