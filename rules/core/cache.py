"""Facts that are worked out once, while they can't change.

A realm has `facts` only for one call of a function that reads, or if it is a private copy (`Realm.cached`). So no fact
outlives an edit. Callers share a fact, so its type must be read-only: `tests/rules/core/test_cache.py` walks them all.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, TypeVarTuple

from rules.core.realm import Realm

Fact = TypeVar("Fact")
Keys = TypeVarTuple("Keys")
Rest = ParamSpec("Rest")


def one_reading(read: Callable[Concatenate[Realm, Rest], Fact]) -> Callable[Concatenate[Realm, Rest], Fact]:
    """Caches `@remembered` calls until this function returns. mypy rejects it on a function that takes a `Game`."""

    @wraps(read)
    def reading(realm: Realm, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Fact:
        if realm.facts is not None:
            return read(realm, *args, **kwargs)
        realm.facts = {}
        try:
            return read(realm, *args, **kwargs)
        finally:
            realm.facts = None

    return reading


def remembered(work_out: Callable[[Realm, *Keys], Fact]) -> Callable[[Realm, *Keys], Fact]:
    """Caches the result while the realm has `facts`. The other arguments must be positional and hashable."""

    @wraps(work_out)
    def recall(realm: Realm, *keys: *Keys) -> Fact:
        if (facts := realm.facts) is None:
            return work_out(realm, *keys)
        key = work_out, keys
        if key not in facts:
            facts[key] = work_out(realm, *keys)
        fact: Fact = facts[key]
        return fact

    return recall
