"""Irrigation, the hexes that it can foul, and fishing."""

from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_text import places
from rules.engine.apply_effects import apply_effects, call
from rules.land.improvements import add_improvement, major_obstacle
from rules.land.sites_and_costs import aim_at_site, ask_for_site
from rules.model.effects import Flat, QueueEvent
from rules.model.hexes import Feature, FeatureKind
from rules.model.orders import Order
from rules.model.scenes import OfFeature, Scene
from rules.orders.order import Ask, Plan, procedure

PLAGUE_DC = 4  # each fouled hex adds 1
_WATERS = (
    Option(FeatureKind.RIVER, "River", "navigable, and a minor feature"),
    Option(FeatureKind.LAKE, "Lake", "it can't be cleared"),
)


def fouled_hexes(realm: Realm) -> list[str]:
    return [hex_id for hex_id in realm.kingdom.claimed if realm.hexes[hex_id].fouled_in is not None]


def check_fouled_hexes(game: Game) -> None:
    """Opens each Event phase: one flat check, however many hexes are fouled."""
    if fouled := fouled_hexes(game):
        check = Flat(PLAGUE_DC + len(fouled), failed=(QueueEvent("plague"),))
        apply_effects(game, (check,), Scene(f"fouled water in {places(game, fouled)}"))


def _obstacle(realm: Realm, hex_id: str) -> str:
    tile, place = realm.hexes[hex_id], realm.place(hex_id)
    if tile.fouled_in is not None:
        is_fresh = tile.fouled_in >= realm.turn
        return f"{place} was fouled this turn. It can be cleansed from next turn." if is_fresh else ""
    if tile.has_water:
        return f"{place} already has a river or lake. Irrigate a dry hex next to it."
    sources = (realm.hexes.get(near) for near in realm.grid.neighbours(hex_id))
    if not any(source and source.explored and source.has_water for source in sources):
        return f"Irrigation draws on a river or lake in an adjacent hex, and {place} is next to none. Pick another hex."
    return ""


@procedure(
    "irrigation-site",
    ask_for_site("Which hex is to be irrigated?", _obstacle, lambda realm, h: realm.hexes[h].fouled_in is None),
    Ask("choice", "A river or a lake?", lambda realm, order: _WATERS, optional=True),
)
def _plan_irrigation(realm: Realm, order: Order, plan: Plan) -> None:
    tile = aim_at_site(realm, order, plan, _obstacle)
    water = match(order.choice or FeatureKind.RIVER, {option.key: option.label for option in _WATERS}, "kind of water")
    if tile.fouled_in is not None:
        plan.target = f"cleansing {plan.target}"
    elif water == FeatureKind.LAKE and (problem := major_obstacle(realm, plan.scene.hex, FeatureKind.LAKE)):
        raise Refusal(f"{problem} A river would fit.")
    plan.aim(about=OfFeature(FeatureKind(water)))


@call("irrigate", "water comes to the hex, as a river or a lake; a fouled hex is cleansed instead")
def _irrigate(game: Game, scene: Scene, _: str) -> None:
    if game.hexes[scene.hex].fouled_in is None:
        add_improvement(game, scene.hex, Feature(scene.the(OfFeature).key), scene.source)
    else:
        game.edit_hex(scene.hex, fouled_in=None)
        game.note(f"{game.place(scene.hex)} is cleansed", "watering it takes another success", hexes=scene.hexes)


@call("foul", "the hex is fouled, and risks a Plague each Event phase until Irrigation cleanses it")
def _foul(game: Game, scene: Scene, _: str) -> None:
    game.edit_hex(scene.hex, fouled_in=game.turn)
    why = "it risks a Plague each Event phase until Irrigation cleanses it, which can be tried from next turn"
    game.note(f"{game.place(scene.hex)} is fouled", why, hexes=scene.hexes)


@procedure("fishing-waters")
def _plan_fishing(realm: Realm, order: Order, plan: Plan) -> None:
    if not any(realm.hexes[hex_id].has_water for hex_id in realm.kingdom.claimed):
        raise Refusal("Go Fishing needs a river or lake in a claimed hex. Claim one, or try Harvest Crops.")
