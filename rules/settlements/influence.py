from rules.model.settlements import Settlement
from rules.realm import Realm
from rules.territory.geometry import distance


def influence(realm: Realm, settlement: Settlement) -> set[str]:
    """The claimed hexes that this settlement influences."""
    if settlement.freehold:
        return set()
    reach = realm.rules.settlement_types[settlement.type].influence
    reach += realm.rules.settlements.capital_influence * (settlement.hex == realm.kingdom.capital)
    return {hex_id for hex_id in realm.kingdom.claimed if distance(settlement.hex, hex_id) <= reach}
