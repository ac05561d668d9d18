"""Play and preparation, mixed at random with every way of going back, through the bot's write path."""

import random
from collections import Counter
from itertools import count
from types import SimpleNamespace
from typing import NamedTuple

from bot import previews, undo_redo
from bot.rewind import rewind
from bot.roll_amendments import amend
from bot.stewardship import skip_ahead
from bot.store import turn_openings
from bot.store.documents import unpack
from bot.table import Caller, TableSettings
from rules.base.refusal import NeedsConfirmation, Refusal
from rules.base.terms import Role
from rules.core.realm import Realm
from rules.files.campaign_export import export
from rules.files.file_formats import read_import
from rules.files.map_export import map_csv
from rules.gm.affairs import EditGroup
from rules.gm.hexes import DescribeHexes
from rules.gm.notes import EraseNote, KeepNote
from rules.turn.mark_done import MarkDone
from tests.benchmarks.kingdoms import PLAYERS, new_kingdom
from tests.soak import invariants
from tests.soak.meddling import random_edit
from tests.support.random_player import RandomPlayer
from tests.support.staging import caller_for, play_confirming, store

MOST_MOVES = 150  # so that undo reaches back to the first
_PREFIX = "Prepared"
_WEIGHTS = {"play": 30, "edit": 10, "prepare": 14, "done": 3, "reroll": 12, "undo": 9, "redo": 9, "rewind": 6}
_WEIGHTS |= {"export": 2, "import": 3, "skip": 2, "restart": 2, "map": 3}


class _Step(NamedTuple):
    """An action that stands, and what it did to the preparation."""

    entry_id: int
    added: set[str]
    removed: set[str]


def prepared(campaign):
    """Each piece of preparation that this test makes has a name of its own."""
    names = [*campaign.notes, *(tile.name for tile in campaign.hexes.values())]
    return {name for name in names if name.startswith(_PREFIX)}


