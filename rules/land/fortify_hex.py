from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.terrain_features import with_feature
from rules.engine.apply_effects import call
from rules.land.improvements import add_improvement
from rules.land.sites_and_costs import aim_at_site, ask_for_site
from rules.model.hexes import Feature, FeatureKind
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.order import Plan, procedure


def _obstacle(realm: Realm, hex_id: str) -> str:
    tile, place = realm.hexes[hex_id], realm.place(hex_id)
    if hex_id in realm.settlements:
        return f"A fort needs a hex with no settlement, and {place} is one. A settlement builds walls instead."
    if tile.is_water:
        return f"{place} is open water, which takes no fort. Pick a hex on land."
    return f"{place} already has a fort. Pick another hex." if tile.has(FeatureKind.FORT) else ""


@procedure("fort-site", ask_for_site("Which hex is to be fortified?", _obstacle))
def _plan_fort(realm: Realm, order: Order, plan: Plan) -> None:
    aim_at_site(realm, order, plan, _obstacle)


@call("fort", "the hex gains a fort")
def _fortify(game: Game, scene: Scene, _: str) -> None:
    add_improvement(game, scene.hex, Feature(FeatureKind.FORT), scene.source)


@call("fort-refuge", "the hex becomes a Refuge, with no reward for claiming it")
def _make_refuge(game: Game, scene: Scene, _: str) -> None:
    tile = game.hexes[scene.hex]
    if not tile.has(FeatureKind.REFUGE):
        game.edit_hex(scene.hex, features=with_feature(tile.features, Feature(FeatureKind.REFUGE, of_fort=True)))
        game.note(f"{game.place(scene.hex)} is a Refuge", "its fort gives shelter", hexes=scene.hexes)
