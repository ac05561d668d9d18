"""Where an event can happen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.core.realm import Realm
from rules.derived.frontier import frontier
from rules.derived.influence import influenced_hexes
from rules.derived.settlement_figures import count_working, settlement_size
from rules.land.improvements import producing_hexes
from rules.model.hexes import FeatureKind
from rules.model.settlements import Settlement

CEMETERY = "cemetery"


@dataclass(frozen=True)
class Place:
    text: str
    candidates: Callable[[Realm], list[str]]
    pick: Literal["first", "random"] = "random"
    any_claimed_hex: bool = False  # the GM may also pick a claimed hex that isn't a candidate
    abroad: bool = False
    is_settlement: bool = False
    need: str = ""  # what a kingdom with no such place lacks, if `text` doesn't say it


def largest_first(realm: Realm) -> list[Settlement]:
    return sorted(realm.own_settlements(), key=lambda place: settlement_size(realm, place), reverse=True)


def _by_size(realm: Realm) -> list[str]:
    return [place.hex for place in largest_first(realm)]


def _newest_first(realm: Realm) -> list[str]:
    return sorted(_by_size(realm), key=lambda at: -realm.settlements[at].joined_in)


def _most_cemeteries_first(realm: Realm) -> list[str]:
    return sorted(_by_size(realm), key=lambda at: -count_working(realm, realm.settlements[at], CEMETERY))


def _by_influence(realm: Realm, inside: bool) -> list[str]:
    influenced = influenced_hexes(realm)
    return realm.grid.in_reading_order(hex_id for hex_id in realm.kingdom.claimed if (hex_id in influenced) == inside)


def _open_frontier(realm: Realm) -> list[str]:
    safe = (hex_id for hex_id in frontier(realm) if not realm.hexes[hex_id].is_dangerous)
    return realm.grid.in_reading_order(hex_id for hex_id in safe if hex_id not in realm.settlements)


_ANY = "a settlement"
PLACES = {
    "any-settlement": Place("a random settlement", _by_size, is_settlement=True, need=_ANY),
    "largest": Place("the largest settlement", _by_size, "first", is_settlement=True, need=_ANY),
    "smallest": Place(
        "the smallest settlement", lambda realm: _by_size(realm)[::-1], "first", is_settlement=True, need=_ANY
    ),
    "newest": Place("the newest settlement", _newest_first, "first", is_settlement=True, need=_ANY),
    "most-cemeteries": Place(
        "the settlement with the most Cemeteries, or else the largest",
        _most_cemeteries_first,
        "first",
        is_settlement=True,
        need=_ANY,
    ),
    "capital": Place(
        "the capital", lambda realm: [realm.kingdom.capital] if realm.kingdom.capital else [], is_settlement=True
    ),
    "wilds": Place(
        "a claimed hex outside all influence", lambda realm: _by_influence(realm, False), any_claimed_hex=True
    ),
    "influenced": Place(
        "a claimed hex within some influence", lambda realm: _by_influence(realm, True), any_claimed_hex=True
    ),
    "farmland": Place("a Farmland", lambda realm: producing_hexes(realm, {FeatureKind.FARMLAND})),
    "frontier": Place("a safe, reconnoitred hex just outside the border", _open_frontier, abroad=True),
}
