"""The row of the Size table that the kingdom has reached: its Resource Die, Size modifier and storage."""

from functools import lru_cache

from rules.book import rulebook
from rules.book.tables import SizeRow
from rules.core.realm import Realm
from rules.model.campaign import HouseRules


def size_row(realm: Realm, *, less: int = 0) -> SizeRow:
    """`less` is a number of claimed hexes to leave out, because they are about to be lost."""
    return _row_at(realm.campaign.house_rules, len(realm.kingdom.claimed) - less)


@lru_cache(maxsize=1024)
def _row_at(house_rules: HouseRules, size: int) -> SizeRow:
    reached = [row for row in rulebook(house_rules).sizes.values() if row.from_size <= max(0, size)]
    return max(reached, key=lambda row: row.from_size)
