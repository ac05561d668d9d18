"""Where the table reads of a played action: in a new post, on an earlier result, or only on the board."""

from typing import NamedTuple

from bot.schedule.recurrence import MINUTE, now
from bot.store import log, posted_results
from bot.store.database import Database
from bot.store.posted_results import Posted
from bot.write_path import Played
from cogs.kit.result_message import concerns_the_table, posted_at
from rules.base.terms import Who
from rules.checks.roll import checks_in
from rules.embeds.result import visible_decisions
from rules.model.report import Placement

_RUN_LASTS = 60 * MINUTE  # after its last edit. By then the table has read it, and would miss an addition


class Place(NamedTuple):
    placement: Placement
    home: Posted | None = None  # the result that it belongs to
    joins: bool = False  # whether it is added to that result. If it is posted instead, that result is only redrawn


async def place_of(
    database: Database, played: Played, channel_id: int | None, *, private: bool, follows: int = 0
) -> Place:
    """`channel_id` is where it would be posted, and `private` is for the GM's work.

    `follows` is the log entry whose follow-up button it came from, if any.
    """
    entry, table = played.entry, played.table
    if entry.kind != "action":
        return Place(Placement.BOARD if await _reverts_the_board(database, played) else Placement.POST)
    placement = entry.report.placement
    if placement is Placement.BATTLEFIELD:
        return Place(placement)
    if placement is Placement.BOARD:
        return Place(Placement.POST if _lacks_a_board(played) or _calls_the_gm(played) else placement)
    if home := await _home(database, played, follows):
        is_late_roll = bool(checks_in(entry.report)) and not entry.target and home.entry_id < table.opening
        return Place(placement, home, joins=not (is_late_roll or _calls_the_gm(played)))
    if placement is Placement.EDITS or placement is Placement.UPKEEP or (private and _is_an_edit(played)):
        run = await posted_results.open_run(database, table.id, now() - _RUN_LASTS)
        if run and run.channel_id == channel_id and concerns_the_table(played) and not _calls_the_gm(played):
            return Place(Placement.EDITS, run, joins=True)
        return Place(Placement.EDITS)
    return Place(placement)


async def _home(database: Database, played: Played, follows: int) -> Posted | None:
    entry, table = played.entry, played.table
    if entry.target:
        return await posted_results.of_entry(database, table.id, entry.target)
    if entry.report.answers:
        return await posted_results.asking(database, table.id, entry.report.answers)
    if entry.report.placement is Placement.TURN_END:
        begun = await posted_results.latest_standing(database, table.id, Placement.TURN_END, table.opening)
        return begun or await _all_done_notice(database, played)
    if entry.report.placement is Placement.UPKEEP:
        return await posted_results.of_entry(database, table.id, table.opening)
    if follows and not (entry.opens_turn or checks_in(entry.report)):
        return await posted_results.of_entry(database, table.id, follows)
    return None


async def _all_done_notice(database: Database, played: Played) -> Posted | None:
    """The turn's end is written over the notice, unless that would put it above one of the turn's results."""
    notice = played.table.settings.all_done_notice
    if not notice or await posted_results.newer_than(database, played.table.id, notice.message_id):
        return None
    return posted_at(played, notice.channel_id, notice.message_id, Placement.TURN_END)


def _is_an_edit(played: Played) -> bool:
    """A roll, a new turn, an import or a question for the players is news, which the table might miss in an edit."""
    entry = played.entry
    asks = visible_decisions(played.asked, for_gm=False)
    is_news = entry.opens_turn or entry.part == "import" or checks_in(entry.report) or asks
    return entry.report.placement is Placement.POST and not is_news


def _calls_the_gm(played: Played) -> bool:
    """Whether the GM needs a ping, which only a post gives. One ping does for a whole queue of requests."""
    context, report = played.entry.context, played.entry.report
    kinds = {decision.kind for decision in played.asked if decision.who is Who.GM}
    if report.placement is Placement.BOARD:
        earlier = (it for it in played.table.campaign.decisions if it.number < context.next_decision)
        kinds -= {decision.kind for decision in earlier if decision.who is Who.GM}
    return bool(kinds) and not (context.amended_by or context.actor).gm


def _lacks_a_board(played: Played) -> bool:
    return played.table.campaign.kingdom is not None and played.table.settings.board is None


async def _reverts_the_board(database: Database, played: Played) -> bool:
    """Whether this is an undo or redo of something that only the board showed."""
    entry, table = played.entry, played.table
    if entry.kind == "rewind" or not entry.target or _lacks_a_board(played):
        return False
    reverted = await log.find_entry(database, table.id, entry.target)
    is_bookkeeping = reverted.report.placement is Placement.BOARD
    return is_bookkeeping and not await posted_results.of_entry(database, table.id, entry.target)
