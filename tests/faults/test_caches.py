import inspect
import sys
import weakref

from msgspec.structs import replace

from bot import cached_realms, table_cache
from bot.store.campaigns import blank_table
from bot.table import Caller, TableSettings
from bot.write_path import Games
from rules.gm.hexes import DescribeHexes
from rules.model.campaign import new_campaign
from rules.settlements.site_rules import site_checker
from tests.support.kingdoms import CAPITAL, a_kingdom


async def test_every_function_cache_is_bounded_or_holds_one_value(table):
    ours = [module for name, module in sys.modules.items() if name.split(".")[0] in ("bot", "cogs", "rules")]
    caches = {
        member for module in ours for member in vars(module).values() if callable(getattr(member, "cache_info", None))
    }

    unbounded = [it for it in caches if it.cache_info().maxsize is None and inspect.signature(it).parameters]
    assert len(caches) > 20
    assert [it.__qualname__ for it in unbounded] == []


async def test_the_kingdoms_unused_for_longest_leave_memory_and_are_read_again_when_wanted(table, monkeypatch):
    monkeypatch.setattr(table_cache, "CACHED_HEXES", 600)
    games, callers = (
        Games(table.bot.database, table.bot.games.roll),
        [Caller(guild_id, "The GM") for guild_id in range(1, 11)],
    )
    played = [(await games.play(caller, DescribeHexes("0.0..9.9", "plains"))).table for caller in callers]

    found = [await games.tables.find(caller) for caller in reversed(callers)][::-1]
    assert found == played
    assert [now is then for now, then in zip(found, played, strict=True)] == [False] * 7 + [True] * 3


def test_only_the_latest_tables_keep_their_views():
    first, *others = map(blank_table, range(cached_realms.KEPT_CAMPAIGNS + 1))
    kept = first.views
    assert replace(first, settings=TableSettings(paused=True)).views is kept

    assert all(other.views is not kept for other in others)
    assert first.views is not kept


def test_a_view_keeps_its_facts_for_only_so_many_uses():
    kept = cached_realms.Views(new_campaign())
    facts = kept.for_players.facts

    same = [kept.for_players.facts is facts for _ in range(cached_realms.MOST_USES - 1)]
    assert same == [True] * (cached_realms.MOST_USES - 2) + [False]


def test_facts_that_refer_to_their_realm_go_with_its_views():
    kept = cached_realms.Views(a_kingdom().campaign)
    realm = kept.for_gm
    checker = weakref.ref(site_checker(realm, CAPITAL))
    assert checker()

    del kept
    assert checker() is None


async def test_a_change_to_a_campaign_gives_its_table_new_views(table):
    games, caller = table.bot.games, Caller(1, "The GM")
    played = [(await games.play(caller, DescribeHexes(hex_id, "plains"))).table for hex_id in ("0.0", "0.1")]

    assert [list(state.for_gm.hexes) for state in played] == [["0.0"], ["0.0", "0.1"]]