class History:
    """It keeps its own account of what the GM has prepared, which the game must match after every move."""

    def __init__(self, games, seed, guild_id=1):
        self.games, self.seed, self.chance = games, seed, random.Random(seed)
        self.gm = Caller(guild_id, "The GM", member_id=99, manages_server=True)
        self.player = RandomPlayer(seed, {"quell-unrest": 4, "claim-hex": 4}, relieved=seed % 5, council=0.2)
        self.done, self.attempting = Counter(), None
        self.standing, self.undone, self.files, self.roll = [], [], [], None
        self.names = (f"{_PREFIX} {number}" for number in count())

    async def run(self, moves):
        settings = TableSettings(seats={seat: seat for seat in PLAYERS.values()})
        await self.games.database.write(store, self.gm.guild_id, new_kingdom(self.seed).campaign, settings)
        start = (await self.games.tables.find(self.gm)).campaign
        while self.done.total() < min(moves, MOST_MOVES):
            (kind,) = self.chance.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
            self.attempting, before = kind, await self.games.tables.find(self.gm)
            try:
                played = await getattr(self, f"_{kind}")(before)
            except Refusal:
                continue
            self.done[kind] += 1
            if played:
                invariants.check(played)
            await self._check_preparation()
        self.attempting = "undoing everything"
        while self.standing:
            await self._undo(None)
            await self._check_preparation()
        assert (await self.games.tables.find(self.gm)).campaign == start, "Undoing everything didn't give the start"

    async def _check_preparation(self):
        expected = set()
        for step in self.standing:
            expected = (expected | step.added) - step.removed
        found = prepared((await self.games.tables.find(self.gm)).campaign)
        assert found == expected, f"The preparation differs in {found ^ expected}"

    def _record(self, before, played, added=(), removed=()):
        if played.table.head != before.head:
            self.standing.append(_Step(played.entry.id, set(added), set(removed)))
            self.undone.clear()
            if played.entry.report.offers:
                self.roll = played.entry
        return played

    async def _act(self, before, action, added=(), removed=()):
        return self._record(before, await play_confirming(self.games, self.gm, action), added, removed)

    async def _play(self, before):
        if before.for_gm.kingdom.destroyed:
            raise Refusal("There is nothing to play.")
        action, actor = self.player.move(before.campaign)
        return self._record(before, await play_confirming(self.games, caller_for(self.gm.guild_id, actor), action))

    async def _edit(self, before):
        return await self._act(before, random_edit(before.for_gm, self.chance))

    async def _done(self, before):
        return await self._act(before, MarkDone(self.chance.choice(list(Role)), self.chance.random() < 0.5))

    async def _prepare(self, before):
        name, notes, draw = next(self.names), before.campaign.notes, self.chance.random()
        if draw < 0.2 and notes:
            at = self.chance.randrange(len(notes))
            return await self._act(before, EraseNote(str(at + 1)), removed=[notes[at]])
        if draw < 0.3:
            return await self._act(before, EditGroup("Eastvale", dc=self.chance.randint(10, 30), war=draw < 0.25))
        hidden = DescribeHexes(f"90.{name.split()[1]}", "swamp", name=name, explored=False)
        return await self._act(before, KeepNote(name) if draw < 0.7 else hidden, added=[name])

    async def _reroll(self, before):
        if not (roll := self.roll):
            raise Refusal("Nothing has been rolled.")
        amendment = self.chance.choice(roll.report.offers).amendment
        played = await self._confirming(lambda confirmed: amend(self.games, self.gm, roll.id, amendment, confirmed))
        self.standing = [step for step in self.standing if step.entry_id != roll.id]
        return self._record(before, played)

    async def _undo(self, _):
        played = await undo_redo.undo(self.games, self.gm)
        self.undone.append(self.standing.pop())
        assert played.entry.target == self.undone[-1].entry_id, "Undo took back another action than the latest"
        return played

    async def _redo(self, _):
        played = await undo_redo.redo(self.games, self.gm)
        self.standing.append(self.undone.pop())
        return played

    async def _rewind(self, before):
        turn, warnings = before.turn - self.chance.randint(0, 2), []
        known = await turn_openings.by_turn(self.games.database, before.id)
        played = await self._confirming(lambda confirmed: rewind(self.games, self.gm, turn, confirmed), warnings)
        _, opening = await turn_openings.find(self.games.database, known[turn])
        then, now = Realm(unpack(opening.document)), played.table.for_gm
        assert now.kingdom.claimed == then.kingdom.claimed, "A rewind left other land than its turn began with"
        assert now.own_settlements() == then.own_settlements(), "A rewind changed the kingdom's own settlements"
        return self._record(before, played, *(_difference(before, played) if warnings else ()))

    async def _export(self, before):
        self.files.append(export(before.for_gm))

    async def _import(self, before):
        file = self.chance.choice([*self.files, export(before.for_gm)])
        preview = await previews.prepare(self.games, self.gm, read_import(file))
        played = await previews.apply(self.games, self.gm, preview.number)
        added, removed = _difference(before, played)
        assert all(name.encode() in file for name in added), "An import brought what its file doesn't hold"
        assert not removed or "Replaced or lost" in str(preview.report), "An import lost preparation without a word"
        return self._record(before, played, added, removed)

    async def _map(self, before):
        """The map as play has left it, with one more hex."""
        name = next(self.names)
        file = map_csv(before.for_gm) + f"91,{name.split()[1]},hills,,{name},no\n".encode()
        preview = await previews.prepare(self.games, self.gm, read_import(file))
        return self._record(before, await previews.apply(self.games, self.gm, preview.number), added=[name])

    async def _skip(self, before):
        bot = SimpleNamespace(games=self.games, workers=self.games.workers, database=self.games.database)
        return self._record(before, await skip_ahead(bot, self.gm, self.chance.randint(1, 3), None))

    async def _restart(self, _):
        self.games.tables.evict(self.gm.guild_id)

    async def _confirming(self, attempt, warnings=None):
        warnings = [] if warnings is None else warnings
        try:
            return await attempt(tuple(warnings))
        except NeedsConfirmation as asked:
            warnings.append(asked.warning)
            return await self._confirming(attempt, warnings)


def _difference(before, played):
    old, new = prepared(before.campaign), prepared(played.table.campaign)
    return new - old, old - new
