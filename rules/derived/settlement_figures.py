"""What a settlement's grid gives it: its level, Consumption, storage and working structures."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from rules.base.terms import Commodity, Side
from rules.book import rulebook
from rules.book.structures import Structure, Trait
from rules.core.cache import remembered, remembered_by_settlement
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
_WORKING, _EDIFICE, _KIND = Condition.WORKING, Trait.EDIFICE, attrgetter("structure")


def structure_of(realm: Realm, key: str) -> Structure:
    """A structure can outlive the house rule that defined it. It then fills its lots and does nothing."""
    return realm.rules.structures.get(key) or Structure(key=key, name=key, buildable=False)


def is_capital(realm: Realm, settlement: Settlement) -> bool:
    return realm.founded and realm.kingdom.capital == settlement.hex


def works_as(realm: Realm, settlement: Settlement, building: Building) -> Structure:
    """Its own structure, unless it is a Palace that the capital has left."""
    structure = structure_of(realm, building.structure)
    if structure.outside_capital and not settlement.freehold and not is_capital(realm, settlement):
        return structure_of(realm, structure.outside_capital)
    return structure


def working_buildings(settlement: Settlement) -> list[Building]:
    return [building for building in settlement.buildings if building.condition is _WORKING]


def infrastructure(settlement: Settlement) -> list[str]:
    """Everything that takes no lot, once for each grid or border that has it."""
    keys = [key for grid in settlement.grids for key in grid.infrastructure]
    for index, grid in enumerate(settlement.grids):
        if grid.walls or grid.bridges:
            keys += [key for it in borders_of(settlement, index) for key in (it.wall, BRIDGE * it.bridge) if key]
    return keys


@remembered_by_settlement
def working_structures(realm: Realm, settlement: Settlement) -> list[Structure]:
    """Each copy that gives its benefits, infrastructure included. An Edifice counts once."""
    return _working(realm, settlement, settlement.buildings, infrastructure(settlement))


def working_among(realm: Realm, keys: frozenset[str]) -> list[tuple[Settlement, list[Structure]]]:
    """`working_structures` of only these kinds, for each of the kingdom's settlements that has any. Far quicker."""
    sought, found = _could_work_as(realm.campaign.house_rules, keys), []
    for settlement, kinds, off_lots in _kinds(realm):
        if not sought.isdisjoint(kinds):
            buildings = [building for building in settlement.buildings if building.structure in sought]
            lotless = () if sought.isdisjoint(off_lots) else infrastructure(settlement)
            if working := [it for it in _working(realm, settlement, buildings, lotless) if it.key in keys]:
                found.append((settlement, working))
    return found


def _working(
    realm: Realm, settlement: Settlement, buildings: list[Building], lotless: Iterable[str]
) -> list[Structure]:
    known, found, edifices = realm.rules.structures, [], set()
    for building in buildings:
        structure = known.get(building.structure)
        if structure is None or building.condition is not _WORKING or structure.key in edifices:
            continue
        if _EDIFICE in structure.traits:
            edifices.add(structure.key)
        found.append(works_as(realm, settlement, building) if structure.outside_capital else structure)
    return found + [known[key] for key in lotless if key in known] if lotless else found


@remembered
def _kinds(realm: Realm) -> list[tuple[Settlement, set[str], set[str]]]:
    """What each settlement has, working or not, and which of that takes no lot."""
    found = []
    for settlement in realm.own_settlements():
        off_lots: set[str] = set()
        for grid in settlement.grids:
            off_lots.update(grid.infrastructure, grid.walls.values(), [BRIDGE] if grid.bridges else ())
        found.append((settlement, off_lots.union(map(_KIND, settlement.buildings)), off_lots))
    return found


@lru_cache(maxsize=1024)
def _could_work_as(house_rules: HouseRules, keys: frozenset[str]) -> frozenset[str]:
    return keys.union(it.key for it in rulebook(house_rules).structures.values() if it.outside_capital in keys)


def count_working(realm: Realm, settlement: Settlement, *keys: str) -> int:
    return sum(structure.key in keys for structure in working_structures(realm, settlement))


def settlement_level(realm: Realm, settlement: Settlement) -> int:
    rules = realm.rules.settlements
    counting = working_buildings(settlement) if rules.level_counts == "working" else settlement.buildings
    return max(rules.lowest_level, len({block_of(building.lots[0]) for building in counting}))


def block_limit(realm: Realm, settlement: Settlement) -> int:
    return realm.rules.settlement_types[settlement.type].blocks or len(LETTERS) * len(settlement.grids)


def consumption_changes(realm: Realm, settlement: Settlement) -> list[Structure]:
    """The structures that change its Consumption, each kind once."""
    kinds = {structure.key: structure for structure in working_structures(realm, settlement) if structure.consumption}
    return [kind for kind in kinds.values() if not kind.consumption_needs_water or _is_waterside(settlement, kind)]


def settlement_consumption(realm: Realm, settlement: Settlement) -> int:
    if settlement.freehold:
        return 0
    change = sum(structure.consumption for structure in consumption_changes(realm, settlement))
    return max(0, realm.rules.settlement_types[settlement.type].consumption + change)


def extra_storage(realm: Realm, commodity: Commodity) -> int:
    return sum(store.get(commodity, 0) for store in _stores(realm))


@remembered
def _stores(realm: Realm) -> list[dict[Commodity, int]]:
    stores = working_among(realm, _storing(realm.campaign.house_rules))
    return [store.storage for _, structures in stores for store in structures]


@lru_cache(maxsize=64)
def _storing(house_rules: HouseRules) -> frozenset[str]:
    return frozenset(key for key, structure in rulebook(house_rules).structures.items() if structure.storage)


def has_seat(realm: Realm, settlement: Settlement) -> bool:
    """Whether it holds a working structure that the kingdom could be ruled from, were it the capital."""
    return any(structure_of(realm, building.structure).seat for building in working_buildings(settlement))


@remembered
def has_seat_of_government(realm: Realm) -> bool:
    capital = realm.kingdom.capital
    return capital is not None and has_seat(realm, realm.settlements[capital])


def has_dock(realm: Realm, settlement: Settlement) -> bool:
    return any(structure.dock for structure in working_structures(realm, settlement))


def island_cures(realm: Realm) -> tuple[str, ...]:
    return ("bridge", "dock") if realm.rules.settlements.docks_end_cut_off else ("bridge",)


@remembered_by_settlement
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
    """The thinking creatures on show in a working Menagerie. Each adds 1 Unrest as a turn starts."""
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
