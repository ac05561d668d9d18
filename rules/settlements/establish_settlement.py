"""Establish Settlement, and the choices that come with any new village."""

from collections.abc import Iterator
from itertools import combinations

from rules.base.limits import MAX_SETTLEMENTS
from rules.base.name_matching import folded
from rules.base.refusal import Refusal
from rules.base.terms import SettlementType, Side, Terrain
from rules.base.wording import counted, listed
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import block_of, lots_along
from rules.derived.frontier import unclaimed_text
from rules.derived.hex_lookup import find_hex
from rules.derived.hex_text import hex_option
from rules.derived.settlement_figures import island_cures
from rules.derived.settlement_lookup import known_settlements, unused_name
from rules.derived.terrain_features import feature_text, shares_hex
from rules.engine.apply_effects import call
from rules.model.decisions import Decision
from rules.model.hexes import Feature, FeatureKind
from rules.model.orders import Order
from rules.model.scenes import FreeStructure, NewVillage, Scene
from rules.model.settlements import Condition, Settlement
from rules.orders.order import Ask, Plan, procedure
from rules.settlements.absorbed_features import (
    BUILDING_FEATURES,
    absorb,
    absorbable,
    absorption_text,
    condition_of,
    crowding_by_taking_in,
    majors_except_lakes,
    room_for,
    structures_from,
)
from rules.settlements.capital_and_freeholds import freehold_standing, gain_settlement
from rules.settlements.fort_structures import offer_fort_structure
from rules.settlements.grid_changes import remodelling
from rules.settlements.lot_addresses import read_sides

NONE = "none"


def water_limit(realm: Realm, hex_id: str) -> int:
    """How many water borders a settlement founded here may have."""
    tile = realm.hexes[hex_id]
    if not (tile.has_water or Terrain.SWAMP in tile.terrains):
        return 0
    return realm.rules.settlements.water_borders if tile.water_borders is None else tile.water_borders


def found_village(game: Game, hex_id: str, name: str, why: str) -> None:
    """Founds a village in a claimed hex, then asks about its water borders and any Ruins or Structure there."""
    settlement = Settlement(name, hex_id)
    game.edit_hex(hex_id, prepared=False)
    gain_settlement(game, settlement, why)
    scene = Scene(f"The founding of {name}", hexes=(hex_id,))
    ask(game, Decision("water-borders", f"Which borders of {name} are water? The choice is for good.", scene))
    offer_fort_structure(game, scene)
    for feature in game.hexes[hex_id].features:
        if feature.kind in BUILDING_FEATURES and not shares_hex(game, settlement.type):
            absorb(game, settlement, feature)
        elif feature.kind in BUILDING_FEATURES:
            later = "it will as a city" if feature in absorbable(game, hex_id) else "it never will"
            prompt = f"Does {name} take in the {feature_text(game, feature)} now? If not, {later}."
            about = FreeStructure(feature.detail, condition_of(feature))
            ask(game, Decision("take-in", prompt, Scene(scene.source, hexes=scene.hexes, about=about)))


def founding_warnings(realm: Realm, hex_id: str, name: str) -> list[str]:
    """Warns of Overcrowding under rules where a new village must take in its hex's Ruins or Structure."""
    if shares_hex(realm, SettlementType.VILLAGE):
        return []
    standing = (feature for feature in realm.hexes[hex_id].features if feature.kind in BUILDING_FEATURES)
    return list(filter(None, (crowding_by_taking_in(realm, Settlement(name, hex_id), feature) for feature in standing)))


def _obstacle(realm: Realm, hex_id: str) -> str:
    tile, place = realm.hexes[hex_id], realm.place(hex_id)
    if other := realm.settlements.get(hex_id):
        way = freehold_standing(realm, hex_id) if other.freehold else "Pick another hex."
        return f"A hex holds one settlement, and {hex_id} has {other.name}. {way}"
    if tile.is_water:
        return f"{place} is open water, which takes no settlement. Pick a hex on land."
    if not realm.holds(hex_id):
        return unclaimed_text(realm, hex_id, "A settlement")
    if tile.is_dangerous:
        return f"{place} isn't safe to settle. Drive out the danger with `/hex clear`."
    last_chance = realm.kingdom.deadline is not None and not realm.own_settlements()
    rivals = [feature for feature in majors_except_lakes(tile) if feature.kind not in BUILDING_FEATURES]
    if rivals and not (last_chance or shares_hex(realm, SettlementType.VILLAGE)):
        rival = feature_text(realm, rivals[0])
        return f"A village fills its hex, and {place} has its {rival}. Remove that first with `/hex clear`."
    return "" if tile.prepared or last_chance else f"{place} isn't cleared for a settlement. Use `/hex clear` first."


def _hexes(realm: Realm, order: Order) -> Iterator[Option]:
    return (hex_option(realm, hex_id) for hex_id in realm.kingdom.claimed if not _obstacle(realm, hex_id))


