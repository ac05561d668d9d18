from collections.abc import Iterator

from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import building_at, lots_text
from rules.derived.settlement_figures import structure_of
from rules.derived.settlement_lookup import find_own_settlement
from rules.engine.apply_effects import call, condition
from rules.model.orders import Order
from rules.model.scenes import Demolition, Scene
from rules.model.settlements import Building, Condition, Settlement
from rules.orders.order import Ask, Plan, procedure
from rules.settlements.civic_activities import WHICH_SETTLEMENT, ordered_in
from rules.settlements.grid_changes import RUBBLE
from rules.settlements.lot_addresses import find_lot
from rules.settlements.paid_retries import retry_text
from rules.settlements.site_rules import site_checker
from rules.settlements.structure_damage import empty_lot, remove_building, turn_to_rubble


def occupied_lots(realm: Realm, settlement: Settlement) -> Iterator[Option]:
    """Rubble first, then what no longer works, then the cheapest."""
    yield from (Option(lot, f"{lot}: Rubble") for lot in sorted(settlement.rubble))

    def worth(building: Building) -> tuple[bool, int]:
        return building.condition is Condition.WORKING, structure_of(realm, building.structure).cost.get("rp", 0)

    for building in sorted(settlement.buildings, key=worth):
        name = structure_of(realm, building.structure).name
        state = "" if building.condition is Condition.WORKING else building.condition.value
        yield from (Option(lot, f"{lot}: {name}", state) for lot in building.lots)


def _lots(realm: Realm, order: Order) -> Iterator[Option]:
    for settlement in ordered_in(realm, order)[:1]:
        yield from occupied_lots(realm, settlement)


@procedure("demolition", WHICH_SETTLEMENT, Ask("lot", "Which lot?", _lots, lacking="There is nothing to demolish."))
def _plan_demolition(realm: Realm, order: Order, plan: Plan) -> None:
    settlement = find_own_settlement(realm, order.settlement)
    lot = find_lot(realm, settlement, order.lot)
    building = building_at(settlement, lot)
    if not building and lot not in settlement.rubble:
        raise Refusal(f"Lot {lot} of {settlement.name} is empty. Pick one with a structure or rubble.")
    key, rest = (building.structure, [other for other in building.lots if other != lot]) if building else (RUBBLE, [])
    plan.aim(hexes=(settlement.hex,), about=Demolition(key, lot, "".join(rest[:1])))
    plan.target = f"{structure_of(realm, key).name} on {lot} in {settlement.name}"
    if building:
        plan.warnings += _losses(realm, settlement, building)


def _losses(realm: Realm, settlement: Settlement, building: Building) -> list[str]:
    checker, name = site_checker(realm, settlement.hex), structure_of(realm, building.structure).name
    lost = [f"The {name} on {lots_text(building.lots)} in {settlement.name} would be destroyed, whatever the roll."]
    for attempt in checker.paid_for:
        if checker.building_on(attempt.site) == building:
            lost.append(f"That forfeits the {retry_text(checker, attempt)}, which is paid for.")
    return lost


@call("empty-lot", "the lot is emptied, and the rest of a larger structure stops working")
def _empty(game: Game, scene: Scene, _: str) -> None:
    empty_lot(game, game.settlements[scene.hex], scene.the(Demolition).lot, "demolished")


@call("botch-demolition", "the lot, and any other of its structure, turns to rubble")
def _botch(game: Game, scene: Scene, _: str) -> None:
    turn_to_rubble(game, game.settlements[scene.hex], scene.the(Demolition).lot, "each lot takes another Demolish")


def _remains(realm: Realm, scene: Scene) -> Building | None:
    settlement = realm.settlements.get(scene.hex)
    building = building_at(settlement, scene.the(Demolition).rest) if settlement else None
    return building if building and building.condition is Condition.HALF_DEMOLISHED else None


@condition("lots-remain", "the structure has other lots")
def _has_other_lots(realm: Realm, scene: Scene, _: str) -> bool:
    return _remains(realm, scene) is not None


@call("empty-other-lots", "the structure's other lots are emptied too")
def _empty_the_rest(game: Game, scene: Scene, _: str) -> None:
    if building := _remains(game, scene):
        remove_building(game, game.settlements[scene.hex], building, "demolished")
