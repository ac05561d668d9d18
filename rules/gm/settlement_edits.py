"""The GM's corrections to a settlement. They cost nothing and need no check."""

from typing import Literal

from msgspec.structs import replace

from rules.base.limits import MAX_GRIDS
from rules.base.refusal import Refusal
from rules.base.terms import SettlementType, Side
from rules.base.wording import counted
from rules.book.structures import find_structure
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.blocks_and_lots import border_text, building_at, grid_beside, grid_joined_to, grid_of, used_blocks
from rules.derived.settlement_figures import is_capital
from rules.derived.settlement_lookup import find_settlement, unused_name
from rules.gm.settlement_lists import lots_listed
from rules.gm.settlement_placement import BY_THE_GM, set_allegiance, set_water, settlement_edit
from rules.model.event_subjects import RivalSettlement
from rules.model.settlements import Condition, Settlement
from rules.settlements.capital_and_freeholds import move_capital
from rules.settlements.grid_changes import remodelling
from rules.settlements.growth import TYPES, type_for
from rules.settlements.lot_addresses import read_sides
from rules.settlements.new_structures import reward_growth
from rules.settlements.structure_damage import empty_lot, remove_building, set_condition, turn_to_rubble

LotState = Literal["empty", "rubble", "working", "damaged", "ruined"]
_TITLE = "A settlement is corrected"


class EditSettlement(Action, frozen=True, stored_as="EditSettlement"):
    settlement: str
    name: str = ""
    type: SettlementType | None = None
    capital: bool = False
    freehold: bool | None = None
    influence: bool | None = None
    negotiation_dc: int | None = None

    def apply(self, game: Game) -> None:
        settlement = find_settlement(game, self.settlement, unexplored=True)
        with settlement_edit(game, settlement.hex, _TITLE):
            if self.name:
                old, settlement.name = settlement.name, unused_name(game, self.name, settlement.hex, unexplored=True)
                game.note_change("Its name", old, settlement.name, BY_THE_GM)
            if self.freehold is not None:
                set_allegiance(game, settlement, freehold=self.freehold)
            if self.type and self.type is not settlement.type:
                _set_type(game, settlement, self.type)
            if self.capital and not is_capital(game, settlement):
                if settlement.freehold:
                    raise Refusal(f"{settlement.name} is a freehold, so it can't be the capital. Add freehold:False.")
                move_capital(game, settlement.hex, BY_THE_GM)
            if self.influence is not None and self.influence != settlement.spreads_influence:
                with remodelling(game, settlement):
                    settlement.spreads_influence = self.influence
                    game.note(f"{settlement.name} {'can' if self.influence else 'cannot'} spread influence", BY_THE_GM)
            if self.negotiation_dc is not None:
                settlement.negotiation_dc = self.negotiation_dc
                game.note(f"{settlement.name}'s Negotiation DC is {self.negotiation_dc}", BY_THE_GM)


class RemoveSettlement(Action, frozen=True, stored_as="RemoveSettlement"):
    settlement: str

    def apply(self, game: Game) -> None:
        settlement = find_settlement(game, self.settlement, unexplored=True)
        hex_id, name = settlement.hex, settlement.name
        running = game.kingdom.events.running if game.founded else []
        if any(event.hex == hex_id or event.subject == RivalSettlement(hex_id) for event in running):
            raise Refusal(f"An event is running in {name}. End that first, then remove the settlement.")
        game.confirm(f"{name} would leave the map, with {counted(len(settlement.buildings), 'building')}.", "Remove it")
        with settlement_edit(game, hex_id, "A settlement is gone"):
            set_allegiance(game, settlement, freehold=True)
            del game.settlements[hex_id]
            if game.founded:
                game.kingdom.affairs.groups.pop(hex_id, None)
            game.report.changes[:] = [change for change in game.report.changes if change.hexes != (hex_id,)]
            game.note(f"{name} is gone from {hex_id}", BY_THE_GM, hexes=[hex_id])


class EditLot(Action, frozen=True, stored_as="EditLot"):
    settlement: str
    lot: str
    state: LotState

    def apply(self, game: Game) -> None:
        settlement = find_settlement(game, self.settlement, unexplored=True)
        lots = lots_listed(game, settlement, self.lot)
        if self.state != "rubble":  # the other states are a whole structure's, so it is edited once
            lots = list({_first_lot(settlement, lot): lot for lot in lots}.values())
        with settlement_edit(game, settlement.hex, _TITLE):
            for lot in lots:
                self._edit(game, settlement, lot)

    def _edit(self, game: Game, settlement: Settlement, lot: str) -> None:
        building = building_at(settlement, lot)
        if self.state == "rubble":
            turn_to_rubble(game, settlement, lot, BY_THE_GM)
        elif self.state == "empty" and building:
            remove_building(game, settlement, building, BY_THE_GM)
        elif self.state == "empty" and lot in settlement.rubble:
            empty_lot(game, settlement, lot, BY_THE_GM)
        elif not building:
            raise Refusal(f"No structure stands on {lot} in {settlement.name}. `/gm place` adds one.")
        elif building.condition is Condition.HALF_DEMOLISHED:
            raise Refusal("That structure has lost a lot. Make it empty, and put it back with `/gm place`.")
        else:
            set_condition(game, settlement, building, Condition(self.state), BY_THE_GM)


