"""The lists of structures and lots that the GM can give in one command."""

from rules.base.limits import MAX_LOTS_LISTED
from rules.base.name_matching import Names, split_list
from rules.base.refusal import Refusal
from rules.base.wording import counted
from rules.book.structures import Structure, find_structure
from rules.core.realm import Realm
from rules.model.settlements import Settlement
from rules.settlements.lot_addresses import find_lot, read_address


def structures_and_places(realm: Realm, typed: str, places: str) -> list[tuple[Structure, str]]:
    """Each structure with its place as typed, or "" for the best. One structure is repeated for several places."""
    known = realm.rules.structures
    names = Names(((key, kind.known_as) for key, kind in known.items()), "structure").rejoined(_entries(typed))
    structures, each = [find_structure(name, known) for name in names], _entries(places)
    if len(structures) == 1:
        return [(structures[0], place) for place in (each if _are_several(structures[0], each) else [places])]
    if not places.strip():
        return [(structure, "") for structure in structures]
    if len(each) != len(structures):
        raise Refusal(
            f"That is {counted(len(structures), 'structure')} and {counted(len(each), 'place')}. "
            "Give each structure one place, such as `A1, E1-E2, north`, or leave the lots out."
        )
    return list(zip(structures, each, strict=True))


def lots_listed(realm: Realm, settlement: Settlement, typed: str) -> list[str]:
    return list(dict.fromkeys(find_lot(realm, settlement, entry) for entry in _entries(typed)))


def _are_several(structure: Structure, entries: list[str]) -> bool:
    """`E1, E2` is two places for Houses, but one for a structure of two lots."""
    addresses = [read_address(entry) for entry in entries]
    if structure.lots:
        return all(it.lots for it in addresses) and sum(len(it.lots) for it in addresses) > structure.lots
    return all(it.side for it in addresses) or all(it.grid is not None for it in addresses)


def _entries(typed: str) -> list[str]:
    entries = split_list(typed)
    if len(entries) > MAX_LOTS_LISTED:
        raise Refusal(f"That list has {len(entries):,} entries, and one command takes {MAX_LOTS_LISTED}. Split it up.")
    return entries or [typed]
