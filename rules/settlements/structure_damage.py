"""Damaging, demolishing and destroying what stands in a settlement."""

from msgspec.structs import replace

from rules.core.game import Game
from rules.derived.blocks_and_lots import Border, border_text, building_at, lots_text
from rules.derived.settlement_figures import structure_of
from rules.model.settlements import Building, Condition, Settlement
from rules.settlements.grid_changes import remodelling


def turn_to_rubble(game: Game, settlement: Settlement, lot: str, why: str) -> None:
    """If a structure stands on the lot, all of its lots turn to rubble."""
    building = building_at(settlement, lot)
    with remodelling(game, settlement):
        if building:
            settlement.buildings.remove(building)
            settlement.rubble += building.lots
            game.note(f"{_named(game, settlement, building, 'turns')} to rubble", why)
        elif lot in settlement.rubble:
            game.note(f"Lot {lot} of {settlement.name} stays rubble", why)
        else:
            settlement.rubble.append(lot)
            game.note(f"Lot {lot} of {settlement.name} turns to rubble", why)


def set_condition(game: Game, settlement: Settlement, building: Building, condition: Condition, why: str) -> None:
    """A damaged or ruined structure fills its lots, but does nothing until it is repaired."""
    with remodelling(game, settlement):
        settlement.buildings[settlement.buildings.index(building)] = replace(building, condition=condition)
        game.note(f"{_named(game, settlement, building, 'is', 'are')} {condition}", why)


def remove_building(game: Game, settlement: Settlement, building: Building, why: str) -> None:
    with remodelling(game, settlement):
        settlement.buildings.remove(building)
        game.note(f"{_named(game, settlement, building, 'is', 'are')} gone", why)


def empty_lot(game: Game, settlement: Settlement, lot: str, why: str) -> None:
    """Clears one lot. The rest of a larger structure is left standing, and stops working."""
    building = building_at(settlement, lot)
    if building and building.lots == (lot,):
        remove_building(game, settlement, building, why)
        return
    with remodelling(game, settlement):
        game.note(f"Lot {lot} of {settlement.name} is clear", why)
        if building:
            rest = tuple(other for other in building.lots if other != lot)
            shell = replace(building, lots=rest, condition=Condition.HALF_DEMOLISHED)
            settlement.buildings[settlement.buildings.index(building)] = shell
            kind = structure_of(game, building.structure)
            game.note(f"The {kind.name} no longer {kind.verb('works')}", f"what is left of it fills {lots_text(rest)}")
        else:
            settlement.rubble.remove(lot)


def destroy_wall(game: Game, settlement: Settlement, border: Border, why: str) -> None:
    with remodelling(game, settlement):
        del settlement.grids[border.grid].walls[border.side]
        where = border_text(settlement, border.grid, border.side)
        game.note(f"{settlement.name} loses the {structure_of(game, border.wall).name} on {where}", why)


def _named(game: Game, settlement: Settlement, building: Building, one: str, many: str = "") -> str:
    """The building as a sentence's subject, with the form of the verb that agrees."""
    kind = structure_of(game, building.structure)
    return f"{kind.name} on {lots_text(building.lots)} in {settlement.name} {kind.verb(one, many)}"
