"""The write path: lock the table, play the rules, commit the state with its log entry, and only then reply."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.campaign_size import IMPORT_ALLOWANCE, StoredSize, is_large, require_room, size_of
from bot.schedule.recurrence import now
from bot.store import campaigns, log, turn_openings
from bot.store.database import Connection, Database
from bot.store.documents import compress, encode
from bot.store.log import LogEntry, Standing
from bot.store.turn_openings import Opening
from bot.table import Caller, Table, TableSettings
from bot.table_cache import TableCache
from bot.workers import Made, Workers
from rules.base.dice import Roller
from rules.core.action import Action
from rules.core.game import Context
from rules.council.approval import held_for_approval
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.play import Result, must_always_fit, play, play_with_real_dice
from rules.preparation import part_of

# Writes rows that belong with a new state, inside its transaction.
ExtraWrite = Callable[[Connection, Table], Awaitable[None]]
# Given the table before and after each change, it returns the extra writes for that transaction.
CommitHook = Callable[[Table, Table], Sequence[ExtraWrite]]
_PRUNE_EVERY = 50


class Played(Struct, frozen=True):
    table: Table
    entry: LogEntry
    asked: Sequence[Decision] = ()


class Packed(NamedTuple):
    document: bytes
    size: StoredSize


class Commit(Struct, frozen=True):
    """A new state, and all that is saved with it."""

    campaign: Campaign
    entry: LogEntry
    asked: Sequence[Decision] = ()
    next_decision: int = 0
    marks: Mapping[int, Standing] = {}  # new standings for earlier entries
    snapshot: bytes | None = None  # what undoing it restores, if not the state before
    # New rewind targets, each whole or as its stored id. By default, the new state if it opens a turn.
    openings: Sequence[Opening | int] | None = None
    alongside: ExtraWrite | None = None
    allowance: float | None = None  # a factor on the kingdom's size limits; None for no limit
    packed: Packed | None = None  # see `with_packed`


def commit_of(table: Table, action: Action, result: Result, dumped: str, alongside: ExtraWrite | None = None) -> Commit:
    entry = LogEntry(result.replay, result.report, dumped, part=part_of(action, table.campaign, result.campaign))
    allowance = None
    if not must_always_fit(action):
        allowance = IMPORT_ALLOWANCE if entry.part == "import" else 1
    return Commit(result.campaign, entry, result.asked, result.next_decision, alongside=alongside, allowance=allowance)


def with_packed(table: Table, commit: Commit) -> Commit:
    """Pack the new state now, for a caller that is already off the event loop."""
    return replace(commit, packed=_packed(table, commit, encode(commit.campaign)))


def _packed(table: Table, commit: Commit, json: bytes) -> Packed:
    """Compress the new state, and refuse it if it is too large for one kingdom."""
    document = compress(json)
    size = size_of(json, document)
    if commit.allowance:
        require_room(table.size, size, commit.allowance)
    return Packed(document, size)


class Games:
    def __init__(self, database: Database, roll: Roller) -> None:
        self.database = database
        self.workers = Workers(database.caught_up)
        self.tables = TableCache(database, self.workers)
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
        alongside: ExtraWrite | None = None,
        entered: tuple[int, ...] = (),
    ) -> Played:
        """`play`, for a caller that already holds the table's lock."""
        context = table.context(caller, confirmed)

        def played() -> Commit:
            taken = held_for_approval(table.for_gm, context.actor, action, table.settings.approvals)
            result = self.run(caller, table, table.campaign, taken, context, entered)
            commit = commit_of(table, taken, result, taken.dump(), alongside)
            return with_packed(table, commit) if table.is_large else commit  # saves a second worker job

        return await self.commit(caller, table, await self.work_on(table, played))

    async def work_on(self, table: Table, work: Callable[[], Made]) -> Made:
        """Whatever takes longer as a kingdom grows goes through this, which takes a large one off the event loop."""
        return await self.workers.ordinary(table.guild_id, work, large=table.is_large)

    def run(
        self,
        caller: Caller,
        table: Table,
        campaign: Campaign,
        action: Action,
        context: Context,
        entered: tuple[int, ...],
    ) -> Result:
        """Run the rules with the bot's dice or real ones, as the table has chosen. Nothing is saved."""
        if table.settings.real_dice and caller.member_id and action.takes_real_dice:
            return play_with_real_dice(campaign, action, self.roll, context, entered)
        return play(campaign, action, self.roll, context)

    async def commit(self, caller: Caller, table: Table, commit: Commit) -> Played:
        """Save a new state and its log entry together. Call this holding the table's lock."""
        campaign, entry, snapshot = commit.campaign, commit.entry, commit.snapshot
        (document, size), before = await self.pack(table, commit), table.campaign
        acting = entry.kind == "action"
        if snapshot is None and (not acting or entry.report.offers or campaign != before):
            snapshot = table.document
        opens_turn = entry.opens_turn or (acting and campaign.turn > before.turn)
        entry = replace(entry, turn=campaign.turn, opens_turn=opens_turn, member_id=caller.member_id, at=now())
        opened = commit.openings
        if opened is None:
            imported = entry.part == "import" and snapshot is not None
            opens = opens_turn or imported or (acting and bool(campaign.kingdom) != bool(before.kingdom))
            opened = [Opening(campaign.turn, document, imported)] if opens else []
        after, spent = table, None
        if snapshot is not None:
            spent = caller.press.spends if caller.press else None
            after = replace(
                table,
                settings=table.settings_from_turn(campaign.turn),
                campaign=campaign,
                document=document,
                size=size,
                next_decision=max(commit.next_decision, table.next_decision),
            )
        writes = self._extra_writes(table, await self.tables.ready(after), commit.alongside)
        async with self.tables.transaction(table.guild_id) as connection:
            saved = await campaigns.ensure_saved(connection, after)
            entry_id = await log.append(connection, saved.id, entry, caller.interaction_id, spent, snapshot)
            if commit.marks:
                await log.mark(connection, commit.marks)
            if opened or commit.marks:
                await turn_openings.add(connection, saved.id, entry_id, opened)
                saved = replace(saved, opening=await turn_openings.latest(connection, saved.id))
            if snapshot is not None:
                saved = replace(saved, head=entry_id)
                await campaigns.save_campaign(connection, saved)
            if saved.settings is not table.settings:
                await campaigns.save_settings(connection, saved)
            kept = log.snapshots_kept(size.packed)
            if opened or kept < log.KEPT_SNAPSHOTS or not entry_id % _PRUNE_EVERY:
                await log.prune_snapshots(connection, saved.id, kept)
            for write in writes:
                await write(connection, saved)
        self.tables.remember(saved)
        return Played(saved, replace(entry, id=entry_id), commit.asked)

    async def pack(self, table: Table, commit: Commit) -> Packed:
        """Pack the new state, and refuse it if it passes the kingdom's or the server's size limit."""
        found = commit.packed
        if not found:  # a small kingdom can become a large one, which shows only once it is encoded
            json = await self.work_on(table, partial(encode, commit.campaign))
            packing = partial(_packed, table, commit, json)
            found = await self.workers.ordinary(table.guild_id, packing, large=is_large(commit.campaign, len(json)))
        if commit.allowance:
            await self.tables.require_room(table, found.size)
        return found

    async def configure(self, caller: Caller, change: Callable[[Table], TableSettings]) -> Table:
        """Change the table's settings. `change` checks the caller's rights, and may refuse."""
        async with self.tables.locked(caller) as table:
            return await self.save_settings(table, change(table))

    async def save_settings(self, table: Table, settings: TableSettings, alongside: ExtraWrite | None = None) -> Table:
        """`configure`, for a caller that already holds the table's lock."""
        if settings == table.settings and table.id and not alongside:
            return table
        after = replace(table, settings=settings)
        writes = self._extra_writes(table, after, alongside)
        async with self.tables.transaction(table.guild_id) as connection:
            saved = await campaigns.ensure_saved(connection, after)
            for write in (campaigns.save_settings, *writes):
                await write(connection, saved)
        self.tables.remember(saved)
        return saved

    def _extra_writes(self, before: Table, after: Table, alongside: ExtraWrite | None) -> list[ExtraWrite]:
        writes = [write for hook in self.commit_hooks for write in hook(before, after)]
        return [*writes, alongside] if alongside else writes
