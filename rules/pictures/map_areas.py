"""Layers that pick out areas of the map."""

from collections.abc import Set
from dataclasses import dataclass

from rules.core.cache import one_reading
from rules.core.realm import Realm
from rules.derived.influence import influence

# Told apart by people with any colour vision, and dark enough to carry a white tag.
_COLOURS = ("#0060a8", "#c24e00", "#5b2a86", "#00745a", "#1c1c1c", "#b0407f", "#7d6400")


@dataclass(frozen=True)
class Area:
    label: str
    hexes: Set[str]
    colour: str
    tag: str  # a character or two, shown on each of its hexes
    seat: str = ""  # the hex of the settlement that it belongs to


@one_reading
def influence_areas(realm: Realm) -> list[Area]:
    """One for each of the kingdom's settlements, numbered from the capital."""
    if not realm.founded:
        return []
    owned = sorted(realm.own_settlements(), key=lambda settlement: settlement.hex != realm.kingdom.capital)
    return [
        Area(s.name, influence(realm, s), _COLOURS[index % len(_COLOURS)], str(index + 1), s.hex)
        for index, s in enumerate(owned)
    ]
