"""Whether an imported campaign is one that play could have led to: first its sizes, then its references."""

from collections.abc import Iterator
from enum import Enum

from msgspec import Struct

from rules.base.limits import MAX_FEATURES, MAX_HEXES, MAX_RULES_CHARACTERS
from rules.base.refusal import Refusal
from rules.base.structs import parts_of
from rules.base.wording import shortened
from rules.core.realm import Realm
from rules.engine.overflow import excesses
from rules.files.references import MAX_ENTRIES, MAX_TOTAL, check
from rules.files.references.places import off_map
from rules.house.check_references import hex_tag_mistakes
from rules.house.key_paths import Mistakes, structs_in
from rules.house.validation import rule_mistakes
from rules.model.campaign import Campaign, HouseRules

MAX_DEPTH = 24
MAX_NUMBER = 1_000_000
MAX_STRING = 4000
# The fields that have limits of their own.
_SEATS = dict.fromkeys(("player", "seat", "commander"), 2**53)  # a member's seat is a long random number
_FIELD_LIMITS = _SEATS | {"overrides": MAX_RULES_CHARACTERS, "name": 100, "hexes": MAX_HEXES}
_FIELD_LIMITS |= dict.fromkeys(("record", "last_record"), 20 * MAX_ENTRIES)  # a round of the largest battle
_FIELD_LIMITS |= {"annals": MAX_NUMBER}  # one for each turn
_FIELD_LIMITS |= dict.fromkeys(("rp_spent", "income", "debt", "xp", "rp", "unrest"), MAX_TOTAL)
_FIELD_LIMITS |= dict.fromkeys(("number", "started", "penalty", "dc_plus"), MAX_TOTAL)
# The lists that grow with the land and its settlements. Beyond MAX_ENTRIES, each hex on the map makes room for more.
_GROWING = {"claimed", "lost", "removed", "enjoyed", "groups", "attempts", "previous", "built", "joined", "left"}


def mistakes_in(campaign: Campaign) -> list[str]:
    """References are followed only once the bounds hold, so that the work stays in proportion to the file."""
    if mistakes := list(excesses(campaign)):
        return mistakes
    # Two lists, not one of pairs: a tuple for each part of a large campaign would trigger a full garbage collection.
    paths, structs = [], []
    for path, field, part in _walk(campaign, "kingdom", "", 0):
        if isinstance(part, Struct):
            paths.append(path)
            structs.append(part)
        elif fault := _out_of_bounds(field, part, len(campaign.hexes)):
            mistakes.append(f"{path}: {fault}")
    if mistakes:
        return mistakes
    if mistakes := house_rule_mistakes(campaign.house_rules):
        return mistakes
    realm = Realm(campaign)
    mistakes = [f"In its house rules, {mistake}" for mistake in hex_tag_mistakes(realm.rules, realm.grid)]
    return mistakes or [
        f"{path}: {fault}" for path, part in zip(paths, structs, strict=True) for fault in _faults(part, realm)
    ]


def house_rule_mistakes(house_rules: HouseRules) -> list[str]:
    return [f"In its house rules, {mistake}" for mistake in rule_mistakes(house_rules)]


def is_sound(part: Struct, realm: Realm) -> bool:
    """Whether a part taken from another campaign is valid in `realm`, with all that it refers to."""
    return not any(any(_faults(struct, realm)) for _, struct in structs_in(part))


def _faults(part: Struct, realm: Realm) -> Mistakes:
    yield from off_map(part, realm)
    yield from check(part, realm)


def _walk(value: object, path: str, field: str, depth: int) -> Iterator[tuple[str, str, object]]:
    """Every nested value, with its path and the name of its field. Empty fields, flags and enums are skipped."""
    if depth > MAX_DEPTH:
        raise Refusal(f"That export is nested more than {MAX_DEPTH} deep, at {shortened(path, 100)}. Export it again.")
    yield path, field, value
    for key, part in parts_of(value):
        if isinstance(value, Struct):
            if part and not isinstance(part, bool | Enum):
                yield from _walk(part, f"{path}.{key}", key, depth + 1)
            continue
        inner = f"{path}[{shortened(str(key), 40)}]"
        if isinstance(key, str):
            yield inner, "name", key
        yield from _walk(part, inner, "", depth + 1)


def _out_of_bounds(field: str, part: object, hexes: int) -> str:
    if isinstance(part, int) and abs(part) > (most := _FIELD_LIMITS.get(field, MAX_NUMBER)):
        return f"a number here can't pass {most:,}."
    if isinstance(part, str) and len(part) > (most := _FIELD_LIMITS.get(field, MAX_STRING)):
        return f"this has {len(part):,} characters, and the limit is {most:,}."
    room = MAX_ENTRIES + MAX_FEATURES * hexes if field in _GROWING else MAX_ENTRIES
    if isinstance(part, list | tuple | dict) and len(part) > (most := _FIELD_LIMITS.get(field, room)):
        return f"this has {len(part):,} entries, and the limit is {most:,}."
    return ""
