"""A settlement's figures, worked out from its grid."""

from rules.model.settlements import Condition, Settlement
from rules.realm import Realm
from rules.terms import Commodity


def settlement_level(realm: Realm, settlement: Settlement) -> int:
    working = (building for building in settlement.buildings if building.condition is Condition.WORKING)
    return len({building.lots[0][:-1] for building in working})


def is_overcrowded(realm: Realm, settlement: Settlement) -> bool:
    structures, buildings = realm.rules.structures, settlement.buildings
    homes = sum(len(building.lots) for building in buildings if "residential" in structures[building.structure].traits)
    return homes < len({building.lots[0][:-1] for building in buildings})


def settlement_consumption(realm: Realm, settlement: Settlement) -> int:
    return 0 if settlement.freehold else realm.rules.settlement_types[settlement.type].consumption


def extra_storage(realm: Realm, commodity: Commodity) -> int:
    return 0


def has_seat_of_government(realm: Realm) -> bool:
    return False


def structure_names(realm: Realm, settlement: Settlement) -> list[str]:
    return [realm.rules.structures[building.structure].name for building in settlement.buildings]
