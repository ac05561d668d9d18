"""One server can't hold up the rest. Work is counted here, and timed by `tests.benchmarks.neighbours`."""

import asyncio
import gc
import random
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from traceback import walk_stack
from unittest import mock

import discord
import pytest

import rules
from bot import campaign_size, stewardship
from bot.store import log
from bot.table import Caller, TableSettings
from rules.advice.steward import Steward
from rules.base import limits, name_matching
from rules.base.refusal import Refusal
from rules.core.game import Context
from rules.gm.notes import KeepNote
from rules.model.campaign import Campaign
from tests.benchmarks.cases import CASES
from tests.benchmarks.completions import completion_cases
from tests.benchmarks.kingdoms import large_kingdom
from tests.benchmarks.sitting import NotPossible, Sitting
from tests.support.discord_table import is_refusal, text_of
from tests.support.hostile_files import map_of
from tests.support.kingdoms import GM, a_kingdom, fixed_dice
from tests.support.runaway_rules import RUNAWAYS
from tests.support.simcord_internals import together
from tests.support.staging import stage

RULES = str(Path(rules.__file__).parent)
_MOST_CALLS = 600  # in one move. A menu on this kingdom makes thousands


class Counted(Sitting):
    """Counts the calls into the rules that the event loop's own thread makes, but for matching typed names."""

    calls = 0

    @asynccontextmanager
    async def _timed(self):
        calls = 0

        def count(frame, event, _):
            nonlocal calls
            path = frame.f_code.co_filename
            calls += event == "call" and path.startswith(RULES) and path != name_matching.__file__

        sys.setprofile(count)
        try:
            yield
        finally:
            sys.setprofile(None)
            self.calls = max(self.calls, calls)


async def test_no_command_button_or_autocomplete_works_on_a_large_kingdom_on_the_event_loop(table, monkeypatch):
    monkeypatch.setattr(campaign_size, "LARGE", 0)
    monkeypatch.setattr("cogs.kit.actions.add_picture", mock.AsyncMock())  # most of the time, and heavy work anyway
    at, calls = Counted(table, large_kingdom()), {}
    typing = {name: moves for name, moves in completion_cases(table.bot, at.realm.rules).items() if '"e"' in name}
    for name, moves in (CASES | typing).items():
        if name in CASES or len(calls) == len(CASES):
            await at.reset()
        at.calls = 0
        with suppress(NotPossible):
            await moves(at)
        calls[name] = at.calls
        at.forget_traffic()

    assert {name: count for name, count in calls.items() if count > _MOST_CALLS} == {}
    assert calls["/claimhex"]


@pytest.mark.parametrize(
    ("overrides", "large"), [("", False), ('preset = "vk"', False), (RUNAWAYS["dice"], True), ("#" * 20_000, True)]
)
def test_a_kingdom_of_size_100_is_small_unless_its_house_rules_are_long_or_have_effects(overrides, large):
    assert campaign_size.is_large(large_kingdom().house_rules(overrides).campaign, 26_000) is large


async def test_a_full_kingdom_takes_no_more_but_can_end_its_turn_shrink_undo_and_come_back(table, monkeypatch):
    await table.found()
    await table.click(await table.run("gm import", file=("map.csv", map_of(lambda _: "A wyrm. " * 99, 100))), "Apply")
    monkeypatch.setattr(campaign_size, "MAX_KINGDOM_BYTES", (await table.saved()).size.unpacked)

    assert "past its limit" in await table.refusal("gm note", text="One more")
    assert "past its limit" in await table.refusal("gm import", file=("map.csv", b"hex,terrain\n20.20,hills\n"))
    await table.next_turn()
    full = await table.attempt("kingdom export")
    await table.run("gm note", erase="0.0")
    await table.run("gm note", text="One more")
    for _ in range(2):
        await table.run("gm undo")
    assert (await table.saved()).size.unpacked > campaign_size.MAX_KINGDOM_BYTES

    saved = (await table.saved()).campaign
    await table.click(await table.run("gm table delete"), "Delete for good")
    file = "kingdom.json", await full.response.attachments[0].read()
    await table.click(await table.run("gm import", file=file), "Apply")
    assert (await table.saved()).campaign == saved


async def test_the_kingdoms_of_one_server_share_a_limit(table, monkeypatch):
    await table.found()
    second = table.guild.create_text_channel("second")
    await table.run("gm table new", place=second)
    monkeypatch.setattr(campaign_size, "MAX_SERVER_BYTES", (await table.saved()).size.unpacked + 1000)

    with table.inside(second):
        await table.run("gm hex", hexes="0.0..1.1", terrain="hills")
        assert "this server's kingdoms" in await table.refusal("gm hex", hexes="0.0..9.9", terrain="hills")
        assert "this server's kingdoms" in await table.refusal("gm import", file=("map.csv", map_of(str, 100)))


