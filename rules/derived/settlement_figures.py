"""What a settlement's grid gives it: its level, Consumption, storage and working structures."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.base.terms import Commodity, Side
from rules.book import Rulebook, rulebook
from rules.book.structures import Structure, Trait
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import (
    LETTERS,
    block_of,
    borders,
    borders_of,
    filled_lots,
    waterside_lots,
)
from rules.model.campaign import HouseRules
from rules.model.settlements import Building, Condition, Prepaid, Settlement

BRIDGE = "bridge"
REPAIRABLE = (Condition.RUINED, Condition.DAMAGED)


def structure_of(realm: Realm, key: str) -> Structure:
    return _structure_in(realm.rules, key)


def _structure_in(rules: Rulebook, key: str) -> Structure:
    """A structure can outlive the house rule that defined it. It then fills its lots and does nothing."""
    return rules.structures.get(key) or Structure(key=key, name=key, buildable=False)


def is_capital(realm: Realm, settlement: Settlement) -> bool:
    return realm.founded and realm.kingdom.capital == settlement.hex


def acting_structures(realm: Realm, settlement: Settlement) -> Sequence[Structure]:
    """The structure whose benefits each building gives. It differs for one such as a Palace outside the capital."""
    return _on_lots(realm.campaign.house_rules, tuple(settlement.buildings), _is_province(realm, settlement)).acting


def _acting_as(rules: Rulebook, building: Building, in_province: bool) -> Structure:
    structure = _structure_in(rules, building.structure)
    return _structure_in(rules, structure.outside_capital) if in_province and structure.outside_capital else structure


def _is_province(realm: Realm, settlement: Settlement) -> bool:
    return not settlement.freehold and not is_capital(realm, settlement)


def working_buildings(settlement: Settlement) -> list[Building]:
    return [building for building in settlement.buildings if building.condition is Condition.WORKING]


def infrastructure(settlement: Settlement) -> list[str]:
    """The keys of the structures that take no lot, once for each grid or border that has one."""
    keys = [key for grid in settlement.grids for key in grid.infrastructure]
    for index, grid in enumerate(settlement.grids):
        if grid.walls or grid.bridges:
            for border in borders_of(settlement, index):
                keys += filter(None, (border.wall, BRIDGE if border.bridge else ""))
    return keys


def working_structures(realm: Realm, settlement: Settlement) -> list[Structure]:
    """One entry for each working building and piece of infrastructure. An Edifice counts only once."""
    known = realm.rules.structures
    on_lots = _on_lots(realm.campaign.house_rules, tuple(settlement.buildings), _is_province(realm, settlement))
    return [*on_lots.working, *[known[key] for key in infrastructure(settlement) if key in known]]


class _OnLots(NamedTuple):
    acting: Sequence[Structure]
    working: Sequence[Structure]


@lru_cache(maxsize=256)
def _on_lots(house_rules: HouseRules, buildings: tuple[Building, ...], in_province: bool) -> _OnLots:
    """Cached across actions: nearly every one asks this of each settlement, and few of them build."""
    rules, working, seen = rulebook(house_rules), [], set()
    acting = [_acting_as(rules, building, in_province) for building in buildings]
    for building, works in zip(buildings, acting, strict=True):
        structure = rules.structures.get(building.structure) if building.condition is Condition.WORKING else None
        if structure and not (structure.key in seen and Trait.EDIFICE in structure.traits):
            seen.add(structure.key)
            working.append(works)
    return _OnLots(acting, working)


@remembered
def kingdom_structures(realm: Realm) -> Mapping[str, Sequence[Structure]]:
    """The working structures of each of the kingdom's settlements, by its hex."""
    return {settlement.hex: working_structures(realm, settlement) for settlement in realm.own_settlements()}


def count_working(realm: Realm, settlement: Settlement, *keys: str) -> int:
    return sum(structure.key in keys for structure in working_structures(realm, settlement))


