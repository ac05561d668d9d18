"""What the activities on a single hex share: where they can be done, and what the terrain costs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.base.ranking import best_first
from rules.base.refusal import Refusal
from rules.core.cache import remembered
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.frontier import from_capital, unclaimed_text
from rules.derived.hex_lookup import find_hex
from rules.derived.hex_text import hex_option
from rules.derived.secondary_territory import secondary_territory
from rules.model.hexes import Hex
from rules.model.orders import Order
from rules.orders.order import Ask, Plan

NO_SITE = "No hex suits that work at a price that the kingdom can pay now. `/hex show` says what a hex allows."
Obstacle = Callable[[Realm, str], str]  # why the work can't be done in a claimed hex, or ""
Drawback = Callable[[Realm, str], int]  # 0 for a hex as good as any


def terrain_cost(realm: Realm, tile: Hex, *, main_terrain: bool = False) -> int:
    """The dearest terrain in the hex sets the price, unless only the main one counts. Water has no price of its own."""
    costs = realm.rules.tables.terrain_cost
    return max(costs.get(terrain, 1) for terrain in (tile.terrains[:1] if main_terrain else tile.terrains))


def may_afford(realm: Realm, tile: Hex) -> bool:
    """A quick filter for suggestions: no work in a hex costs less than its main terrain's price."""
    return terrain_cost(realm, tile, main_terrain=True) <= realm.kingdom.rp


def ask_for_site(prompt: str, obstacle: Obstacle, drawback: Drawback = lambda realm, hex_id: 0) -> Ask:
    """Offers the claimed hexes with no obstacle: the least drawback first, then the cheapest, then the nearest."""

    def candidates(realm: Realm, order: Order) -> Iterator[Option]:
        ranked = best_first(_affordable_sites(realm), partial(drawback, realm))
        return (hex_option(realm, hex_id) for hex_id in ranked if not obstacle(realm, hex_id))

    return Ask("hex", prompt, candidates, lacking=NO_SITE)


@remembered
def _affordable_sites(realm: Realm) -> Sequence[str]:
    secondary, away, hexes = secondary_territory(realm), from_capital(realm), realm.hexes
    grounds = {hexes[hex_id].terrains: hexes[hex_id] for hex_id in away}
    prices = {terrains: terrain_cost(realm, tile) for terrains, tile in grounds.items() if may_afford(realm, tile)}
    affordable = [hex_id for hex_id in away if hexes[hex_id].terrains in prices]
    return sorted(affordable, key=lambda hex_id: (hex_id in secondary, prices[hexes[hex_id].terrains], away[hex_id]))


def aim_at_site(realm: Realm, order: Order, plan: Plan, obstacle: Obstacle, *, main_terrain: bool = False) -> Hex:
    """Aim the plan at a claimed hex with no obstacle, at the price of its terrain."""
    hex_id = find_hex(realm, order.hex)
    place, tile = realm.place(hex_id), realm.hexes[hex_id]
    if not realm.holds(hex_id):
        raise Refusal(unclaimed_text(realm, hex_id, plan.activity.name))
    if problem := obstacle(realm, hex_id):
        raise Refusal(problem)
    plan.aim(hexes=(hex_id,))
    plan.target = place
    plan.cost["rp"] = plan.cost.get("rp", 0) + terrain_cost(realm, tile, main_terrain=main_terrain)
    return tile