def _first_lot(settlement: Settlement, lot: str) -> str:
    building = building_at(settlement, lot)
    return building.lots[0] if building else lot


class EditGrid(Action, frozen=True, stored_as="EditGrid"):
    settlement: str
    grid: int = 1
    water: str = ""
    strip: str = ""  # a wall, bridge or other infrastructure to take away
    sides: str = ""  # the borders to take it from; otherwise all
    join: Side | None = None
    remove: bool = False

    def apply(self, game: Game) -> None:
        settlement, index = find_settlement(game, self.settlement, unexplored=True), self.grid - 1
        if index not in range(len(settlement.grids)):
            raise Refusal(f"{settlement.name} has {counted(len(settlement.grids), 'grid')}, counted from 1.")
        with settlement_edit(game, settlement.hex, _TITLE):
            if self.water:
                set_water(game, settlement, index, self.water)
            if self.strip:
                _strip(game, settlement, index, self.strip, read_sides(self.sides or "all"))
            if self.join:
                _join_grid(game, settlement, index, self.join)
            if self.remove:
                _remove_grid(game, settlement, index)


class UnlockStructure(Action, frozen=True, stored_as="UnlockStructure"):
    structure: str
    allowed: bool = True

    def apply(self, game: Game) -> None:
        structure, works = find_structure(self.structure, game.rules.structures), game.kingdom.works
        if not structure.locked:
            raise Refusal(
                f"The {structure.named_with('is', 'are')} not optional: only its level limits who can build it."
            )
        works.allowed = [key for key in works.allowed if key != structure.key]
        if self.allowed:
            works.allowed.append(structure.key)
        game.report.title = "An optional structure"
        game.note(f"The {structure.name} {'can' if self.allowed else 'cannot'} be built", BY_THE_GM)


def _set_type(game: Game, settlement: Settlement, kind: SettlementType) -> None:
    least, before = type_for(game, len(used_blocks(settlement)), len(settlement.grids)), settlement.type
    if TYPES.index(kind) < TYPES.index(least):
        raise Refusal(f"{settlement.name} covers too much ground for a {kind}. Empty some blocks with `/gm edit lot`.")
    with remodelling(game, settlement):
        settlement.type = kind
        game.note_change(settlement.name, before, kind, BY_THE_GM)
    reward_growth(game, settlement, before)


def _strip(game: Game, settlement: Settlement, index: int, typed: str, sides: list[Side]) -> None:
    grid, structure = settlement.grids[index], find_structure(typed, game.rules.structures)
    key, before = structure.key, (replace(grid), settlement.ruined_infrastructure)
    with remodelling(game, settlement):
        grid.infrastructure = [other for other in grid.infrastructure if other != key]
        grid.walls = {side: wall for side, wall in grid.walls.items() if wall != key or side not in sides}
        grid.bridges = [side for side in grid.bridges if structure.border != "bridge" or side not in sides]
        settlement.ruined_infrastructure = [other for other in settlement.ruined_infrastructure if other != key]
        if before == (grid, settlement.ruined_infrastructure):
            raise Refusal(f"That grid has no {structure.name} to strip. For what stands on lots, use `/gm edit lot`.")
        game.note(f"{settlement.name} loses its {structure.name}", BY_THE_GM)


def _join_grid(game: Game, settlement: Settlement, index: int, side: Side) -> None:
    if grid_beside(settlement, index, side) is not None or len(settlement.grids) >= MAX_GRIDS:
        raise Refusal(
            f"A grid joins at an outer border, and a settlement holds at most {MAX_GRIDS}. Pick another side."
        )
    if settlement.type is not SettlementType.METROPOLIS:
        _set_type(game, settlement, SettlementType.METROPOLIS)
    with remodelling(game, settlement):
        where = border_text(settlement, index, side)
        settlement.grids.append(grid_joined_to(settlement, index, side))
        game.note(f"Grid {len(settlement.grids)} joins {settlement.name}", f"at {where}")


def _remove_grid(game: Game, settlement: Settlement, index: int) -> None:
    if not index or index < len(settlement.grids) - 1:
        raise Refusal("Only the last of several grids can be removed, since lots are numbered by their grid.")
    with remodelling(game, settlement):
        settlement.grids.pop()
        settlement.buildings = [building for building in settlement.buildings if grid_of(building.lots[0]) != index]
        settlement.rubble = [lot for lot in settlement.rubble if grid_of(lot) != index]
        settlement.prepaid = [
            held for held in settlement.prepaid if index not in (held.site.grid, *map(grid_of, held.site.lots))
        ]
        game.note(f"{settlement.name} loses grid {index + 1}, with all that stood there", BY_THE_GM)