def settlement_level(realm: Realm, settlement: Settlement) -> int:
    rules = realm.rules.settlements
    counting = working_buildings(settlement) if rules.level_counts == "working" else settlement.buildings
    return max(rules.lowest_level, len({block_of(building.lots[0]) for building in counting}))


def block_limit(realm: Realm, settlement: Settlement) -> int:
    return realm.rules.settlement_types[settlement.type].blocks or len(LETTERS) * len(settlement.grids)


def consumption_changes(realm: Realm, settlement: Settlement) -> list[Structure]:
    """The structures that change its Consumption: each kind once unless its copies add, and the best of a group."""
    counting: dict[str, Structure] = {}
    copies = []
    for kind in working_structures(realm, settlement):
        if not kind.consumption or (kind.consumption_needs_water and not _is_waterside(settlement, kind)):
            continue
        group = kind.consumption_group or kind.key
        if kind.consumption_adds:
            copies.append(kind)
        elif group not in counting or kind.consumption < counting[group].consumption:
            counting[group] = kind
    return [*counting.values(), *copies]


def settlement_consumption(realm: Realm, settlement: Settlement) -> int:
    if settlement.freehold:
        return 0
    change = sum(structure.consumption for structure in consumption_changes(realm, settlement))
    return max(0, realm.rules.settlement_types[settlement.type].consumption + change)


def extra_storage(realm: Realm, commodity: Commodity) -> int:
    return sum(store.get(commodity, 0) for store in _stores(realm))


@remembered
def _stores(realm: Realm) -> Sequence[Mapping[Commodity, int]]:
    return [it.storage for structures in kingdom_structures(realm).values() for it in structures if it.storage]


def has_seat(realm: Realm, settlement: Settlement) -> bool:
    """Whether it holds a working structure that the kingdom could be ruled from, were it the capital."""
    return any(structure_of(realm, building.structure).seat for building in working_buildings(settlement))


def has_seat_of_government(realm: Realm) -> bool:
    capital = realm.kingdom.capital
    return capital is not None and has_seat(realm, realm.settlements[capital])


def has_dock(realm: Realm, settlement: Settlement) -> bool:
    return any(structure.dock for structure in working_structures(realm, settlement))


def island_cures(realm: Realm) -> tuple[str, ...]:
    return ("bridge", "dock") if realm.rules.settlements.docks_end_cut_off else ("bridge",)


def is_cut_off(realm: Realm, settlement: Settlement) -> bool:
    """Water on every outer border, with none of the `island_cures`."""
    if sum([len(grid.water) for grid in settlement.grids]) < len(Side):  # no shape has fewer borders
        return False
    island = all(border.water and not border.bridge for border in borders(settlement))
    return island and not ("dock" in island_cures(realm) and has_dock(realm, settlement))


def settlement_size(realm: Realm, settlement: Settlement) -> tuple[int, int]:
    """Sorts settlements from smallest to largest: by level, then by filled lots."""
    return settlement_level(realm, settlement), len(filled_lots(settlement))


def restless_captives(realm: Realm, settlement: Settlement) -> int:
    """How many intelligent creatures a working Menagerie holds. Each adds 1 Unrest as a turn starts."""
    if settlement.captives and any(kind.collects == "creatures" for kind in working_structures(realm, settlement)):
        return settlement.captives
    return 0


def open_retries(realm: Realm, settlement: Settlement) -> list[Prepaid]:
    """Failed builds that can still be tried again without paying."""
    return [attempt for attempt in settlement.prepaid if attempt.last_turn >= realm.turn]


def structure_names(realm: Realm, settlement: Settlement) -> list[str]:
    keys = [building.structure for building in settlement.buildings] + infrastructure(settlement)
    return [structure_of(realm, key).name for key in keys]


def _is_waterside(settlement: Settlement, structure: Structure) -> bool:
    shore = waterside_lots(settlement)
    return any(
        building.structure == structure.key and not shore.isdisjoint(building.lots)
        for building in working_buildings(settlement)
    )
