from rules.book.entry import Entry
from rules.model import Value


class EventRules(Value, frozen=True):
    pass


class Event(Entry, frozen=True):
    pass
