"""From what a member typed to a settlement."""

from rules.base.name_matching import Name, Names, clean_name, folded
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.cache import remembered
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.hex_lookup import numbered_hex, reads_as_hex
from rules.derived.settlement_figures import is_capital
from rules.model.settlements import Settlement


def known_settlements(realm: Realm, *, unexplored: bool = False) -> list[Settlement]:
    """The capital, the kingdom's others, then freeholds. Only the GM's private work may pass `unexplored`."""
    known = (place for place in realm.settlements.values() if unexplored or realm.hexes[place.hex].explored)
    return sorted(known, key=lambda place: (place.freehold, not is_capital(realm, place)))


def find_settlement(realm: Realm, typed: str, *, unexplored: bool = False) -> Settlement:
    """By its name or its hex."""
    settlement = realm.settlements.get(typed)
    if settlement and (unexplored or realm.hexes[typed].explored):
        return settlement
    if not any(unexplored or realm.hexes[hex_id].explored for hex_id in realm.settlements):
        raise Refusal("There is no settlement on the map yet. The first comes with `/kingdom found`.")
    hex_id = numbered_hex(realm, typed, unexplored) or _settlement_names(realm, unexplored).find(typed)
    if hex_id not in realm.settlements or not (unexplored or realm.hexes[hex_id].explored):
        raise Refusal(f"No settlement is known in {hex_id}. `/map` shows where they are.")
    return realm.settlements[hex_id]


@remembered
def _settlement_names(realm: Realm, unexplored: bool) -> Names[str]:
    """A settlement also matches `Oakhold (4.20)`, as the bot writes it."""
    known = known_settlements(realm, unexplored=unexplored)
    return Names(((place.hex, Name(place.name, realm.place(place.hex))) for place in known), "settlement", realm.place)


def find_own_settlement(realm: Realm, typed: str) -> Settlement:
    settlement = find_settlement(realm, typed)
    if settlement.freehold:
        raise Refusal(
            f"{settlement.name} is a freehold, not the kingdom's. `/settlement show` says whether it can pledge."
        )
    return settlement


def settlement_option(realm: Realm, settlement: Settlement) -> Option:
    standing = "freehold " if settlement.freehold else "capital " if is_capital(realm, settlement) else ""
    return Option(settlement.hex, settlement.name, f"{standing}{settlement.type} in {settlement.hex}")


def unused_name(realm: Realm, typed: str, hex_id: str, *, unexplored: bool = False) -> str:
    """A name for the settlement in this hex that commands can tell from every other."""
    name = clean_name(typed, "settlement's name")
    if reads_as_hex(realm, name):
        raise Refusal(f"{quoted(name)} reads as a hex's number. Give the settlement a name with a word in it.")
    for other in known_settlements(realm, unexplored=unexplored):
        if other.hex != hex_id and folded(other.name) == folded(name):
            raise Refusal(f"There is already a settlement called {other.name}, in {other.hex}. Choose another name.")
    return name
