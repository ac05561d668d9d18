"""Establish Farmland."""

from msgspec.structs import replace

from rules.base.terms import Terrain
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_text import hex_option
from rules.derived.influence import influenced_hexes
from rules.engine.apply_effects import apply_effects, call
from rules.land.improvements import add_improvement, major_obstacle, suits
from rules.land.sites_and_costs import aim_at_site, ask_for_site
from rules.model.decisions import Decision
from rules.model.effects import QueueEvent
from rules.model.hexes import Feature, FeatureKind
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.order import Plan, procedure

HILLS_DC = 5
FARMLAND = Feature(FeatureKind.FARMLAND)


def _obstacle(realm: Realm, hex_id: str) -> str:
    tile, place = realm.hexes[hex_id], realm.place(hex_id)
    if not suits(tile, FeatureKind.FARMLAND):
        return f"Farmland needs a hex that is mostly plains or hills, and {place} is {tile.terrains[0]}. Pick another."
    if problem := major_obstacle(realm, hex_id, FeatureKind.FARMLAND):
        return problem
    if hex_id not in influenced_hexes(realm):
        return (
            f"Farmland must be within a settlement's influence, and {place} is outside it. "
            "`/map layer:influence` shows where it reaches, and `/rules influence` what carries it further."
        )
    return ""


def _drawback(realm: Realm, hex_id: str) -> int:
    """Prefers plains to hills, and saves a hex with a Resource for a Work Site."""
    tile = realm.hexes[hex_id]
    return (tile.terrains[0] is not Terrain.PLAINS) + 2 * tile.has(FeatureKind.RESOURCE)


@procedure("farm-site", ask_for_site("Which hex is to be farmed?", _obstacle, _drawback))
def _plan_farm(realm: Realm, order: Order, plan: Plan) -> None:
    terrain = aim_at_site(realm, order, plan, _obstacle, main_terrain=True).terrains[0]
    if terrain is Terrain.HILLS:
        plan.dc += HILLS_DC


@call("farm", "the hex gains Farmland")
def _farm(game: Game, scene: Scene, _: str) -> None:
    add_improvement(game, scene.hex, FARMLAND, scene.source)


@call("second-farm", "free Farmland in an adjacent hex fit for it: plains, or hills too if the first was hills")
def _offer_second_farm(game: Game, scene: Scene, _: str) -> None:
    decision = Decision("second-farm", f"Which hex next to {game.place(scene.hex)} gets free Farmland?", scene)
    if not _second_sites(game, decision):
        game.note("No free Farmland", "no adjacent hex is fit for it")
    ask(game, decision)


def _second_sites(realm: Realm, decision: Decision) -> list[Option]:
    first = decision.scene.hex
    ground = {Terrain.PLAINS, realm.hexes[first].terrains[0]}
    sites = [
        near
        for near in realm.grid.neighbours(first)
        if realm.holds(near) and realm.hexes[near].terrains[0] in ground and not _obstacle(realm, near)
    ]
    return [hex_option(realm, near) for near in sorted(sites, key=lambda near: _drawback(realm, near))]


@question("second-farm", _second_sites)
def _farm_second(game: Game, decision: Decision, hex_id: str) -> None:
    add_improvement(game, hex_id, FARMLAND, f"free with {decision.scene.source}")


@call("blight-warning", "no Farmland, and a blight may take hold")
def _warn_of_blight(game: Game, scene: Scene, _: str) -> None:
    game.note(f"Blight threatens {game.place(scene.hex)}", "a Crop Failure may follow", hexes=scene.hexes)


@call("blight", "a Crop Failure strikes the hex and its neighbours")
def _blight(game: Game, scene: Scene, _: str) -> None:
    stricken = (scene.hex, *(near for near in game.grid.neighbours(scene.hex) if game.holds(near)))
    apply_effects(game, (QueueEvent("crop-failure"),), replace(scene, hexes=stricken))
