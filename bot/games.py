"""The write path: lock the table, play the rules, commit the state with its log entry, and only then reply."""

import asyncio
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.schedule.times import now
from bot.store import campaigns, log
from bot.store.database import Connection, Database
from bot.store.documents import pack_like, unpack
from bot.store.log import Entry, Standing
from bot.table import Caller, Table, TableSettings
from bot.tables import Tables
from rules.action import Action, load_action
from rules.actor import require
from rules.dice import Roller
from rules.game import Context
from rules.gm.approval import held_for_approval
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.play import Result, play
from rules.real_dice import play_with_real_dice
from rules.realm import Realm
from rules.refusal import Refusal
from rules.report import Amendment
from rules.terms import Who

# Writes rows that belong with a new state, inside its transaction and so off the event loop.
Rider = Callable[[Connection, Table], None]
# Sees the table before and after each change, just ahead of its write.
CommitHook = Callable[[Table, Table], Sequence[Rider]]
Marks = Mapping[int, Standing]  # what earlier entries become
_PRUNE_EVERY = 50


class Played(Struct, frozen=True):
    table: Table
    entry: Entry
    asked: Sequence[Decision] = ()


class Games:
    def __init__(self, database: Database, roll: Roller) -> None:
        self.database = database
        self.tables = Tables(database)
        self.roll = roll
        self.commit_hooks: list[CommitHook] = []

    async def play(
        self, caller: Caller, action: Action, confirmed: tuple[str, ...] = (), entered: tuple[int, ...] = ()
    ) -> Played:
        """`entered` holds the d20s that the caller has rolled for it, at a table that rolls its own."""
        async with self.tables.locked(caller) as table:
            return await self.play_locked(caller, table, action, confirmed, entered=entered)

    async def play_locked(
        self,
        caller: Caller,
        table: Table,
        action: Action,
        confirmed: tuple[str, ...],
        alongside: Rider | None = None,
        entered: tuple[int, ...] = (),
    ) -> Played:
        """`play`, for a caller that already holds the table's lock."""
        context = Context(table.actor(caller), table.next_decision, confirmed, turn_due=table.turn_due)
        if table.settings.approval:
            action = held_for_approval(table.for_gm, context.actor, action, table.settings.approval)
        result = self._run(caller, table, table.campaign, action, context, entered)
        entry = Entry(result.replay, result.report, action.dump())
        return await self.commit(
            caller, table, result.campaign, entry, result.asked, result.next_decision, alongside=alongside
        )

    async def amend(
        self,
        caller: Caller,
        entry_id: int,
        how: Amendment | Callable[[Entry], Amendment],
        entered: tuple[int, ...] = (),
    ) -> Played:
        """Play the latest action again from the state before it, with its dice kept and one thing changed."""
        async with self.tables.locked(caller) as table:
            old, snapshot = await log.find_with_snapshot(self.database, table.id, entry_id)
            amendment = how(old) if callable(how) else how
            offered = any(offer.amendment == amendment for offer in old.report.offers)
            require(table.for_gm, table.actor(caller), Who.PLAYERS if offered else Who.GM)
            if table.head != entry_id:
                raise Refusal("That roll stands: only the kingdom's latest action can be changed. The GM can undo.")
            amendments = (*old.context.amendments, amendment)
            context = replace(old.context, amendments=amendments, next_decision=table.next_decision)
            before = unpack(snapshot, table)
            result = self._run(caller, table, before, load_action(old.action), context, entered)
            entry = Entry(result.replay, result.report, old.action, target=entry_id, opens_turn=old.opens_turn)
            marks: Marks = {entry_id: "replaced"}
            return await self.commit(
                caller, table, result.campaign, entry, result.asked, result.next_decision, marks, snapshot
            )

    def _run(
        self,
        caller: Caller,
        table: Table,
        campaign: Campaign,
        action: Action,
        context: Context,
        entered: tuple[int, ...],
    ) -> Result:
        if table.settings.real_dice and caller.member_id and action.takes_real_dice:
            return play_with_real_dice(campaign, action, self.roll, context, entered)
        return play(campaign, action, self.roll, context)

    async def commit(
        self,
        caller: Caller,
        table: Table,
        campaign: Campaign,
        entry: Entry,
        asked: Sequence[Decision] = (),
        next_decision: int = 0,
        marks: Marks | None = None,
        snapshot: bytes | None = None,
        alongside: Rider | None = None,
    ) -> Played:
        """Save a new state and its entry together, holding the table's lock. Undoing it restores `snapshot`."""
        (document, encoded), realm = pack_like(campaign, table), Realm(campaign)
        changed = campaign.kingdom != table.campaign.kingdom or campaign != table.campaign  # the first is far quicker
        if snapshot is None and (changed or entry.report.offers or entry.target):
            snapshot = table.document
        acting, before = entry.kind == "action", Realm(table.campaign)
        opens_turn = entry.opens_turn or (acting and realm.turn > before.turn)
        moved = acting and (realm.turn, realm.founded) != (before.turn, before.founded)
        opening = document if opens_turn or moved or entry.kind == "rewind" else None
        entry = replace(entry, turn=realm.turn, opens_turn=opens_turn, member_id=caller.member_id, at=now())
        after = table
        if snapshot is not None:
            counter = max(next_decision, table.next_decision)
            after = Table(table.id, table.guild_id, table.settings, campaign, document, 0, counter, encoded)

        def write(connection: Connection) -> tuple[Table, int]:
            saved = campaigns.ensure_saved(connection, after)
            entry_id = log.append(connection, saved.id, entry, caller.interaction_id, snapshot, opening)
            if snapshot is not None:
                saved = replace(saved, head=entry_id)
                campaigns.save_campaign(connection, saved)
            for marked, standing in (marks or {}).items():
                log.mark(connection, marked, standing)
            if opening or not entry_id % _PRUNE_EVERY:
                log.prune_snapshots(connection, saved.id)
            return saved, entry_id

        saved, entry_id = await self._write(table, after, write, alongside)
        return Played(saved, replace(entry, id=entry_id), asked)

    async def configure(self, caller: Caller, change: Callable[[Table], TableSettings]) -> Table:
        """Change the table's settings. `change` checks the caller's rights, and may refuse."""
        async with self.tables.locked(caller) as table:
            return await self.save_settings(table, change(table))

    async def save_settings(self, table: Table, settings: TableSettings, alongside: Rider | None = None) -> Table:
        """`configure`, for a caller that already holds the table's lock."""
        if settings == table.settings and table.id and not alongside:
            return table
        after = replace(table, settings=settings)

        def write(connection: Connection) -> tuple[Table, int]:
            saved = campaigns.ensure_saved(connection, after)
            campaigns.save_settings(connection, saved)
            return saved, 0

        return (await self._write(table, after, write, alongside))[0]

    async def _write(
        self, before: Table, after: Table, write: Callable[[Connection], tuple[Table, int]], alongside: Rider | None
    ) -> tuple[Table, int]:
        """`write` gives the table as saved, and the id of any new entry."""
        riders = [rider for hook in self.commit_hooks for rider in hook(before, after)]

        def whole(connection: Connection) -> tuple[Table, int]:
            saved, entry_id = write(connection)
            for rider in (*riders, alongside) if alongside else riders:
                rider(connection, saved)
            return saved, entry_id

        try:
            saved, entry_id = await self.database.write(whole)
        except asyncio.CancelledError:
            self.tables.reload(before.guild_id)  # the write goes on without us
            raise
        self.tables.remember(saved)
        return saved, entry_id
