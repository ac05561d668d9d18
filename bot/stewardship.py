"""The write path for the steward: many moves are played off the event loop, and committed as one."""

from collections.abc import Awaitable, Callable, Iterator

from bot.client import KingdomBot
from bot.games import Commit, Played
from bot.store.documents import pack
from bot.store.log import Entry
from bot.store.openings import Opening
from bot.table import Caller
from rules.advice.accounts import account_of_skip, account_of_turn
from rules.advice.steward import Steward
from rules.model.campaign import Campaign
from rules.realm import Realm
from rules.report import Report

Progress = Callable[[int], Awaitable[None]]  # given the turns that are over


async def hand_over(bot: KingdomBot, caller: Caller) -> Played:
    return await _serve(bot, caller, lambda steward: (0 for _ in steward.finish_turn()), account_of_turn)


async def skip_ahead(bot: KingdomBot, caller: Caller, turns: int, progress: Progress) -> Played:
    return await _serve(bot, caller, lambda steward: steward.skip_turns(turns), account_of_skip, progress)


async def _serve(
    bot: KingdomBot,
    caller: Caller,
    work: Callable[[Steward], Iterator[int]],
    account: Callable[[Campaign, Steward], Report],
    progress: Progress | None = None,
) -> Played:
    async with bot.games.tables.locked(caller) as table:
        context = table.context(caller)
        steward = Steward(table.campaign, bot.games.roll, context, table.settings.approval)
        moves, openings = work(steward), list[Opening]()

        def move() -> int | None:
            turn, over = Realm(steward.campaign).turn, next(moves, None)
            if (reached := Realm(steward.campaign).turn) > turn:
                openings.append(Opening(reached, pack(steward.campaign)))
            return over

        # A move at a time, so that other guilds' advice and pictures get their turn in between.
        while (over := await bot.off_the_loop(move)) is not None:
            if progress:
                await progress(over)
        report = await bot.off_the_loop(lambda: account(table.campaign, steward))
        asked = [decision for decision in steward.campaign.decisions if decision.number >= table.next_decision]
        entry = Entry(context, report)  # without an action, since it is never replayed
        commit = Commit(steward.campaign, entry, asked, steward.context.next_decision, openings=openings)
        return await bot.games.commit(caller, table, commit)
