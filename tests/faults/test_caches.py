import inspect
import sys

from bot import table_cache, views
from bot.table import Caller
from rules.gm.hexes import DescribeHexes
from rules.model.campaign import new_campaign


async def test_every_function_cache_is_bounded_or_holds_one_value(table):
    ours = [module for name, module in sys.modules.items() if name.split(".")[0] in ("bot", "cogs", "rules")]
    caches = {member for module in ours for member in vars(module).values() if hasattr(member, "cache_info")}

    unbounded = [it for it in caches if it.cache_info().maxsize is None and inspect.signature(it).parameters]
    assert len(caches) > 20
    assert [it.__qualname__ for it in unbounded] == []


async def test_the_kingdoms_unused_for_longest_leave_memory_and_are_read_again_when_wanted(table, monkeypatch):
    monkeypatch.setattr(table_cache, "CACHED_HEXES", 600)
    games, callers = table.bot.games, [Caller(guild_id, "The GM") for guild_id in range(1, 11)]
    played = [(await games.play(caller, DescribeHexes("0.0..9.9", "plains"))).table for caller in callers]

    found = [await games.tables.find(caller) for caller in reversed(callers)][::-1]
    assert found == played
    assert [now is then for now, then in zip(found, played, strict=True)] == [False] * 7 + [True] * 3


def test_only_the_latest_campaigns_keep_their_views_and_none_for_ever():
    first, *others = (new_campaign() for _ in range(views.KEPT_CAMPAIGNS + 1))
    facts = views.views_of(first).for_players.facts
    same = [views.views_of(first).for_players.facts is facts for _ in range(views.MOST_USES)]
    assert same == [True] * (views.MOST_USES - 1) + [False]

    kept = views.views_of(first)
    for other in others:
        views.views_of(other)
    assert views.views_of(first) is not kept
