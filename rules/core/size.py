"""The row of the Size table that the kingdom has reached: its Resource Die, Size modifier and storage."""

from rules.book.tables import SizeRow
from rules.core.realm import Realm


def size_row(realm: Realm, *, less: int = 0) -> SizeRow:
    """`less` is a number of claimed hexes to leave out, because they are about to be lost."""
    size = len(realm.kingdom.claimed) - less
    reached = [row for row in realm.rules.sizes.values() if row.from_size <= max(0, size)]
    return max(reached, key=lambda row: row.from_size)
