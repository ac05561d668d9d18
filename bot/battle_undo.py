"""Undoing a whole battle. Its moves and its aftermath are taken back, and all else since is done again."""

from contextlib import suppress
from functools import partial

from bot.rewind import Past, brief, loss_lines
from bot.store import log
from bot.store.database import Connection
from bot.store.documents import unpack
from bot.store.log import LogEntry
from bot.table import Caller, Table
from bot.undo_redo import reopened
from bot.write_path import Commit, Games, Played
from rules.base.dice import Roller
from rules.base.refusal import NeedsConfirmation, NothingChanges, Refusal
from rules.base.terms import Who
from rules.battles.actions import EndArmyTurn, TakeWarAction
from rules.battles.aftermath import battle_name
from rules.battles.auto_command import HandOver
from rules.battles.gm_actions import HaltBattle, Smite, StartBattle
from rules.core.action import load_action
from rules.core.decisions import Answer
from rules.model.report import Change, Report
from rules.play import play_confirmed

_FIGHTING = (TakeWarAction, EndArmyTurn, HandOver, Smite, HaltBattle)
_EVERY_ENTRY = -1  # as a limit in SQLite


async def undo_battle(games: Games, caller: Caller, confirmed: tuple[str, ...] = ()) -> Played:
    """The latest battle. One that the GM started is gone. One that began by itself goes back to its first move."""
    async with games.tables.locked(caller) as table:
        table.require(caller, Who.GM)
        battle = table.campaign.battle or table.campaign.last_battle
        if battle is None:
            raise Refusal("There is no battle to undo. For one of an earlier turn, use `/gm rewind`.")
        name, heavy = battle_name(table.for_gm, battle), partial(games.workers.heavy, table.guild_id)
        first, *later = await _entries_from_its_start(games, table, battle.number)
        opener, _ = await log.find_with_snapshot(games.database, table.id, first)
        is_erased = bool(opener.action) and isinstance(load_action(opener.action), StartBattle)
        unfought = Refusal(f"Nobody has moved in {name} yet. `/gm undo` takes back the latest action.")
        if not (is_erased or later):
            raise unfought
        snapshot = await log.snapshot_before(games.database, first if is_erased else later[0])
        past = Past(await heavy(partial(unpack, snapshot)), table.next_decision)
        for entry_id in later:
            entry, _ = await log.find_with_snapshot(games.database, table.id, entry_id)
            if entry.kind == "action" and entry.standing == "stands":
                await heavy(partial(_play_again, past, entry, games.roll))
        if past.campaign.turn != table.turn:
            raise Refusal(f"The turns since {name} can't be kept without it. Use `/gm rewind`.")
        if await heavy(lambda: past.campaign == table.campaign):
            raise unfought
        question = f"Undo all of {name}, with its losses and its aftermath?"
        warning = "\n".join([question, "This can't be kept:", *loss_lines(past.lost)]) if past.lost else question
        if warning not in confirmed:
            raise NeedsConfirmation(warning, "Undo the battle")

        async def mark(connection: Connection, saved: Table) -> None:
            await log.mark_rewound(connection, saved.id, saved.head, first - 1 if is_erased else first, past.kept)

        what = "It never took place" if is_erased else "It is back at its start"
        footer = "All else that was done since stays. /gm undo takes this back."
        report = Report(f"Undone: {name}", changes=[Change(what, "the GM undid the whole battle")], footer=footer)
        entry, asked = LogEntry(table.context(caller), report, kind="rewind"), reopened(table, past.campaign)
        commit = Commit(past.campaign, entry, asked, past.next_decision, alongside=mark)
        return await games.commit(caller, table, commit)


async def _entries_from_its_start(games: Games, table: Table, number: int) -> list[int]:
    """The log entries that changed the game, from the one that began this battle."""
    entries = [entry_id for entry_id, _ in await log.changes_since(games.database, table.id, 0, _EVERY_ENTRY)]
    for place in reversed(range(len(entries))):
        snapshot = await log.snapshot_before(games.database, entries[place])
        if (await games.workers.heavy(table.guild_id, partial(unpack, snapshot))).battles_begun < number:
            return entries[place:]
    raise Refusal("That battle began too long ago to be undone. `/gm rewind` goes back to the start of a turn.")


def _play_again(past: Past, entry: LogEntry, roll: Roller) -> None:
    """With its own dice and its own numbers for decisions, so that a later answer still finds its question."""
    if not entry.action:
        past.lost.append(f"{brief(entry)}: its moves can't be played again.")
        return
    action = load_action(entry.action)
    is_aftermath = isinstance(action, Answer) and all(it.number != action.number for it in past.campaign.decisions)
    if is_aftermath or isinstance(action, _FIGHTING):
        return
    try:
        with suppress(NothingChanges):
            result = play_confirmed(past.campaign, action, roll, entry.context)
            past.campaign, past.next_decision = result.campaign, max(past.next_decision, result.next_decision)
    except Refusal as refusal:
        past.lose(entry, refusal)
    else:
        past.kept.append(entry.id)
