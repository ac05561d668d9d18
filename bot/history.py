"""Going back. It restores saved documents rather than reversing rules, so it works across any change of rules."""

from msgspec.structs import replace

from bot.games import Games, Played
from bot.store import campaigns, log
from bot.store.log import Entry
from bot.table import Caller
from rules.actor import require
from rules.game import Context
from rules.refusal import Refusal
from rules.report import Report
from rules.terms import Who


async def undo(games: Games, caller: Caller) -> Played:
    async with games.tables.locked(caller) as table:
        actor = table.actor(caller)
        require(table.for_gm, actor, Who.GM)
        undone = await log.latest_undoable(games.database, table.id)
        if undone is None:
            raise Refusal("There is nothing to undo.")
        campaign = campaigns.unpack(await log.snapshot_before(games.database, undone.id))
        taken_back = [replace(change, section="Taken back") for change in undone.report.changes]
        entry = Entry(Context(actor), Report(f"Undone: {undone.report.title}", None, taken_back), "", "undo", undone.id)
        reopened = [decision for decision in campaign.decisions if decision not in table.campaign.decisions]
        return await games.commit(caller, table, campaign, entry, reopened, target_becomes="undone")
