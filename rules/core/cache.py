"""Facts that a cached realm (`Realm.cached`) works out once. They go when it does. Callers must not edit them."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from rules.core.realm import Realm
from rules.model.settlements import Settlement

Fact = TypeVar("Fact")
Keys = TypeVarTuple("Keys")
_UNKNOWN: Any = object()


def remembered(work_out: Callable[[Realm, *Keys], Fact]) -> Callable[[Realm, *Keys], Fact]:
    """For a function of a realm and of hashable values."""
    if work_out.__code__.co_argcount == 1:
        return cast("Callable[[Realm, *Keys], Fact]", _remembered_alone(work_out))

    @wraps(work_out)
    def recall(realm: Realm, *keys: *Keys) -> Fact:
        if (facts := realm.facts) is None:
            return work_out(realm, *keys)
        key: Hashable = (work_out, keys)
        fact: Fact = facts.get(key, _UNKNOWN)
        if fact is _UNKNOWN:
            fact = facts[key] = work_out(realm, *keys)
        return fact

    return recall


def _remembered_alone(work_out: Callable[..., Fact]) -> Callable[..., Fact]:
    """Most facts have no keys, and a call with none to pack is twice as quick."""

    @wraps(work_out)
    def recall(realm: Realm) -> Fact:
        if (facts := realm.facts) is None:
            return work_out(realm)
        fact: Fact = facts.get(work_out, _UNKNOWN)
        if fact is _UNKNOWN:
            fact = facts[work_out] = work_out(realm)
        return fact

    return recall


def remembered_by_settlement(work_out: Callable[[Realm, Settlement], Fact]) -> Callable[[Realm, Settlement], Fact]:
    @wraps(work_out)
    def recall(realm: Realm, settlement: Settlement) -> Fact:
        # One that is only being imagined, such as an edited copy, is no fact of the realm.
        if (facts := realm.facts) is None or realm.settlements.get(settlement.hex) is not settlement:
            return work_out(realm, settlement)
        key = (work_out, settlement.hex)
        fact: Fact = facts.get(key, _UNKNOWN)
        if fact is _UNKNOWN:
            fact = facts[key] = work_out(realm, settlement)
        return fact

    return recall
