from rules.book.entry import Entry
from rules.model import Value


class Advancement(Value, frozen=True):
    xp_per_level: int


class Milestone(Entry, frozen=True):
    xp: int
    size: int | None = None  # earned on reaching this Size


class Feat(Entry, frozen=True):
    level: int = 1
