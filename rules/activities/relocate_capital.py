from collections.abc import Iterator

from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.secondary_territory import secondary_with
from rules.derived.settlement_figures import has_seat
from rules.derived.settlement_lookup import find_settlement
from rules.engine.apply_effects import call
from rules.engine.border_changes import split_warnings
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.model.settlements import Settlement
from rules.orders.order import Ask, Plan, procedure
from rules.settlements.capital_and_freeholds import move_capital

_NEEDS = "The capital can move only to another of the kingdom's settlements with a working Town Hall, Castle or Palace."


def _can_govern(realm: Realm, settlement: Settlement) -> bool:
    return not settlement.freehold and settlement.hex != realm.kingdom.capital and has_seat(realm, settlement)


def _seats(realm: Realm, order: Order) -> Iterator[Option]:
    return (Option(place.hex, place.name, place.type) for place in realm.own_settlements() if _can_govern(realm, place))


@procedure("new-seat", Ask("settlement", "Where does the capital move to?", _seats, lacking=_NEEDS))
def _plan_move(realm: Realm, order: Order, plan: Plan) -> None:
    hex_id = find_settlement(realm, order.settlement).hex
    if not _can_govern(realm, realm.settlements[hex_id]):
        raise Refusal(_NEEDS)
    plan.aim(hexes=(hex_id,))
    plan.target = realm.settlements[hex_id].name
    plan.warnings.append("Moving the capital uses up all of the leaders' Leadership activities this turn.")
    plan.warnings += split_warnings(realm, secondary_with(realm, hex_id, hex_id))


@call("move-capital", "the capital moves")
def _move(game: Game, scene: Scene, _: str) -> None:
    move_capital(game, scene.hex, scene.source)
    game.report.focus = [scene.hex]
