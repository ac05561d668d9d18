"""Relocate Capital."""

from collections.abc import Iterator

from rules.activities.order import Ask, Order, Plan, procedure
from rules.decisions import Option
from rules.effects import call
from rules.game import Game
from rules.model.effects import Scene
from rules.model.settlements import Settlement
from rules.realm import Realm
from rules.refusal import Refusal
from rules.settlements.allegiance import move_capital
from rules.settlements.figures import has_seat
from rules.settlements.finding import find_settlement
from rules.territory.extent import secondary_with
from rules.territory.reshaping import split_warnings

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
