"""The write path for the steward: many moves are played off the event loop, and committed as one."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from bot.client import KingdomBot
from bot.store import turn_openings
from bot.store.documents import pack
from bot.store.log import LogEntry
from bot.store.turn_openings import Opening
from bot.table import Caller
from bot.write_path import Commit, Played
from rules.advice.steward import Steward
from rules.advice.steward_report import account_of_skip, account_of_turn
from rules.base.terms import Who
from rules.core.actor import require
from rules.core.long_reports import shorten
from rules.model.campaign import Campaign
from rules.model.report import Report

Progress = Callable[[int], Awaitable[None]]  # given the number of turns played so far


async def hand_over(bot: KingdomBot, caller: Caller) -> Played:
    return await _play(bot, caller, Who.PLAYERS, lambda steward: (0 for _ in steward.finish_turn()), account_of_turn)


async def skip_ahead(bot: KingdomBot, caller: Caller, turns: int, progress: Progress) -> Played:
    return await _play(bot, caller, Who.GM, lambda steward: steward.skip_turns(turns), account_of_skip, progress)


async def _play(
    bot: KingdomBot,
    caller: Caller,
    who: Who,
    work: Callable[[Steward], Iterator[int]],
    account: Callable[[Campaign, Steward], Report],
    progress: Progress | None = None,
) -> Played:
    async with bot.games.tables.locked(caller) as table:
        context = table.context(caller)
        require(table.for_players, context.actor, who)
        steward = Steward(table.campaign, bot.games.roll, context, table.settings.approvals)
        moves, opened, heavy = work(steward), list[int](), partial(bot.workers.heavy, table.guild_id)
        await turn_openings.drop_unused(bot.database, table.id)
        turn = table.turn
        # A move at a time, so that other servers' work gets its turn in between.
        while (over := await heavy(partial(next, moves, None))) is not None:
            if steward.campaign.turn > turn:
                # Stored at once, so that a long skip takes no more memory than a short one.
                turn = steward.campaign.turn
                opening = Opening(turn, await heavy(partial(pack, steward.campaign)))
                opened.append(await bot.database.write(turn_openings.store, table.id, opening))
            if progress:
                await progress(over)
        report = await heavy(partial(account, table.campaign, steward))
        await heavy(partial(shorten, report))
        asked = [decision for decision in steward.campaign.decisions if decision.number >= table.next_decision]
        entry = LogEntry(context, report)  # without an action, since it is never replayed
        commit = Commit(steward.campaign, entry, asked, steward.context.next_decision, openings=opened, allowance=1)
        return await bot.games.commit(caller, table, commit)
