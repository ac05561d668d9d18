"""A database of 0.3.0, stopped in the Event phase of turn 2 with a failed roll that can still be changed.

Its GM had rewound a claim of 4.5, and has since written a note, applied the `vk` preset and planned an event.
"""

import lzma
import sqlite3
from contextlib import closing

import msgspec
import pytest

from bot.log_filter import NEWEST, Filter, visible_entries
from bot.rewind import rewind
from bot.roll_amendments import amend
from bot.store import confirmations, log
from bot.store.guild_removals import stored_guilds
from bot.table import Caller
from bot.write_path import Games
from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Degree
from rules.checks.roll import checks_in
from rules.core.action import load_action
from tests.formats.record import HERE
from tests.support.kingdoms import fixed_dice
from tests.support.staging import opened


@pytest.fixture
async def games(tmp_path):
    path = tmp_path / "kingdom.db"
    path.write_bytes(lzma.decompress((HERE / "release-0.3.0.db.xz").read_bytes()))
    async with opened(path) as database:
        yield Games(database, fixed_dice(d20=15))


@pytest.fixture
async def gm(games):
    (guild_id,) = await stored_guilds(games.database)
    return Caller(guild_id, "The GM")


async def test_its_roll_can_still_be_changed(games, gm):
    table = await games.tables.find(gm)
    roll = await log.find_entry(games.database, table.id, table.head)
    again = await amend(games, gm, roll.id, roll.report.offers[0].amendment)
    assert (roll.report.degree, again.entry.report.degree) == (Degree.FAILURE, Degree.SUCCESS)


async def test_its_open_question_can_still_be_answered(games, gm):
    ((number, member_id),) = await games.database.fetch("SELECT id, member_id FROM confirmations")
    _, request = await confirmations.take(games.database, number, member_id)
    ended = await games.play(gm, load_action(request.action), request.confirmed)
    assert ended.table.campaign.kingdom.turn.phase == "over"


async def test_what_it_had_rewound_is_marked(games, gm):
    table = await games.tables.find(gm)
    entries = await visible_entries(games.database, table.id, Filter(), NEWEST, 100, secrets=True)
    rewound = [entry.report.title for entry in entries if entry.standing == "rewound"]
    assert rewound[:3] == ["Turn 2 of Greenmarch begins", "Turn 1 of Greenmarch ends", "Claim Hex: 4.5"]


async def test_a_rewind_keeps_its_preparation_and_asks_about_the_rules_that_it_logged_without_their_file(games, gm):
    with pytest.raises(NeedsConfirmation, match="The table's rules change") as asked:
        await rewind(games, gm, 1)
    campaign = (await rewind(games, gm, 1, (asked.value.warning,))).table.campaign

    assert (campaign.kingdom.turn.number, campaign.notes) == (1, ["The baron is lying."])
    assert campaign.kingdom.events.plans == ["bandit-activity"]


async def test_a_check_that_it_logged_as_rolled_alongside_another_is_still_not_counted(tmp_path):
    path = tmp_path / "kingdom.db"
    path.write_bytes(lzma.decompress((HERE / "release-0.3.0.db.xz").read_bytes()))
    check = {"skill": "magic", "die": 9, "bonus": 0, "dc": 14, "degree": 1}
    changes = [{"what": "Magic", "check": check | {"remarks": ["rolled alongside"]}}, {"what": "Arts", "check": check}]
    with closing(sqlite3.connect(path)) as old, old:
        ((table_id, entry_id),) = old.execute("SELECT campaign_id, max(id) FROM log")
        old.execute("UPDATE log SET report = ? WHERE id = ?", (msgspec.json.encode({"changes": changes}), entry_id))

    async with opened(path) as database:
        report = (await log.find_entry(database, table_id, entry_id)).report
    assert checks_in(report) == [report.changes[1].check]