@pytest.mark.parametrize(
    ("note", "limit"),
    [(lambda chance: chance.randbytes(480).hex(), "5 MB compressed"), (lambda _: "a: " * 70, "600,000 values")],
    ids=["random", "punctuation"],
)
async def test_a_map_that_no_export_could_bring_back_is_refused_in_its_preview(table, note, limit):
    chance = random.Random(0)

    assert limit in await table.refusal("gm import", file=("map.csv", map_of(lambda _: note(chance))))


async def test_no_file_is_fetched_for_a_player_or_past_its_size_and_a_server_has_one_at_a_time(table, monkeypatch):
    await table.found(players=True)
    steps, read = [], discord.Attachment.read

    async def fetching(file):
        steps.append("fetched")
        return await read(file)

    monkeypatch.setattr(discord.Attachment, "read", fetching)
    showing = mock.AsyncMock(side_effect=lambda *_: steps.append("shown"))
    monkeypatch.setattr("cogs.import_and_export.preview_change", showing)
    file = "map.csv", b"hex,terrain\n20.20,hills\n"

    assert "GM" in await table.refusal("gm import", table.ruler, file=file)
    assert "1 MB" in await table.refusal("gm rules", file=("rules.toml", b"#" * (limits.MAX_RULES_FILE_BYTES + 1)))
    assert steps == []
    async with together(table.env):
        for _ in range(3):
            await table.gm.slash(table.channel, "gm import", file=file)
    assert steps == ["fetched", "shown"] * 3


async def test_an_onlooker_is_refused_the_steward_before_any_heavy_work(table):
    await table.found(players=True)

    with mock.patch.object(table.bot.workers, "heavy") as heavy:
        assert is_refusal(await table.attempt("steward", table.stranger))
    heavy.assert_not_called()


async def test_a_picture_that_waits_its_turn_keeps_no_kingdom_in_memory(table, monkeypatch):
    await table.found()
    held = []

    async def waiting(*_):
        held.extend(
            type(thing).__name__ for frame, _ in walk_stack(sys._getframe()) for thing in frame.f_locals.values()
        )

    monkeypatch.setattr("cogs.kit.actions.add_picture", waiting)
    await table.run("claimhex", hex="4.5")

    assert "Request" in held
    assert {"Table", "Played", "Viewer", "Campaign"}.isdisjoint(held)


async def test_a_time_skip_holds_no_more_campaigns_or_openings_at_its_end_than_at_its_start(table):
    await table.found()
    held = {}

    async def count(over):
        if over not in held:
            gc.collect()
            ((stored,),) = await table.bot.database.fetch("SELECT count(*) FROM openings")
            held[over] = sum(type(thing) is Campaign for thing in gc.get_objects()), stored

    await stewardship.skip_ahead(table.bot, Caller(table.guild.id, "The GM"), 6, count)

    assert held[6][0] <= held[1][0]
    assert held[6][1] == held[1][1] + 5


async def test_a_time_skip_that_is_stopped_changes_nothing_and_the_next_clears_what_it_stored(table):
    await table.found()
    before, gm = await table.saved(), Caller(table.guild.id, "The GM")

    async def stop(over):
        if over == 2:
            raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await stewardship.skip_ahead(table.bot, gm, 6, stop)
    assert await table.saved() == before
    assert "no start of turn 3" in await table.refusal("gm rewind", turn=3)

    await table.run("gm table skip", turns=1)
    assert await table.bot.database.fetch("SELECT turn FROM openings") == [(0,), (1,), (2,)]


def test_a_vast_kingdom_skips_fewer_turns_at_a_time():
    campaign = a_kingdom().describe("10.0..59.99").hold("10.0..59.99").campaign

    with pytest.raises(Refusal, match="1 to 4 turns"):
        next(Steward(campaign, fixed_dice(), Context(GM)).skip_turns(5))


async def test_a_vast_kingdom_keeps_fewer_states_to_undo(table, monkeypatch):
    await table.found()
    monkeypatch.setattr(log, "_SNAPSHOT_BYTES", int(3.5 * (await table.saved()).size.packed))
    for _ in range(5):
        await table.run("gm set", stat="rp", by=1)

    for _ in range(3):
        await table.run("gm undo")
    assert "Past the last 3 actions" in await table.refusal("gm undo")


async def test_a_long_log_is_searched_and_deleted_a_little_at_a_time(table, monkeypatch):
    await stage(table, a_kingdom().campaign, TableSettings())
    await table.run("gm annex", hexes="4.5")
    for number in range(450):
        await table.bot.games.play(Caller(table.guild.id, "The GM"), KeepNote("x", f"0.{number % 10}"))
    database, table_id = table.bot.database, (await table.saved()).id

    assert await log.entries_before(database, table_id, 452, turn=None, member_id=None, text="4.5", limit=5) == (
        [],
        252,
    )
    assert "annexed" in text_of(await table.run("log", hex="4.5"))

    with mock.patch.object(database, "execute", wraps=database.execute) as execute:
        await table.click(await table.run("gm table delete"), "Delete for good")
    assert sum("DELETE FROM log" in call.args[0] for call in execute.call_args_list) == 4  # the last finds none
    assert await database.fetch("SELECT count(*) FROM log") == [(0,)]
