"""What the kingdom is short of: Food, other Commodities and influence."""

from collections.abc import Mapping, Set

from rules.base.terms import Commodity
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.influence import influenced_hexes
from rules.upkeep.consumption import Pantry, pantry
from rules.upkeep.resources import yields


@remembered
def next_yields(realm: Realm) -> Mapping[Commodity, int]:
    """What the land will yield in the next Upkeep."""
    gathered = yields(realm, realm.turn + 1)
    return {kind: gathered[kind].amount if kind in gathered else 0 for kind in Commodity}


@remembered
def next_meal(realm: Realm) -> Pantry:
    return pantry(realm, realm.turn + 1)


def food_gap(realm: Realm) -> int:
    """The Food that each Upkeep takes from the stores. It is negative when there is a surplus."""
    grown, paid, unpaid = next_meal(realm)
    return paid + unpaid - grown


def food_text(realm: Realm) -> str:
    stock, (grown, paid, unpaid) = realm.kingdom.commodities[Commodity.FOOD], next_meal(realm)
    harvest = f"{grown} Food grown and {stock}" if grown else f"{stock} Food"
    return f"Consumption is {paid + unpaid}, against {harvest} in store"


@remembered
def beyond_influence(realm: Realm) -> Set[str]:
    return realm.kingdom.claimed.keys() - influenced_hexes(realm)
