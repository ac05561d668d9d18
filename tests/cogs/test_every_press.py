"""Every button, menu and form that the bot can post is pressed twice, a turn later, and in a later kingdom."""

from functools import partial
from unittest import mock

import pytest

from bot import deletion
from bot.table import Caller
from cogs.kit.routes import ROUTES
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.hexes import DescribeHexes
from rules.model.turn import Phase
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.benchmarks.cases import CASES
from tests.benchmarks.kingdoms import large_kingdom
from tests.benchmarks.sitting import NotPossible, Sitting
from tests.support.discord_table import is_refusal, text_of
from tests.support.staging import play_confirming

# Hexes' descriptions, a preview that is checked afresh, and what waits past its turn: a GM's check and a level's vote.
# A free role waits for a latecomer, and a prepared event's form for the GM to finish writing.
OUTLIVE_THEIR_TURN = {
    "[described]",
    "[explore-accept]",
    "[apply]",
    "[answer]",
    "[answer] a vote",
    "[take-role]",
    "[story-written]",
}
OUTLIVE_THEIR_TURN |= {"[war]", "[war-menu]", "[war-end]", "[war-auto]"}  # a battle goes on as turns pass


class Taps(Sitting):
    """Plays a case up to its last press, which is tapped twice and held back, as on a slow connection."""

    moves, last, taps = 0, None, ()

    async def press(self, *arguments, **options):
        self.press_again = partial(super().press, *arguments, **options)
        self.moves += 1
        return await (self._hold(self.press_again, self.press_again) if self.moves == self.last else self.press_again())

    async def submit(self, form, *arguments, **values):
        self.moves += 1
        if self.moves != self.last:
            return await super().submit(form, *arguments, **values)
        submit, forms = super().submit, (form, await self.press_again())
        return await self._hold(*(partial(submit, it, *arguments, **values) for it in forms))

    async def _hold(self, *taps):
        with mock.patch.object(self.table.env.backend, "emit") as held:
            results = [await tap() for tap in taps]
        self.taps = [(call.args, result) for call, result in zip(held.call_args_list, results, strict=True)]

    async def _move(self, making):
        return await (making if isinstance(self.table.env.backend.emit, mock.Mock) else super()._move(making))

    async def prepare(self, name, last=None):
        self.forget_traffic()
        await self.reset()
        self.moves, self.last = 0, last
        await CASES[name](self)

    async def deliver(self, *which):
        for index in which:
            self.table.env.backend.emit(*self.taps[index][0])
        await self.table.env.settle(timeout=60)
        assert all(self.taps[index][1].acknowledged for index in which)
        return self.taps[which[-1]][1]

    async def game_now(self):
        saved = await self.table.saved()
        ((changes,),) = await self.table.bot.database.fetch(
            "SELECT count(*) FROM log WHERE campaign_id = ? AND snapshot NOT NULL", [saved.id]
        )
        return saved.campaign, changes

    async def as_gm(self, action):
        return await play_confirming(self.table.bot.games, Caller(self.table.guild.id, "The GM"), action)

    async def next_turn(self):
        if self.capital not in (await self.table.saved()).campaign.hexes:  # the guided start begins with no map
            await self.as_gm(DescribeHexes(self.capital, "plains"))
        if not (kingdom := await self.table.kingdom()):
            await self.as_gm(FoundQuickly("Greenmarch", self.capital, "Oakhold"))
        elif kingdom.turn.phase is Phase.ACTIVITIES:
            await self.as_gm(EndTurn())
        await self.as_gm(StartTurn())

    async def found_another(self):
        """On the same hexes, and in the same turn of its life, so that an old order would be legal there."""
        old = await self.table.saved()
        await deletion.delete_table(self.table.bot.games, Caller(old.guild_id, "The GM"), old.head)
        await self.as_gm(DescribeHexes(", ".join(old.campaign.hexes), "plains"))
        await self.as_gm(FoundQuickly("Newmarch", self.capital, "Newhold"))
        await self.as_gm(StartTurn())


async def cases_by_route(at, route):
    """Those that end by pressing it, with how many presses each takes."""
    found = []
    for name in (name for name in CASES if name.startswith(f"[{route}]")):
        try:
            await at.prepare(name)
        except NotPossible:
            continue
        assert at.lap.entry_point == f"[{route}]"
        found.append((name, at.moves))
    return found


@pytest.mark.parametrize("share", range(4))
async def test_no_control_acts_twice_or_in_another_turn_or_kingdom(table, share):
    at = Taps(table, large_kingdom())
    for route in sorted(ROUTES)[share::4]:
        cases = await cases_by_route(at, route)
        assert cases, f"No case in tests/benchmarks/cases.py presses [{route}]"
        for name, last in cases:
            await at.prepare(name, last)
            before = await at.game_now()
            await at.deliver(0)
            once = await at.game_now()
            if once == before and not ROUTES[route].once:
                continue  # it only looks
            acts = once != before
            table.bot.games.tables.evict(table.guild.id)  # as a restart would
            second = await at.deliver(1)
            assert await at.game_now() == once, f"{name} acted twice"
            assert is_refusal(second) or not acts, name

            await at.prepare(name, last)
            await at.deliver(0, 1)
            assert (await at.game_now())[1] == once[1], f"{name} acted twice at once"

            await at.prepare(name, last)
            for tap, move_on in enumerate((at.next_turn, at.found_another)):
                await move_on()
                later = await at.game_now()
                if tap or name not in OUTLIVE_THEIR_TURN:
                    late = await at.deliver(tap)
                    assert await at.game_now() == later, f"{name} acted after {move_on.__name__}"
                    assert is_refusal(late), f"{name}: {text_of(late)}"
