"""Undo and redo. They restore saved documents rather than reversing rules, so they work across any change of rules."""

from bot.games import Commit, Games, Played
from bot.store import log
from bot.store.documents import unpack
from bot.store.log import KEPT_SNAPSHOTS, Entry
from bot.table import Caller, Table
from rules.actor import require
from rules.chronicle.retelling import retold
from rules.game import Context
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.refusal import Refusal
from rules.terms import Who


async def undo(games: Games, caller: Caller) -> Played:
    async with games.tables.locked(caller) as table:
        context = as_gm(table, caller)
        undone = await log.latest_undoable(games.database, table.id)
        if undone is None:
            raise Refusal(f"There is nothing to undo. Past the last {KEPT_SNAPSHOTS} actions, use `/gm rewind`.")
        campaign = unpack(await log.snapshot_before(games.database, undone.id), table)
        report = retold(undone.report, "Undone", "Taken back", table.campaign, campaign)
        entry = Entry(context, report, kind="undo", target=undone.id)
        commit = Commit(campaign, entry, reopened(table, campaign), marks={undone.id: "undone"})
        return await games.commit(caller, table, commit)


async def redo(games: Games, caller: Caller) -> Played:
    async with games.tables.locked(caller) as table:
        context = as_gm(table, caller)
        undoing = await log.latest_redoable(games.database, table.id)
        if undoing is None or undoing.target is None:
            raise Refusal("There is nothing to redo. An undo can be redone only until the next action.")
        redone = await log.find_entry(games.database, table.id, undoing.target)
        campaign = unpack(await log.snapshot_before(games.database, undoing.id), table)
        report = retold(redone.report, "Redone", "It stands again", table.campaign, campaign)
        entry = Entry(context, report, kind="redo", target=redone.id)
        commit = Commit(campaign, entry, reopened(table, campaign), marks={undoing.id: "undone", redone.id: "stands"})
        return await games.commit(caller, table, commit)


def as_gm(table: Table, caller: Caller) -> Context:
    actor = table.actor(caller)
    require(table.for_gm, actor, Who.GM)
    return Context(actor)


def reopened(table: Table, restored: Campaign) -> list[Decision]:
    return [decision for decision in restored.decisions if decision not in table.campaign.decisions]
