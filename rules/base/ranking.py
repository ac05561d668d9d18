from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from typing import TypeVar

Ranked = TypeVar("Ranked")


def best_first(items: Iterable[Ranked], drawback: Callable[[Ranked], int]) -> Iterator[Ranked]:
    """A lazy, stable sort by drawback: an item with none is yielded at once, as most callers want only the first."""
    later = []
    for item in items:
        if weight := drawback(item):
            later.append((weight, item))
        else:
            yield item
    yield from (item for _, item in sorted(later, key=itemgetter(0)))
