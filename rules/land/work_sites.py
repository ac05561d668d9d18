"""Establish Work Site."""

from contextlib import suppress

from rules.base.name_matching import Name, match
from rules.base.refusal import Refusal
from rules.base.wording import listed
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.derived.terrain_features import terrain_text
from rules.engine.apply_effects import call
from rules.land.improvements import GROUND, PRODUCE, add_improvement, is_on_resource, major_obstacle, suits, yield_text
from rules.land.sites_and_costs import aim_at_site, ask_for_site
from rules.model.hexes import WORK_SITES, Feature, FeatureKind, Hex
from rules.model.orders import Order
from rules.model.scenes import OfFeature, Scene
from rules.orders.order import Ask, Plan, procedure

KINDS = {kind: Name(kind.label, PRODUCE[kind].label) for kind in PRODUCE if kind in WORK_SITES}


def _fitting(tile: Hex) -> list[FeatureKind]:
    """The kinds of Work Site that suit the hex. Those that its Resource would double come first."""
    return sorted((kind for kind in KINDS if suits(tile, kind)), key=lambda kind: not is_on_resource(tile, kind))


def _obstacle(realm: Realm, hex_id: str) -> str:
    tile = realm.hexes[hex_id]
    if fitting := _fitting(tile):
        return major_obstacle(realm, hex_id, next((kind for kind in KINDS if tile.has(kind)), fitting[0]))
    return (
        f"{realm.place(hex_id)} is {terrain_text(tile)}, with no Resource. "
        "A lumber camp needs forest, and a mine or quarry needs hills or mountains."
    )


def _lacks_resource(realm: Realm, hex_id: str) -> bool:
    return not realm.hexes[hex_id].has(FeatureKind.RESOURCE)


def _kinds(realm: Realm, order: Order) -> list[Option]:
    """Offers all three kinds if the hex is missing or suits none, so that the refusal is about the hex."""
    with suppress(Refusal):
        tile = realm.hexes[find_hex(realm, order.hex)]
        if fitting := _fitting(tile):
            return [
                Option(kind, KINDS[kind], yield_text(realm, tile, Feature(kind), realm.turn + 1)) for kind in fitting
            ]
    return [Option(kind, KINDS[kind], PRODUCE[kind].label) for kind in KINDS]


@procedure(
    "work-site",
    ask_for_site("Which hex gets the Work Site?", _obstacle, _lacks_resource),
    Ask("choice", "Which kind of Work Site?", _kinds),
)
def _plan_work_site(realm: Realm, order: Order, plan: Plan) -> None:
    tile = aim_at_site(realm, order, plan, _obstacle)
    kind = match(order.choice, KINDS, "kind of Work Site")
    if not suits(tile, kind):
        raise Refusal(
            f"A {kind.label.lower()} needs {listed(GROUND[kind], 'or')}, or a Resource of {PRODUCE[kind].label}. "
            f"{plan.target} is {terrain_text(tile)}: it can take a "
            f"{listed((other.label.lower() for other in _fitting(tile)), 'or')}."
        )
    plan.aim(about=OfFeature(kind))
    plan.target = f"{kind.label.lower()} in {plan.target}"


@call("work-site", "the hex gains the Work Site")
def _establish(game: Game, scene: Scene, _: str) -> None:
    add_improvement(game, scene.hex, Feature(scene.the(OfFeature).key), scene.source)


@call("rich-work-site", "the hex gains the Work Site, whose first yield is doubled")
def _establish_rich(game: Game, scene: Scene, _: str) -> None:
    add_improvement(game, scene.hex, Feature(scene.the(OfFeature).key, doubled_through=game.turn + 1), scene.source)
