"""Changing a roll after it has been seen: its action is played again from the state before, with its dice kept."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.cached_realms import campaign_in
from bot.store import log
from bot.store.database import Database
from bot.store.documents import pack, unpacks_large
from bot.store.log import LogEntry
from bot.table import Caller, Table
from bot.write_path import Commit, Games, Played
from rules.base.dice import Roller
from rules.base.refusal import NeedsConfirmation, Refusal
from rules.base.terms import Degree, Who
from rules.checks.amendments import AMENDMENT_KINDS
from rules.checks.roll import checks_in
from rules.core.action import load_action
from rules.core.actor import require
from rules.model.campaign import Campaign
from rules.model.report import Amendment
from rules.play import play

MOST_ASIDES = 50
_STANDS = "That roll stands: the game has moved on from it. The GM can undo."


async def amend(
    games: Games,
    caller: Caller,
    entry_id: int,
    amendment: Amendment,
    confirmed: tuple[str, ...] = (),
    entered: tuple[int, ...] = (),
) -> Played:
    async with games.tables.locked(caller) as table:
        old, snapshot = await log.find_with_snapshot(games.database, table.id, entry_id)
        actor = table.actor(caller)
        offered = any(offer.amendment == amendment for offer in old.report.offers)
        require(table.for_gm, actor, Who.PLAYERS if offered else Who.GM)
        if not old.action:
            raise Refusal("The steward's rolls can't be changed one by one. `/gm undo` takes back all of its moves.")
        if (later := await asides_since(games.database, table, old)) is None:
            raise Refusal(_STANDS)
        if old.member_id != caller.member_id:
            confirmed = _confirm_risking_a_success(old, amendment, confirmed)
        large = table.is_large or bool(snapshot and unpacks_large(snapshot))
        work = partial(games.workers.ordinary, table.guild_id, large=large)
        before = await work(partial(campaign_in, table.guild_id, snapshot)) if snapshot else table.campaign
        moved: dict[int, bytes] = {}
        if not snapshot:  # a bare check changed nothing, so no aside needs moving ahead of it
            await work(lambda: _require_same(table.campaign, _replayed(table.campaign, old, games.roll)))
        elif later:
            asides = [(await log.find_with_snapshot(games.database, table.id, aside))[0] for aside in later]
            moving = partial(_move_ahead, asides, old, before, table, games.roll)
            before, snapshot, moved = await games.workers.heavy(table.guild_id, moving)
        amendments = (*old.context.amendments, amendment)
        context = replace(old.context, amendments=amendments, amended_by=actor, next_decision=table.next_decision)
        # Since an upgrade, the action may give a warning that it didn't when it was rolled.
        context = replace(context, confirmed=(*context.confirmed, *confirmed))
        result = await work(lambda: games.run(caller, table, before, load_action(old.action), context, entered))
        entry = LogEntry(result.replay, result.report, old.action, target=entry_id, opens_turn=old.opens_turn)
        commit = Commit(result.campaign, entry, result.asked, result.next_decision, {entry_id: "replaced"}, snapshot)
        if moved:
            commit = replace(commit, alongside=lambda connection, _: log.replace_snapshots(connection, moved))
        return await games.commit(caller, table, commit)


async def asides_since(database: Database, table: Table, roll: LogEntry) -> list[int] | None:
    """The ids of the asides and preparation since a roll, or None if the roll can no longer be changed."""
    if roll.standing != "stands":
        return None
    most = min(MOST_ASIDES, log.snapshots_kept(table.size.packed) // 4)  # a reroll writes each one's snapshot anew
    later = [] if roll.id == table.head else await log.changes_since(database, table.id, roll.id, most + 1)
    if len(later) > most or any(part not in ("aside", "preparation") for _, part in later):
        return None
    return [entry_id for entry_id, _ in later]


def _move_ahead(
    asides: Sequence[LogEntry], roll: LogEntry, before: Campaign, table: Table, roller: Roller
) -> tuple[Campaign, bytes, dict[int, bytes]]:
    """Replay the asides before the roll instead of after it, and refuse unless the game comes out the same.

    Returns the new state before the roll, that state packed, and each aside's new undo snapshot.
    """
    snapshots = {}
    for aside in asides:
        snapshots[aside.id] = pack(before)
        before = _replayed(before, aside, roller)
    _require_same(table.campaign, _replayed(before, roll, roller))
    return before, pack(before), snapshots


def _replayed(campaign: Campaign, entry: LogEntry, roller: Roller) -> Campaign:
    if not entry.action:
        raise Refusal(_STANDS)
    try:
        return play(campaign, load_action(entry.action), roller, entry.context).campaign
    except Refusal as refusal:
        raise Refusal(_STANDS) from refusal


def _require_same(present: Campaign, replayed: Campaign) -> None:
    if replayed != present:
        raise Refusal(_STANDS)


def _confirm_risking_a_success(roll: LogEntry, amendment: Amendment, confirmed: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the other confirmations, which are the action's own."""
    if not AMENDMENT_KINDS[amendment.use].rolls or checks_in(roll.report)[amendment.check].degree < Degree.SUCCESS:
        return confirmed
    who = (roll.context.amended_by or roll.context.actor).name
    warning = f"{who} succeeded at {roll.report.title}. Roll it again? The new die stands, even if it fails."
    if warning not in confirmed:
        raise NeedsConfirmation(warning, "Reroll anyway")
    return tuple(other for other in confirmed if other != warning)
