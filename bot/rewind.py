"""Going back to the start of a turn. Play since then is taken back, and the GM's preparation is done again."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from bot.store import log, turn_openings
from bot.store.database import Connection
from bot.store.documents import pack, unpack, unpacks_large
from bot.store.log import LogEntry
from bot.store.turn_openings import Opening
from bot.table import Caller, Table
from bot.undo_redo import reopened
from bot.write_path import Commit, Games, Played
from rules.base.dice import Roller
from rules.base.refusal import NeedsConfirmation, NothingChanges, Refusal
from rules.base.terms import Who
from rules.base.wording import listed, shortened
from rules.chronicle.undo_summary import holdings_moved
from rules.core.action import load_action
from rules.core.realm import Realm
from rules.model.campaign import Campaign
from rules.model.report import Change, Report
from rules.play import play
from rules.preparation import changes_own_settlements, prepared_part

_MOST_LISTED = 8


@dataclass
class Past:
    """An earlier state, with some of the later log entries replayed onto it."""

    campaign: Campaign
    next_decision: int
    kept: list[int] = field(default_factory=list)  # the log entries that were replayed
    lost: list[str] = field(default_factory=list)  # a line for each that couldn't be

    def prepare_again(self, entry: LogEntry, roll: Roller) -> None:
        if not entry.action:
            self.lost.append(f"{brief(entry)}: an older release logged it without its file.")
            return
        context = replace(entry.context, next_decision=self.next_decision)
        action = prepared_part(load_action(entry.action), self.campaign)
        try:
            with suppress(NothingChanges):
                result = play(self.campaign, action, roll, context)
                if changes_own_settlements(action, self.campaign, result.campaign):
                    raise Refusal("It was meant for a freehold, and would now change a settlement of the kingdom.")
                self.campaign, self.next_decision = result.campaign, result.next_decision
        except Refusal as refusal:
            self.lose(entry, refusal)
        else:
            self.kept.append(entry.id)

    def lose(self, entry: LogEntry, refusal: Refusal) -> None:
        self.lost.append(f"{brief(entry)}: {shortened(str(refusal), 110)}")


async def rewind(games: Games, caller: Caller, turn: int | None, confirmed: tuple[str, ...] = ()) -> Played:
    """Go back to just after a turn's Upkeep, by default the latest turn's. Turn 0 is the founding."""
    async with games.tables.locked(caller) as table:
        table.require(caller, Who.GM)
        context, name = table.context(caller), table.for_gm.kingdom.name
        turn = table.turn if turn is None else turn
        known = await turn_openings.by_turn(games.database, table.id)
        if turn not in known:
            near = sorted(sorted(known, key=lambda kept: abs(kept - turn))[:3])
            raise Refusal(f"There is no start of turn {turn} to go back to. Try turn {listed(map(str, near), 'or')}.")
        opener_id, opening = await turn_openings.find(games.database, known[turn])
        large = table.is_large or unpacks_large(opening.document)
        work = partial(games.workers.ordinary, table.guild_id, large=large)
        past = await _with_preparation(games, table, opener_id, opening, large)
        if await work(lambda: past.campaign == table.campaign):
            raise Refusal(f"{name} is back at {_moment(opening)} already.")
        _confirm_losses(past.lost, opening, confirmed)
        report = await work(partial(_report, table, past.campaign, opening))
        opener = await log.find_entry(games.database, table.id, opener_id)
        if opener.turn == turn:  # the rewind outdates the Upkeep report's buttons, so offer them again
            report.follow_ups = opener.report.follow_ups
        if past.kept:
            opening = opening._replace(document=await games.workers.heavy(table.guild_id, partial(pack, past.campaign)))

        async def mark(connection: Connection, saved: Table) -> None:
            await log.mark_rewound(connection, saved.id, saved.head, opener_id, past.kept)

        entry, asked = LogEntry(context, report, kind="rewind"), reopened(table, past.campaign)
        commit = Commit(past.campaign, entry, asked, past.next_decision, openings=[opening], alongside=mark)
        return await games.commit(caller, table, commit)


async def _with_preparation(games: Games, table: Table, opener_id: int, opening: Opening, large: bool) -> Past:
    campaign = await games.workers.ordinary(table.guild_id, partial(unpack, opening.document), large=large)
    past = Past(campaign, table.next_decision)
    for entry_id, part in await log.preparation_since(games.database, table.id, opener_id):
        entry, _ = await log.find_with_snapshot(games.database, table.id, entry_id)
        if part == "import":  # what was prepared after it was meant for another kingdom
            past.lost.append(f"The import in turn {entry.turn}, and all since: what it replaced comes back.")
            break
        await games.workers.heavy(table.guild_id, partial(past.prepare_again, entry, games.roll))
    return past


def loss_lines(lost: list[str]) -> list[str]:
    lines = [f"• {line}" for line in lost[:_MOST_LISTED]]
    if len(lost) > _MOST_LISTED:
        lines.append(f"• And {len(lost) - _MOST_LISTED} more, which `/log` will mark as rewound.")
    return lines


def _confirm_losses(lost: list[str], opening: Opening, confirmed: tuple[str, ...]) -> None:
    warning = "\n".join([f"Go back to {_moment(opening)}? This preparation of yours can't be kept:", *loss_lines(lost)])
    if lost and warning not in confirmed:
        raise NeedsConfirmation(warning, "Rewind anyway")


def _report(table: Table, past: Campaign, opening: Opening) -> Report:
    realm, turn = Realm(past), opening.turn
    why = "the GM rewound it" if table.turn == turn else f"the GM rewound it from turn {table.turn}"
    change = Change(f"{realm.kingdom.name if realm.founded else 'The table'} is back at {_moment(opening)}", why)
    return Report(
        f"Rewind to turn {turn}" if turn else "Rewind to the founding",
        changes=[change, *holdings_moved(table.campaign, past)],
        footer="The GM's preparation stays. /log keeps what happened. /gm undo takes this back.",
    )


def _moment(opening: Opening) -> str:
    if opening.imported:
        return f"turn {opening.turn}, as it was imported"
    return f"the start of turn {opening.turn}, just after its Upkeep" if opening.turn else "its founding"


def brief(entry: LogEntry) -> str:
    changes = entry.report.changes
    what = f", {shortened(changes[0].heading, 40)}" if changes else ""
    return f"{shortened(entry.report.title, 40)} (turn {entry.turn}{what})"
