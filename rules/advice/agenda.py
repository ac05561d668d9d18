"""The steward's agenda for one turn. It finds each next move without weighing every idea again."""

import math

from rules.advice.recommend import Advice, Source, Wanted, best_from, place_in_turn, sources_of
from rules.base.terms import Step
from rules.core.actor import Actor
from rules.core.realm import Realm

_CLOSE_ENOUGH = 0.8


class Agenda:
    """A move seldom makes another worth more. So each source keeps its last worth, and only the top is weighed again.

    A source with nothing to offer is set aside until Unrest rises or, at the end, until the stores have changed.
    """

    def __init__(self, wanted: Wanted) -> None:
        self._wanted = wanted
        self._worths: dict[Source, float] = {}
        self._set_aside: dict[Source, tuple[int, ...]] = {}  # with the Commodities held then
        self._barred: set[Source] = set()
        self._latest: Source | None = None
        self._unrest = 0

    def next_advice(self, realm: Realm, actor: Actor) -> Advice | None:
        """Pass the players' view, with its facts cached."""
        if realm.kingdom.unrest > self._unrest:
            self._worths |= dict.fromkeys(self._set_aside, math.inf)
            self._set_aside.clear()
        self._unrest = realm.kingdom.unrest
        stock, fresh = tuple(realm.kingdom.commodities.values()), dict[Source, Advice]()
        while self._worths or self._look_again(realm, stock):
            source = self._latest = self._top(realm)
            if source in fresh:
                return fresh[source]
            if advice := best_from(realm, actor, source, self._wanted):
                expected, fresh[source] = self._worths[source], advice
                self._worths[source] = advice.urgency
                if self._worths[source] >= _CLOSE_ENOUGH * expected:
                    return advice
            else:
                del self._worths[source]
                self._set_aside[source] = stock
        return None

    def bar_latest(self) -> None:
        """Drops the source of the latest advice for the rest of the turn."""
        if self._latest:
            self._barred.add(self._latest)
            del self._worths[self._latest]

    def next_best_worth(self, realm: Realm, step: Step) -> float:
        """The worth of the best other use of an activity of this step."""
        others = (it for it in self._worths if it != self._latest and realm.rules.activities[it.activity].step is step)
        return max((self._worths[source] for source in others), default=0)

    def _top(self, realm: Realm) -> Source:
        activities = realm.rules.activities
        return min(self._worths, key=lambda it: (place_in_turn(realm, activities[it.activity]), -self._worths[it]))

    def _look_again(self, realm: Realm, stock: tuple[int, ...]) -> bool:
        """Takes up the sources not yet seen, and the settlements that may be able to pay for more."""
        for source in sources_of(realm, self._wanted):
            then = self._set_aside.get(source)
            is_richer = then and source.settlement and any(now > was for now, was in zip(stock, then, strict=True))
            if source not in self._barred and (then is None or is_richer):
                self._worths[source] = math.inf
                self._set_aside.pop(source, None)
        return bool(self._worths)
