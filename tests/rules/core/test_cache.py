import dataclasses
import sys
from collections import abc
from enum import Enum
from functools import cached_property
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest
from msgspec import Struct

from rules.base.name_matching import Names
from rules.base.refusal import Refusal
from rules.base.structs import State, Value, parts_of
from rules.core.actor import Actor
from rules.core.cache import one_reading, remembered
from rules.core.realm import Realm
from rules.derived.influence import influenced_hexes
from rules.files.campaign_export import summary
from rules.model.settlements import Settlement
from rules.orders.guidance import prospect
from rules.orders.legal_options import open_plans
from tests.benchmarks.kingdoms import large_kingdom
from tests.support.kingdoms import a_kingdom

READ_ONLY_CONTAINERS = (tuple, frozenset, abc.Sequence, abc.Mapping, abc.Set, UnionType, Union)
# A fact may point at the realm's own state, which no reader edits. `Names` has only methods that read.
READ_ONLY = (str, int, float, NoneType, Enum, Value, Realm, Settlement, Names)


@pytest.mark.parametrize("seed", range(3))
def test_a_cached_realm_gives_the_same_answers_as_any_other(seed):
    def answers(realm):
        plans = open_plans(realm, Actor("The Ruler", seats=(1,)))
        return summary(realm), [(plan.order, prospect(realm, plan)) for plan in plans]

    realm = large_kingdom(seed).realm
    cached = realm.cached()
    assert answers(cached) == answers(cached) == answers(realm)


def test_an_edit_reaches_neither_the_state_nor_the_facts_of_a_cached_realm():
    game = a_kingdom()
    cached = game.realm.cached()
    game.hold("4.5")

    assert influenced_hexes(cached) == cached.kingdom.claimed.keys() == {"4.4"}
    assert influenced_hexes(game.realm) == {"4.4", "4.5"}


def test_a_fact_is_worked_out_once_in_a_reading_and_forgotten_however_that_ends():
    realm, worked_out = a_kingdom().realm, []

    @remembered
    def unrest(realm):
        worked_out.append(realm.kingdom.unrest)

    @one_reading
    def read_twice(realm, *, refuse=False):
        unrest(realm)
        one_reading(unrest)(realm)
        if refuse:
            raise Refusal("No.")

    read_twice(realm)
    realm.kingdom.unrest = 1
    with pytest.raises(Refusal):
        read_twice(realm, refuse=True)
    realm.kingdom.unrest = 2
    unrest(realm)

    assert worked_out == [0, 1, 2]


def editable_parts(hint):
    """Whatever mypy would let a caller edit, in a value of this type."""
    kind = get_origin(hint) or hint
    if kind in READ_ONLY_CONTAINERS:
        parts = [part for part in get_args(hint) if part is not ...]
    elif kind is Literal or issubclass(kind, READ_ONLY):
        parts = []
    elif is_frozen(kind):
        properties = [member.func for member in vars(kind).values() if isinstance(member, cached_property)]
        parts = [*get_type_hints(kind).values(), *(get_type_hints(it)["return"] for it in properties)]
    else:
        return [hint]
    return [found for part in parts for found in editable_parts(part)]


def is_frozen(kind):
    if issubclass(kind, Struct):
        return kind.__struct_config__.frozen
    return kind.__dataclass_params__.frozen if dataclasses.is_dataclass(kind) else issubclass(kind, tuple)


async def test_no_remembered_fact_has_a_type_that_could_be_edited(table):
    def is_remembered(member):
        code = getattr(member, "__code__", None)
        return code is remembered(len).__code__ or (
            hasattr(member, "__wrapped__") and is_remembered(member.__wrapped__)
        )

    ours = [module for name, module in sys.modules.items() if name.split(".")[0] in ("bot", "cogs", "rules")]
    facts = {member for module in ours for member in vars(module).values() if is_remembered(member)}
    editable = {fact.__name__: editable_parts(get_type_hints(fact)["return"]) for fact in facts}

    assert len(facts) > 30
    assert {name: parts for name, parts in editable.items() if parts} == {}
    assert editable_parts(tuple[abc.Mapping[str, list[int]], ...] | None) == [list[int]]


def test_a_copy_of_a_campaign_shares_all_that_is_frozen_and_nothing_else():
    def check(original, twin):
        if isinstance(original, State | dict | list):
            assert twin is not original
            for (_, part), (_, twin_part) in zip(parts_of(original), parts_of(twin), strict=True):
                check(part, twin_part)
        else:
            assert twin is original
            assert isinstance(original, Value | tuple | frozenset | str | int | None)

    campaign = large_kingdom().campaign
    assert campaign.copy() == campaign
    check(campaign, campaign.copy())
