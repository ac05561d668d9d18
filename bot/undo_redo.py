"""Undo and redo. They restore saved documents rather than reversing rules, so they work across any change of rules."""

from collections.abc import Callable
from functools import partial

from bot.cached_realms import campaign_in
from bot.store import log
from bot.store.documents import unpacks_large
from bot.store.log import LogEntry
from bot.table import Caller, Table
from bot.write_path import Commit, Games, Played
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.chronicle.undo_summary import retold
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.model.report import Report


async def undo(games: Games, caller: Caller) -> Played:
    async with games.tables.locked(caller) as table:
        table.require(caller, Who.GM)
        undone = await log.latest_undoable(games.database, table.id)
        if undone is None:
            kept = log.snapshots_kept(table.size.packed)
            raise Refusal(f"There is nothing to undo. Past the last {kept} actions, use `/gm rewind`.")
        retell = partial(retold, undone.report, "Undone", "Taken back")
        campaign, report, asked = await _restored(games, table, undone.id, retell)
        entry = LogEntry(table.context(caller), report, kind="undo", target=undone.id)
        commit = Commit(campaign, entry, asked, marks={undone.id: "undone"})
        return await games.commit(caller, table, commit)


async def redo(games: Games, caller: Caller) -> Played:
    async with games.tables.locked(caller) as table:
        table.require(caller, Who.GM)
        undoing = await log.latest_redoable(games.database, table.id)
        if undoing is None or undoing.target is None:
            raise Refusal("There is nothing to redo. An undo can be redone only until the next action.")
        redone = await log.find_entry(games.database, table.id, undoing.target)
        retell = partial(retold, redone.report, "Redone", "It stands again")
        campaign, report, asked = await _restored(games, table, undoing.id, retell)
        entry = LogEntry(table.context(caller), report, kind="redo", target=redone.id)
        commit = Commit(campaign, entry, asked, marks={undoing.id: "undone", redone.id: "stands"})
        return await games.commit(caller, table, commit)


async def _restored(
    games: Games, table: Table, entry_id: int, retell: Callable[[Campaign, Campaign], Report]
) -> tuple[Campaign, Report, list[Decision]]:
    """The state before an entry, what going back to it changes, and the decisions that it opens again."""
    snapshot = await log.snapshot_before(games.database, entry_id)

    def restore() -> tuple[Campaign, Report, list[Decision]]:
        campaign = campaign_in(table.guild_id, snapshot)
        return campaign, retell(table.campaign, campaign), reopened(table, campaign)

    return await games.workers.ordinary(table.guild_id, restore, large=table.is_large or unpacks_large(snapshot))


def reopened(table: Table, restored: Campaign) -> list[Decision]:
    """The decisions that are open in `restored`, but not in the table's present state."""
    still_open = {decision.number: decision for decision in table.campaign.decisions}
    return [decision for decision in restored.decisions if still_open.get(decision.number) != decision]
