"""Build Roads."""

from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_text import hex_option
from rules.engine.apply_effects import call
from rules.land.improvements import add_improvement
from rules.land.sites_and_costs import aim_at_site, ask_for_site, terrain_cost
from rules.model.decisions import Decision
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.model.orders import Order
from rules.model.scenes import OfFeature, Scene
from rules.orders.order import Plan, procedure

WITH_BRIDGE = OfFeature(FeatureKind.BRIDGE)


def needs_bridge(tile: Hex) -> bool:
    return tile.has(FeatureKind.RIVER) and not tile.has(FeatureKind.BRIDGE)


def road_cost(realm: Realm, tile: Hex) -> int:
    return terrain_cost(realm, tile) * (2 if needs_bridge(tile) else 1)


def _obstacle(realm: Realm, hex_id: str) -> str:
    tile = realm.hexes[hex_id]
    if tile.is_water:
        return f"{realm.place(hex_id)} is open water, which takes no road. Pick a hex on land."
    return f"{realm.place(hex_id)} already has a road. Pick another hex." if tile.has(FeatureKind.ROAD) else ""


def _drawback(realm: Realm, hex_id: str) -> int:
    """A road does most good where it carries on from another, or leaves a settlement."""
    if hex_id in realm.settlements or realm.hexes[hex_id].has(FeatureKind.ROAD):
        return 1
    claimed = (near for near in realm.grid.neighbours(hex_id) if near in realm.kingdom.claimed)
    return not any(near in realm.settlements or realm.hexes[near].has(FeatureKind.ROAD) for near in claimed)


@procedure("road-site", ask_for_site("Which hex gets the road?", _obstacle, _drawback))
def _plan_road(realm: Realm, order: Order, plan: Plan) -> None:
    tile = aim_at_site(realm, order, plan, _obstacle)
    if needs_bridge(tile):
        plan.cost["rp"] += road_cost(realm, tile) - terrain_cost(realm, tile)
        plan.aim(about=WITH_BRIDGE)
        plan.target += ", with a bridge"


@call("road", "the hex gains a road, and a bridge over any river")
def _build_road(game: Game, scene: Scene, _: str) -> None:
    _pave(game, scene.hex, scene.source)


@call("second-road", "a free road in an adjacent claimed hex whose terrain is no dearer")
def _offer_second_road(game: Game, scene: Scene, _: str) -> None:
    decision = Decision("second-road", f"Which hex next to {game.place(scene.hex)} gets a free road?", scene)
    if not _second_sites(game, decision):
        game.note("No free road", "no adjacent claimed hex without a road is as easy to build in")
    ask(game, decision)


def _second_sites(realm: Realm, decision: Decision) -> list[Option]:
    scene = decision.scene
    limit = terrain_cost(realm, realm.hexes[scene.hex])
    sites = [
        near
        for near in realm.grid.neighbours(scene.hex)
        if realm.holds(near) and not _obstacle(realm, near) and terrain_cost(realm, realm.hexes[near]) <= limit
        if scene.about == WITH_BRIDGE or not needs_bridge(realm.hexes[near])
    ]
    sites.sort(key=lambda near: (near in realm.settlements, -terrain_cost(realm, realm.hexes[near])))
    return [hex_option(realm, near) for near in sites]


@question("second-road", _second_sites)
def _build_second_road(game: Game, decision: Decision, hex_id: str) -> None:
    _pave(game, hex_id, f"free with {decision.scene.source}")


def _pave(game: Game, hex_id: str, why: str) -> None:
    add_improvement(game, hex_id, Feature(FeatureKind.ROAD), why)
    if needs_bridge(game.hexes[hex_id]):
        add_improvement(game, hex_id, Feature(FeatureKind.BRIDGE), "the road crosses a river, which doubles its cost")
