"""What differs between two rulebooks, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.structs import parts_of
from rules.base.wording import listed
from rules.book import CATALOGUES, Rulebook, rulebook
from rules.book.variants import Variants
from rules.house.setting_text import PACE_MEANINGS, meaning_of, value_text
from rules.house.settings import PACE, preset_rules, settings_of, toml_text
from rules.model.campaign import HouseRules

SINGULAR = {name: name.replace("ies", "y").removesuffix("s") for name in CATALOGUES}


class Difference(NamedTuple):
    what: str
    detail: str
    is_by_field: bool = False  # the detail only names fields, as a rules file has them


def differences(before: Rulebook, after: Rulebook) -> list[Difference]:
    """A change of pace is one difference, which stands for all the XP and milestones that come with it.

    So is a variant's switch, for the entries that it alters. Those that it adds are still named.
    """
    found = list(_every_difference(before, after))
    if before.variants != after.variants:
        of_the_switches = _altered_by_switches(before, after)
        found = [it for it in found if it not in of_the_switches]
    if before.settings.pace == after.settings.pace:
        return found
    at_each_pace = (preset_rules(after.preset, rules.settings.pace) for rules in (before, after))
    of_the_pace, pace = set(_every_difference(*at_each_pace)), settings_of(after)[PACE]
    detail = f"{value_text(before.settings.pace)} → {value_text(pace.value)}. {PACE_MEANINGS[after.settings.pace]}"
    return [Difference(meaning_of(pace), detail), *(it for it in found if it not in of_the_pace)]


def _altered_by_switches(before: Rulebook, after: Rulebook) -> set[Difference]:
    """Leaves out any entry that the table's own rules alter too, since the switch doesn't tell of that."""
    own = {
        it.what for rules in (before, after) for it in _every_difference(_stock(rules.preset, rules.variants), rules)
    }
    switched = _every_difference(*(_stock(after.preset, rules.variants) for rules in (before, after)))
    return {it for it in switched if it.is_by_field and it.what not in own}


def _stock(preset: str, variants: Variants) -> Rulebook:
    switches = "".join(f"variants.{name} = {toml_text(on)}\n" for name, on in parts_of(variants))
    return rulebook(HouseRules(f'preset = "{preset}"\n{switches}'))


def _every_difference(before: Rulebook, after: Rulebook) -> Iterator[Difference]:
    old, new = settings_of(before), settings_of(after)
    for key, setting in {**old, **new}.items():
        was, now = (side[key].value if key in side else "" for side in (old, new))
        if was != now:
            yield Difference(meaning_of(setting), f"{value_text(was)} → {value_text(now)}")
    for section, held in parts_of(after):
        if section in CATALOGUES:
            yield from _entries(before, after, section)
        elif section != "sizes":
            changed = _changed_fields(getattr(before, section), held)
            told_as_settings = {tuple(key.split(".")[:2]) for key in new}
            if others := [field for field in changed if (section, field) not in told_as_settings]:
                yield Difference(f"Changed {section}", listed(others), is_by_field=True)


def _entries(before: Rulebook, after: Rulebook, catalogue: str) -> Iterator[Difference]:
    old, new, kind = getattr(before, catalogue), getattr(after, catalogue), SINGULAR[catalogue]
    if added := [entry.name for key, entry in new.items() if key not in old]:
        yield Difference(f"New {kind if len(added) == 1 else catalogue}", listed(added, most=len(added)))
    for key, entry in old.items():
        if key in new and (fields := _changed_fields(entry, new[key])):
            yield Difference(f"Changed {kind}, {entry.name}", listed(fields), is_by_field=True)
    if gone := [entry.name for key, entry in old.items() if key not in new]:
        yield Difference(f"Removed {kind if len(gone) == 1 else catalogue}", listed(gone, most=len(gone)))


def _changed_fields(before: object, after: object) -> list[str]:
    if before == after:
        return []
    old = dict(parts_of(before))
    return [str(field) for field, value in parts_of(after) if old.get(field) != value]
