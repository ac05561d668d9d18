"""Procedures for activities from house rules, which only need a settlement or a hex as their target."""

from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.frontier import unclaimed_text
from rules.derived.hex_lookup import find_hex
from rules.derived.hex_text import hex_option
from rules.derived.settlement_lookup import find_own_settlement, settlement_option
from rules.model.orders import Order
from rules.orders.order import Ask, Plan, procedure


def _settlements(realm: Realm, order: Order) -> list[Option]:
    return [settlement_option(realm, settlement) for settlement in realm.own_settlements()]


@procedure("own-settlement", Ask("settlement", "In which settlement?", _settlements))
def _aim_at_settlement(realm: Realm, order: Order, plan: Plan) -> None:
    settlement = find_own_settlement(realm, order.settlement)
    plan.aim(hexes=(settlement.hex,))
    plan.target = settlement.name


@procedure(
    "own-hex", Ask("hex", "In which hex?", lambda realm, _: (hex_option(realm, at) for at in realm.kingdom.claimed))
)
def _aim_at_hex(realm: Realm, order: Order, plan: Plan) -> None:
    hex_id = find_hex(realm, order.hex)
    if not realm.holds(hex_id):
        raise Refusal(unclaimed_text(realm, hex_id, plan.activity.name))
    plan.aim(hexes=(hex_id,))
    plan.target = realm.place(hex_id)
