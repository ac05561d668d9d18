"""What differs between two rulebooks, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.structs import parts_of
from rules.base.wording import listed
from rules.book import CATALOGUES, Rulebook
from rules.house.settings import settings_of

SINGULAR = {name: name.replace("ies", "y").removesuffix("s") for name in CATALOGUES}


class Difference(NamedTuple):
    what: str
    detail: str


def differences(before: Rulebook, after: Rulebook) -> Iterator[Difference]:
    old, new = settings_of(before), settings_of(after)
    for key, setting in (old | new).items():
        was, now = (side[key].text if key in side else "none" for side in (old, new))
        if was != now:
            yield Difference(f"{key} {was} → {now}", setting.about)
    for section, held in parts_of(after):
        if section in CATALOGUES:
            yield from _entries(before, after, section)
        elif section != "sizes":
            changed = _changed_fields(getattr(before, section), held)
            told_as_settings = {tuple(key.split(".")[:2]) for key in new}
            if others := [field for field in changed if (section, field) not in told_as_settings]:
                yield Difference(f"Changed {section}", listed(others))


def _entries(before: Rulebook, after: Rulebook, catalogue: str) -> Iterator[Difference]:
    old, new, kind = getattr(before, catalogue), getattr(after, catalogue), SINGULAR[catalogue]
    if added := [entry.name for key, entry in new.items() if key not in old]:
        yield Difference(f"New {kind if len(added) == 1 else catalogue}", listed(added, most=len(added)))
    for key, entry in old.items():
        if key in new and (fields := _changed_fields(entry, new[key])):
            yield Difference(f"Changed {kind}, {entry.name}", listed(fields))
    if gone := [entry.name for key, entry in old.items() if key not in new]:
        yield Difference(f"Removed {kind if len(gone) == 1 else catalogue}", listed(gone, most=len(gone)))


def _changed_fields(before: object, after: object) -> list[str]:
    if before == after:
        return []
    old = dict(parts_of(before))
    return [str(field) for field, value in parts_of(after) if old.get(field) != value]
