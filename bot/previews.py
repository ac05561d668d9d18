"""Previewing a GM's large change, then applying or cancelling it. The rules run off the event loop."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.store import campaigns, previews
from bot.table import Caller, Table
from bot.write_path import Commit, Games, Played, commit_of, with_packed
from rules.base.dice import Roller
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.core.action import Action
from rules.files.army_actor_import import ImportArmyActor
from rules.files.map_import import ImportMap
from rules.model.report import Report
from rules.play import play
from rules.preparation import for_the_log

DICE_TO_COME = "The dice shown are stand-ins: they are rolled when you apply."


@dataclass(frozen=True)
class Preview:
    table_id: int
    number: int
    report: Report


class Outdated(Exception):
    """The game has moved on, so the change would no longer do what was shown."""

    def __init__(self, fresh: Preview) -> None:
        self.fresh = fresh


async def prepare(games: Games, caller: Caller, action: Action) -> Preview:
    """Work out what the action would do, and keep it for `apply`. It refuses as playing it would."""
    async with games.tables.locked(caller) as table:
        table.require(caller, Who.GM)
        return await _preview(games, table, caller, action)


async def answer(games: Games, caller: Caller, number: int, doubt: str, chosen: str) -> Preview:
    """Preview the same file again, with the GM's answer to one of its doubts."""
    async with games.tables.locked(caller) as table:
        table.require(caller, Who.GM)
        held = await previews.held_action(games.database, table.id, number)
        action = await games.workers.heavy(table.guild_id, partial(previews.unpacked, held))
        if not isinstance(action, ImportMap | ImportArmyActor):
            raise Refusal("That preview asks nothing. Press Apply or Cancel.")
        return await _preview(games, table, caller, replace(action, answers=action.answers | {doubt: chosen}))


async def apply(games: Games, caller: Caller, number: int) -> Played:
    async with games.tables.locked(caller) as table:
        table.require(caller, Who.GM)
        held = await previews.held_action(games.database, table.id, number)
        action = await games.workers.heavy(table.guild_id, partial(previews.unpacked, held))
        report = await _rehearse(games, table, caller, action)
        shown = await previews.shown_report(games.database, table.id, number)
        if report.as_shown() != shown.as_shown():
            raise Outdated(await _hold(games, table, held, report))
        if report.is_in_doubt:
            raise Refusal("That file can be read in more than one way. Answer the preview's menus first.")
        commit = await games.workers.heavy(table.guild_id, partial(_played, table, caller, action, games.roll))
        # The action holds a whole file, so the log keeps it only if a rewind could have to do it again.
        if commit.entry.part == "preparation" and table.campaign.kingdom:
            logged = partial(for_the_log, action, table.campaign, commit.campaign)
            dumped = await games.workers.heavy(table.guild_id, lambda: logged().dump())
            commit = replace(commit, entry=replace(commit.entry, action=dumped))
        commit = replace(commit, alongside=lambda connection, _: previews.drop(connection, number))
        return await games.commit(caller, table, commit)


async def cancel(games: Games, caller: Caller, number: int) -> None:
    async with games.tables.locked(caller) as table:
        table.require(caller, Who.GM)
        await previews.shown_report(games.database, table.id, number)  # refuses one that is no longer waiting
        await games.database.write(previews.drop, number)


async def _preview(games: Games, table: Table, caller: Caller, action: Action) -> Preview:
    report = await _rehearse(games, table, caller, action)
    held = await games.workers.heavy(table.guild_id, partial(previews.packed, action))
    return await _hold(games, table, held, report)


async def _rehearse(games: Games, table: Table, caller: Caller, action: Action) -> Report:
    commit = await games.workers.heavy(table.guild_id, partial(_played, table, caller, action, lambda faces: 1))
    await games.pack(table, commit)  # so that a preview refuses what there would be no room for
    return replace(commit.entry.report, footer=DICE_TO_COME if commit.entry.context.dice else "")


def _played(table: Table, caller: Caller, action: Action, roll: Roller) -> Commit:
    result = play(table.campaign, action, roll, table.context(caller))
    return with_packed(table, commit_of(table, action, result, dumped=""))


async def _hold(games: Games, table: Table, action: bytes, report: Report) -> Preview:
    async with games.tables.transaction(table.guild_id) as connection:
        saved = await campaigns.ensure_saved(connection, table)
        number = await previews.hold(connection, saved.id, action, report)
    games.tables.remember(saved)
    return Preview(saved.id, number, report)