def _names(realm: Realm, order: Order) -> list[Option]:
    """Suggested names for a village. The list ends with an unused `Village N`, so it is never empty."""
    used = {folded(place.name) for place in known_settlements(realm)}
    tile = realm.hexes.get(order.hex)
    names = [tile.name if tile and tile.explored else "", *realm.rules.settlements.names]
    names.append(next(name for n in range(1, len(used) + 2) if folded(name := f"Village {n}") not in used))
    return [Option(name, name) for name in dict.fromkeys(names) if name and folded(name) not in used]


@procedure(
    "settling",
    Ask("hex", "Which hex is to be settled?", _hexes, lacking="No claimed hex is cleared. Use `/hex clear` first."),
    Ask("name", "What is the village called?", _names),
)
def _plan_settling(realm: Realm, order: Order, plan: Plan) -> None:
    hex_id = find_hex(realm, order.hex)
    if problem := _obstacle(realm, hex_id):
        raise Refusal(problem)
    if len(realm.settlements) >= MAX_SETTLEMENTS:  # `rules.engine.overflow` would refuse only after the roll
        raise Refusal(f"A kingdom has room for {MAX_SETTLEMENTS} settlements. The GM can remove one first.")
    name = unused_name(realm, order.name, hex_id)
    plan.aim(hexes=(hex_id,), about=NewVillage(name))
    plan.target = f"{name} in {hex_id}"
    plan.warnings += founding_warnings(realm, hex_id, name)


@call("settle", "the village is founded")
def _settle(game: Game, scene: Scene, _: str) -> None:
    found_village(game, scene.hex, scene.the(NewVillage).name, scene.source)
    game.report.focus = [scene.hex]


def _water_options(realm: Realm, decision: Decision) -> list[Option]:
    hex_id = decision.scene.hex
    limit = water_limit(realm, hex_id) if hex_id in realm.settlements else 0
    if not limit or realm.settlements[hex_id].grids[0].water:
        return []
    options = [Option(NONE, "No water borders", "nothing that needs a lot by the water can be built")]
    for sides in (sides for count in range(1, limit + 1) for sides in combinations(Side, count)):
        blocks = sorted({block_of(lot) for side in sides for lot in lots_along(0, side)})
        hint = f"blocks {listed(blocks)} are by the water"
        if len(sides) == len(Side):
            hint = f"cut off until it has a {listed(island_cures(realm), 'or')}"
        options.append(Option("-".join(sides), listed(sides).capitalize(), hint))
    return options


@question("water-borders", _water_options)
def _choose_water(game: Game, decision: Decision, key: str) -> None:
    settlement, sides = game.settlements[decision.scene.hex], read_sides(key)
    if not sides:
        return
    with remodelling(game, settlement):
        settlement.grids[0].water = sides
        game.note(f"{settlement.name} has water to the {listed(sides)}")
    tile = game.hexes[settlement.hex]
    if tile.has(FeatureKind.BRIDGE) and (tile.has(FeatureKind.RIVER) or not game.rules.settlements.bridges_need_rivers):
        prompt = f"The hex has a bridge. On which border of {settlement.name} does it stand?"
        ask(game, Decision("first-bridge", prompt, decision.scene))


def _bridge_options(realm: Realm, decision: Decision) -> list[Option]:
    settlement = realm.settlements.get(decision.scene.hex)
    grid = settlement.grids[0] if settlement else None
    sides = [side for side in grid.water if side not in grid.bridges] if grid else []
    return [*(Option(side, side.label) for side in sides), Option(NONE, "No bridge")] if sides else []


@question("first-bridge", _bridge_options)
def _choose_bridge(game: Game, decision: Decision, key: str) -> None:
    settlement = game.settlements[decision.scene.hex]
    for side in read_sides(key):
        with remodelling(game, settlement):
            settlement.grids[0].bridges.append(side)
            game.note(f"Bridge on the {side} border in {settlement.name}", "it came with the hex")


def _feature_of(decision: Decision) -> Feature:
    offer = decision.scene.the(FreeStructure)
    return Feature(FeatureKind.RUINS if offer.condition is Condition.RUINED else FeatureKind.STRUCTURE, offer.key)


def _take_in_options(realm: Realm, decision: Decision) -> list[Option]:
    settlement, feature = realm.settlements.get(decision.scene.hex), _feature_of(decision)
    if not settlement or feature not in realm.hexes[settlement.hex].features:
        return []
    structure = structures_from(realm, feature)[0]
    if structure.lots and not room_for(realm, settlement, structure):
        return []
    hint = f"{absorption_text(realm, feature)}, on {counted(structure.lots, 'lot') if structure.lots else 'no lot'}"
    if crowding_by_taking_in(realm, settlement, feature):
        hint += "; it leaves no room for a home"
    return [Option(NONE, "Leave it in the hex"), Option("take", "Take it in", hint)]


@question("take-in", _take_in_options)
def _take_in(game: Game, decision: Decision, key: str) -> None:
    if key == NONE:
        return
    settlement, feature = game.settlements[decision.scene.hex], _feature_of(decision)
    if warning := crowding_by_taking_in(game, settlement, feature):
        game.confirm(warning, "Take it in anyway")
    absorb(game, settlement, feature)
