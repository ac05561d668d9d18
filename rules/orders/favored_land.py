"""Favored Land: once a turn, two Region activities in one heartland hex use one allowance, and both take a penalty."""

from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.orders.order import Plan

PENALTY = Modifier(ModifierType.UNTYPED, -2, "Favored Land")


def open_favored_hex(realm: Realm) -> str:
    """The hex of this turn's first Favored Land activity while the second is still to come, or ""."""
    pair = _pair(realm)
    return pair[0] if len(pair) == 1 else ""


def is_heartland(realm: Realm, hex_id: str) -> bool:
    heartland, tile = realm.rules.heartlands[realm.kingdom.heartland], realm.hexes[hex_id]
    return any(terrain in tile.terrains for terrain in heartland.terrains) or any(map(tile.has, heartland.features))


def favored_hexes(realm: Realm) -> set[str]:
    """Where Favored Land could still be used this turn."""
    if _pair(realm):
        return {open_favored_hex(realm)} - {""}
    return {hex_id for hex_id in realm.hexes if is_heartland(realm, hex_id)}


def _pair(realm: Realm) -> list[str]:
    return [attempt.favored for attempt in realm.kingdom.turn.attempts if attempt.favored]


def apply_favored_land(realm: Realm, order: Order, plan: Plan) -> None:
    if plan.activity.step is not Step.REGION:
        if order.favored_land:
            raise Refusal(f"Favored Land is for Region activities, and {plan.activity.name} isn't one. Leave it out.")
        return
    begun = open_favored_hex(realm)
    # An activity with no place of its own, such as Harvest Crops, can be done in any claimed hex.
    if begun and (plan.scene.hexes == (begun,) or (not plan.scene.hexes and realm.holds(begun))):
        plan.favored, plan.free = begun, True
    elif order.favored_land:
        plan.favored = _first_hex(realm, order, plan)
    if plan.favored:
        plan.modifiers.append(PENALTY)


def _first_hex(realm: Realm, order: Order, plan: Plan) -> str:
    if begun := open_favored_hex(realm):
        raise Refusal(f"This turn's Favored Land is in {realm.place(begun)}. Take its second activity there.")
    if _pair(realm):
        raise Refusal("The kingdom has used Favored Land this turn. Leave it out, or wait for next turn.")
    if len(plan.scene.hexes) > 1:
        raise Refusal("Favored Land works in one hex. Name only one, or leave it out.")
    named = plan.scene.hexes or ([find_hex(realm, order.hex)] if order.hex else realm.kingdom.claimed)
    for hex_id in named:
        if is_heartland(realm, hex_id) and (plan.scene.hexes or realm.holds(hex_id)):
            return hex_id
    heartland = realm.rules.heartlands[realm.kingdom.heartland].name
    raise Refusal(f"Favored Land needs a hex of the kingdom's heartland, {heartland}. Choose one, or leave it out.")
