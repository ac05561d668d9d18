"""Settlements for tests, grown by the same placements that a GM would make."""

from rules.base.terms import Commodity, Rank, SettlementType, Side, Skill
from rules.gm.settlement_placement import PlaceStructure
from rules.model.orders import Order
from rules.model.settlements import Building, Condition
from rules.orders.perform import Perform
from tests.support.kingdoms import CAPITAL, a_kingdom

# Blocks E, B, D and F. Each step leaves the settlement just ready for its next type.
FULL_VILLAGE = "E1 E2 E3 E4"
READY_TOWN = f"{FULL_VILLAGE} B3 B4 D2 D4 F1 F3"
READY_CITY = f"{READY_TOWN} H1 H2 A4 A2 C3 C1 G2 G4 I1 I3"


def builders(level=1, *, rank=Rank.TRAINED, water="", **fields):
    """A kingdom with 99 RP, full stores and one rank in every skill, whose capital has water on these sides."""
    stocked = {"rp": 99, "commodities": dict.fromkeys(Commodity, 4), "ranks": dict.fromkeys(Skill, rank)}
    scenario = a_kingdom(level=level, **stocked | fields)
    capital(scenario).grids[0].water = [Side(side) for side in water.split()]
    return scenario


def capital(scenario):
    return scenario.campaign.settlements[CAPITAL]


def stand(scenario, structure, lots, *, at=CAPITAL, condition=Condition.WORKING):
    """Sets a copy on each lot, or each `E1+E2`, with none of the rules or consequences."""
    buildings = scenario.campaign.settlements[at].buildings
    buildings += [Building(structure, tuple(group.split("+")), condition) for group in lots.split()]
    return scenario


def grown(scenario, lots, kind=SettlementType.VILLAGE):
    capital(scenario).type = kind
    return stand(scenario, "houses", lots)


def a_town(level=4, **fields):
    return grown(builders(level, **fields), READY_TOWN, SettlementType.TOWN)


def a_city(level=12, **fields):
    return grown(builders(level, **fields), READY_CITY, SettlementType.CITY)


def building_order(structure, lot="", **order):
    return Perform(Order("build-structure", **{"settlement": CAPITAL, "choice": structure, "lot": lot, **order}))


def build(scenario, structure, lot="", degree=2, dice=None, **order):
    """Build Structure, by default a success. It never uses up the turn's Civic activity."""
    result = scenario.play_at(degree, building_order(structure, lot, **order), **(dice or {}))
    scenario.kingdom.turn.attempts.clear()
    return result


def refused(scenario, structure, lot="", **order):
    return scenario.refusal(building_order(structure, lot, **order))


def place(scenario, structure, lot="", *, at=CAPITAL, force=False):
    return scenario.play(PlaceStructure(at, structure, lot, force))


def layout(scenario, at=CAPITAL):
    """`{"E1+E2": "town-hall"}`."""
    return {"+".join(building.lots): building.structure for building in scenario.campaign.settlements[at].buildings}
