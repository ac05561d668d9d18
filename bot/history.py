"""Going back. It restores saved documents rather than reversing rules, so it works across any change of rules."""

from bot.games import Games, Marks, Played
from bot.store import log
from bot.store.documents import unpack
from bot.store.log import KEPT_SNAPSHOTS, Entry
from bot.table import Caller, Table
from rules.actor import require
from rules.chronicle.retelling import holdings_moved, retold
from rules.game import Context
from rules.model.campaign import Campaign
from rules.refusal import Refusal
from rules.report import Change, Report
from rules.terms import Who
from rules.wording import listed


async def undo(games: Games, caller: Caller) -> Played:
    async with games.tables.locked(caller) as table:
        context = _as_gm(table, caller)
        undone = await log.latest_undoable(games.database, table.id)
        if undone is None:
            raise Refusal(f"There is nothing to undo. Past the last {KEPT_SNAPSHOTS} actions, use `/gm rewind`.")
        campaign = unpack(await log.snapshot_before(games.database, undone.id), table)
        report = retold(undone.report, "Undone", "Taken back", table.campaign, campaign)
        entry = Entry(context, report, kind="undo", target=undone.id)
        return await _restore(games, caller, table, campaign, entry, {undone.id: "undone"})


async def redo(games: Games, caller: Caller) -> Played:
    async with games.tables.locked(caller) as table:
        context = _as_gm(table, caller)
        undoing = await log.latest_redoable(games.database, table.id)
        if undoing is None or undoing.target is None:
            raise Refusal("There is nothing to redo. An undo can be redone only until the next action.")
        redone = await log.find_entry(games.database, table.id, undoing.target)
        campaign = unpack(await log.snapshot_before(games.database, undoing.id), table)
        report = retold(redone.report, "Redone", "It stands again", table.campaign, campaign)
        entry = Entry(context, report, kind="redo", target=redone.id)
        return await _restore(games, caller, table, campaign, entry, {undoing.id: "undone", redone.id: "stands"})


async def rewind(games: Games, caller: Caller, turn: int | None) -> Played:
    """To just after a turn's Upkeep, by default the latest turn's. Turn 0 is the founding."""
    async with games.tables.locked(caller) as table:
        context = _as_gm(table, caller)
        now, name = table.turn, table.for_gm.kingdom.name
        turn = now if turn is None else turn
        openings = await log.openings(games.database, table.id)
        if turn not in openings:
            near = sorted(sorted(openings, key=lambda kept: abs(kept - turn))[:3])
            raise Refusal(f"There is no start of turn {turn} to go back to. Try turn {listed(map(str, near), 'or')}.")
        campaign = unpack(await log.opening_of(games.database, openings[turn]), table)
        if campaign == table.campaign:
            raise Refusal(f"{name} is at the start of turn {turn} already.")
        moment = f"the start of turn {turn}, just after its Upkeep" if turn else "its founding"
        why = "the GM rewound it" + f" from turn {now}" * (now != turn)
        change = Change(f"{name} is back at {moment}", why)
        title = f"Rewind to turn {turn}" if turn else "Rewind to the founding"
        footer = "/log keeps what happened. /gm undo takes this back."
        report = Report(title, changes=[change, *holdings_moved(table.campaign, campaign)], footer=footer)
        return await _restore(games, caller, table, campaign, Entry(context, report, kind="rewind"), {})


def _as_gm(table: Table, caller: Caller) -> Context:
    actor = table.actor(caller)
    require(table.for_gm, actor, Who.GM)
    return Context(actor)


async def _restore(
    games: Games, caller: Caller, table: Table, campaign: Campaign, entry: Entry, marks: Marks
) -> Played:
    reopened = [decision for decision in campaign.decisions if decision not in table.campaign.decisions]
    return await games.commit(caller, table, campaign, entry, reopened, marks=marks)
