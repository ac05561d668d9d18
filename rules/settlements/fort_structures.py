"""A settlement that is founded on a fort's Refuge may turn it into a structure, if the GM agrees."""

from rules.base.terms import Commodity, Skill, Who
from rules.book.structures import Structure
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.engine.payments import can_afford, cost_text, spend
from rules.model.decisions import Decision
from rules.model.scenes import Scene
from rules.settlements.build_costs import full_price
from rules.settlements.build_options import bar_to_building
from rules.settlements.new_structures import gift_sites, give_structure

FREE_COMMODITIES = 2
_USUAL = "barracks"  # it fits at any level
_KEEP = Option("keep", "Leave it in the hex")


def offer_fort_structure(game: Game, scene: Scene) -> None:
    if _has_fort_refuge(game, scene.hex):
        prompt = f"Does the Refuge of {game.place(scene.hex)} become a structure? The kingdom pays any price shown."
        ask(game, Decision("fort-structure", prompt, scene, Who.GM, lasting=True))


def _has_fort_refuge(realm: Realm, hex_id: str) -> bool:
    return any(feature.of_fort for feature in realm.hexes[hex_id].features)


def _price(realm: Realm, structure: Structure) -> dict[str, int]:
    """Nothing if a Resource Die could roll its RP. Otherwise that much comes off, and then its first Commodities."""
    price, relief = full_price(structure, Commodity.LUMBER), FREE_COMMODITIES
    rp = price.pop("rp", 0) - size_row(realm).resource_die
    if rp <= 0:
        return {}
    for commodity, amount in price.items():
        price[commodity] = max(0, amount - relief)
        relief = max(0, relief - amount)
    return {"rp": rp} | price


def _options(realm: Realm, decision: Decision) -> list[Option]:
    hex_id = decision.scene.hex
    settlement = realm.settlements.get(hex_id)
    if not (settlement and realm.holds(hex_id) and _has_fort_refuge(realm, hex_id)):
        return []
    fitting = [
        kind
        for kind in realm.rules.structures.values()
        if kind.buildable and kind.lots and {Skill.DEFENSE, Skill.WARFARE}.issuperset(kind.skills) and kind.skills
        if (kind.key == _USUAL or not bar_to_building(realm, kind)) and can_afford(realm, _price(realm, kind))
        if gift_sites(realm, settlement, kind.key)
    ]
    fitting.sort(key=lambda kind: kind.cost.get("rp", 0))
    return [_KEEP, *(Option(kind.key, kind.name, cost_text(_price(realm, kind)) or "free") for kind in fitting)]


@question("fort-structure", _options, always_ask=True)
def _convert(game: Game, decision: Decision, key: str) -> None:
    if key == _KEEP.key:
        return
    hex_id, why = decision.scene.hex, "The fort's Refuge"
    spend(game, _price(game, game.rules.structures[key]), f"the {game.rules.structures[key].name}")
    game.edit_hex(hex_id, features=tuple(it for it in game.hexes[hex_id].features if not it.of_fort))
    game.note(f"{why} in {game.place(hex_id)} becomes {game.rules.structures[key].with_article}", hexes=[hex_id])
    give_structure(game, game.settlements[hex_id], key, why)
