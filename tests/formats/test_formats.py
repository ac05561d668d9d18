"""A database and an export of each released format, which must open with nothing lost. See `record.py`."""

import json
import lzma
import sqlite3
import zlib
from contextlib import closing

import msgspec
import pytest

from bot import previews, undo_redo
from bot.rewind import rewind
from bot.store.documents import unpack
from bot.store.log import find_entry
from bot.table import Caller
from bot.write_path import Games
from rules.base.terms import Terrain
from rules.core.action import load_action
from rules.files.upgrade import upgraded
from rules.model.campaign import FORMAT
from rules.model.hexes import Hex
from rules.model.kingdom import Kingdom
from rules.model.settlements import Settlement
from tests.formats.record import HERE
from tests.support.imports import imported
from tests.support.kingdoms import seeded_dice
from tests.support.random_player import RandomPlayer
from tests.support.staging import caller_for, opened, play_confirming

_OPENINGS = "SELECT document FROM openings ORDER BY id"
_OPENINGS_IN_FORMAT_1 = "SELECT opening FROM log WHERE opening NOT NULL ORDER BY id"
each_format = pytest.mark.parametrize("number", range(1, FORMAT + 1))


def kept(number, kind):
    return lzma.decompress((HERE / f"format-{number}.{kind}.xz").read_bytes())


def assert_nothing_lost(saved, read):
    """An unknown field would be dropped without a word, so what was read is held against the JSON itself."""

    def compare(old, new, path):
        if isinstance(old, dict):
            for key, part in old.items():
                assert key in new, f"{path}.{key} is lost"
                compare(part, new[key], f"{path}.{key}")
        elif isinstance(old, list):
            for index, pair in enumerate(zip(old, new, strict=True)):
                compare(*pair, f"{path}[{index}]")
        else:
            assert old == new, path

    compare(saved, json.loads(msgspec.json.encode(read)), "")


@each_format
async def test_a_stored_database_opens_whole_and_plays_on(tmp_path, number):
    path = tmp_path / "kingdom.db"
    path.write_bytes(kept(number, "db"))
    with closing(sqlite3.connect(path)) as old:
        ((guild_id, document),) = old.execute("SELECT guild_id, document FROM campaigns")
        ((settings,),) = old.execute("SELECT settings FROM table_settings")
        ((preview,),) = old.execute("SELECT id FROM proposals")
        rows = old.execute("SELECT report, context, action, snapshot FROM log ORDER BY id DESC").fetchall()
        openings = old.execute(_OPENINGS_IN_FORMAT_1 if number == 1 else _OPENINGS).fetchall()

    async with opened(path) as database:
        games, gm = Games(database, seeded_dice(1)), Caller(guild_id, "The GM")
        table = await games.tables.find(gm)
        assert_nothing_lost(upgraded(json.loads(zlib.decompress(document))), table.campaign)
        assert_nothing_lost(json.loads(settings), table.settings)
        assert await database.fetch("SELECT kind FROM timers WHERE kind = 'turn'") == [("turn",)]

        ids = await database.fetch("SELECT id FROM log ORDER BY id DESC")
        entries = [await find_entry(database, table.id, entry_id) for (entry_id,) in ids]
        for entry, (report, context, action, *documents) in zip(entries, rows, strict=True):
            assert_nothing_lost([json.loads(report), json.loads(context)], [entry.report, entry.context])
            if action:
                assert_nothing_lost(json.loads(action.split(" ", 1)[1]), load_action(action))
            for earlier in filter(None, documents):
                assert_nothing_lost(upgraded(json.loads(zlib.decompress(earlier))), unpack(earlier))

        for (saved,), (read,) in zip(openings, await database.fetch(_OPENINGS), strict=True):
            assert_nothing_lost(upgraded(json.loads(zlib.decompress(saved))), unpack(read))

        kingdom = table.campaign.kingdom
        assert (await undo_redo.redo(games, gm)).table.campaign.kingdom.rp == kingdom.rp + 7
        assert (await previews.apply(games, gm, preview)).table.campaign.kingdom.xp == kingdom.xp + 5
        table, player = (await rewind(games, gm, kingdom.turn.number - 1)).table, RandomPlayer(1)
        while table.for_gm.turn <= kingdom.turn.number:
            action, actor = player.move(table.campaign)
            table = (await play_confirming(games, caller_for(guild_id, actor), action)).table


@each_format
def test_a_stored_export_is_imported_whole(number):
    file = kept(number, "json")
    saved, campaign = upgraded(json.loads(file)["kingdom"]), imported(file).campaign

    assert len(campaign.decisions) == len(saved["decisions"])
    for decision in saved["decisions"]:
        del decision["number"]  # an import gives them new ones
    assert_nothing_lost(saved, campaign)


def test_a_stored_kingdom_that_lacks_a_field_opens_with_its_default():
    names = {"name": "Greenmarch", "charter": "open", "heartland": "forest-or-swamp", "government": "feudalism"}
    bare = {"format": 1, "kingdom": names, "hexes": {"4.4": {"terrains": ["plains"]}}}
    bare["settlements"] = {"4.4": {"name": "Oakhold", "hex": "4.4"}}
    campaign = unpack(zlib.compress(json.dumps(bare).encode()))

    assert campaign.kingdom == Kingdom(**names)
    assert (campaign.kingdom.level, campaign.kingdom.ruins["crime"].threshold) == (1, 10)
    assert campaign.hexes == {"4.4": Hex((Terrain.PLAINS,))}
    assert campaign.settlements == {"4.4": Settlement("Oakhold", "4.4")}
