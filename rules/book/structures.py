from rules.book.entry import Entry


class Structure(Entry, frozen=True):
    traits: tuple[str, ...] = ()
