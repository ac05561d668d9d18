"""One campaign of random play, rerolls, GM edits, undos and rewinds, through the bot's write path."""

import random
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from typing import get_args

from bot import undo_redo
from bot.rewind import rewind
from bot.roll_amendments import amend
from bot.table import Caller, TableSettings
from rules.base.refusal import Refusal
from rules.book import Preset
from rules.core.action import load_action
from rules.files.house_rules_change import ChangeRules
from tests.benchmarks.kingdoms import PLAYERS, large_kingdom, new_kingdom
from tests.soak import invariants
from tests.soak.meddling import random_edit
from tests.support.random_player import RandomPlayer
from tests.support.staging import caller_for, play_confirming, store

_LARGE_EVERY = 4


class Soak:
    """The seed settles everything: the kingdom, its preset, the moves and, through `games`, the dice."""

    def __init__(self, games, seed, guild_id=1):
        self.games, self.seed, self.chance = games, seed, random.Random(seed)
        self.gm = Caller(guild_id, "The GM", member_id=99, manages_server=True)
        self.player = RandomPlayer(
            seed, {"quell-unrest": 4, "claim-hex": 4, "build-structure": 4}, relieved=seed % 5, council=0.2
        )
        self.done = Counter()
        self.attempting = None
        self._before = {}  # the document that each entry replaced

    async def run(self, moves):
        game = (new_kingdom if self.seed % _LARGE_EVERY else large_kingdom)(self.seed)
        self._prepare(game)
        settings = TableSettings(seats={seat: seat for seat in PLAYERS.values()})
        await self.games.database.write(store, self.gm.guild_id, game.campaign, settings)
        table, played = await self.games.tables.find(self.gm), None
        while self.done.total() < moves:
            kind, move = self._pick(table, played)
            try:
                played = await move
            except Refusal:
                assert kind not in ("play", "war action"), "A legal move was refused"
                assert await self.games.tables.find(self.gm) is table, "A refusal changed the game"
                continue
            finally:
                invariants.check_untouched(table)
            self._check_history(kind, table, played)
            self._check(played)
            self.done[kind] += 1
            table = played.table

    def _prepare(self, game):
        with suppress(Refusal):  # it has that preset already
            game.play(ChangeRules(next(islice(cycle(get_args(Preset)), self.seed, None))))

    def _check(self, played):
        invariants.check(played)

    def _pick(self, table, latest):
        games, chance, draw = self.games, self.chance, self.chance.random()
        report = latest and latest.entry.report
        self.attempting = None
        if draw < 0.05:
            return "undo", undo_redo.undo(games, self.gm)
        if draw < 0.35 and latest and latest.entry.kind == "undo":
            return "redo", undo_redo.redo(games, self.gm)
        if draw < 0.053 or table.for_gm.kingdom.destroyed:
            return "rewind", rewind(games, self.gm, table.for_gm.turn - chance.randint(0, 4))
        if draw < 0.2:
            self.attempting = random_edit(table.for_gm, chance)
            return "edit", play_confirming(games, self.gm, self.attempting)
        if draw < 0.4 and report and report.offers:
            self.attempting = chance.choice(report.offers).amendment
            return "reroll", amend(games, self.gm, latest.entry.id, self.attempting)
        if draw < 0.4 and report and report.follow_ups:
            self.attempting = load_action(chance.choice(report.follow_ups).action)
            return "follow-up", play_confirming(games, self.gm, self.attempting)
        self.attempting, actor = self.player.move(table.campaign)
        return "play", play_confirming(games, caller_for(self.gm.guild_id, actor), self.attempting)

    def _check_history(self, kind, table, played):
        entry, document = played.entry, played.table.document
        self._before[entry.id] = self._before[entry.target] if kind == "reroll" else table.document
        if kind == "undo":
            assert document == self._before[entry.target], "Undo didn't bring back the state before"
        elif kind == "redo":
            assert document == self._before[max(number for number in self._before if number < entry.id)], "Redo differs"
