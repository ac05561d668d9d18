"""How far the kingdom reaches. All of it is worked out from the claimed hexes, and none of it is stored."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from rules.book import rulebook
from rules.book.tables import SizeRow
from rules.model.campaign import HouseRules
from rules.realm import Realm
from rules.remembering import remembered
from rules.territory.geometry import distance, neighbours, pieces, reachable

_FROM_SIZE = attrgetter("from_size")


def size_row(realm: Realm, *, less: int = 0) -> SizeRow:
    """`less` counts hexes that are as good as lost."""
    return _row_at(realm.campaign.house_rules, len(realm.kingdom.claimed) - less)


@lru_cache(maxsize=1024)
def _row_at(house_rules: HouseRules, size: int) -> SizeRow:
    return max([row for row in rulebook(house_rules).sizes.values() if row.from_size <= max(0, size)], key=_FROM_SIZE)


@remembered
def secondary_territory(realm: Realm) -> frozenset[str]:
    return _cut_off(tuple(realm.kingdom.claimed), realm.kingdom.capital) if realm.founded else frozenset()


def secondary_without(realm: Realm, lost: Iterable[str]) -> frozenset[str]:
    """The secondary territory that there would be after losing these hexes."""
    gone, capital = set(lost), realm.kingdom.capital
    return _cut_off(tuple(h for h in realm.kingdom.claimed if h not in gone), None if capital in gone else capital)


def secondary_with(realm: Realm, gained: str, capital: str | None) -> frozenset[str]:
    """The secondary territory that there would be with this hex held too, and with this capital."""
    return _cut_off(tuple({**realm.kingdom.claimed, gained: realm.turn}), capital)


@remembered
def from_capital(realm: Realm) -> dict[str, int]:
    """How far each claimed hex lies from the capital. With no capital, all are equally near."""
    kingdom, capital = realm.kingdom, realm.kingdom.capital
    return {hex_id: distance(hex_id, capital or hex_id) for hex_id in kingdom.claimed}


@remembered
def frontier(realm: Realm) -> list[str]:
    """The explored, unclaimed hexes that touch the kingdom."""
    claimed, hexes = realm.kingdom.claimed, realm.hexes
    touching = dict.fromkeys(near for hex_id in claimed for near in neighbours(hex_id) if near not in claimed)
    return [hex_id for hex_id in touching if hex_id in hexes and hexes[hex_id].explored]


@lru_cache(maxsize=64)
def _cut_off(claimed: tuple[str, ...], capital: str | None) -> frozenset[str]:
    """With no capital, the largest piece is the primary one."""
    land = frozenset(claimed)
    if not land:
        return land
    return land - (reachable(capital, land) if capital else pieces(claimed)[0])
