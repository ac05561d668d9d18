"""Procedures for a GM's own activities, which only need somewhere to happen."""

from rules.activities.order import Ask, Order, Plan, procedure
from rules.decisions import Option
from rules.realm import Realm
from rules.refusal import Refusal
from rules.settlements.finding import find_own_settlement, settlement_option
from rules.territory.claiming import hex_option
from rules.territory.finding import find_hex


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
        raise Refusal(f"{plan.activity.name} needs a claimed hex, and {realm.place(hex_id)} isn't one. Pick another.")
    plan.aim(hexes=(hex_id,))
    plan.target = realm.place(hex_id)
