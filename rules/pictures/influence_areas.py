"""Each settlement's influence, as a coloured and numbered area of the map."""

from collections.abc import Set
from dataclasses import dataclass

from rules.core.cache import one_reading
from rules.core.realm import Realm
from rules.derived.influence import influence

# Distinct under every kind of colour blindness, and dark enough for white text.
_COLOURS = ("#0060a8", "#c24e00", "#5b2a86", "#00745a", "#1c1c1c", "#b0407f", "#7d6400")


@dataclass(frozen=True)
class Area:
    label: str
    hexes: Set[str]
    colour: str
    tag: str  # a character or two, shown on each of its hexes
    seat: str  # the hex of the settlement that it belongs to


@one_reading
def influence_areas(realm: Realm) -> list[Area]:
    """An area for each of the kingdom's settlements. The capital's is number 1."""
    if not realm.founded:
        return []
    owned = sorted(realm.own_settlements(), key=lambda settlement: settlement.hex != realm.kingdom.capital)
    return [
        Area(s.name, influence(realm, s), _COLOURS[index % len(_COLOURS)], str(index + 1), s.hex)
        for index, s in enumerate(owned)
    ]
