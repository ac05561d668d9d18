"""The GM puts settlements on the map, and structures in them."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rules.base.name_matching import clean_name, folded
from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import listed
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.blocks_and_lots import border_text
from rules.derived.hex_lookup import find_hex
from rules.derived.settlement_lookup import find_settlement, unused_name
from rules.engine.border_changes import changing_borders
from rules.gm.settlement_lists import structures_and_places
from rules.model.settlements import Settlement
from rules.settlements.capital_and_freeholds import gain_settlement, release_settlements
from rules.settlements.grid_changes import remodelling
from rules.settlements.lot_addresses import read_sides
from rules.settlements.new_structures import erect
from rules.settlements.site_choice import sites_at
from rules.settlements.site_rules import SiteChecker

BY_THE_GM = "the GM's word"


class PlaceSettlement(Action, frozen=True, stored_as="PlaceSettlement"):
    """By default, the settlement is the kingdom's in a claimed hex, and a freehold anywhere else."""

    hex: str
    name: str
    freehold: bool | None = None
    water: str = ""

    def apply(self, game: Game) -> None:
        hex_id = find_hex(game, self.hex, unexplored=True)
        name, settlement = unused_name(game, self.name, hex_id, unexplored=True), game.settlements.get(hex_id)
        if game.hexes[hex_id].is_water:
            raise Refusal(f"{hex_id} is open water, which takes no settlement. For an island, use land with a lake.")
        if settlement and folded(settlement.name) != folded(name):
            raise Refusal(f"A hex holds one settlement, and {hex_id} has {settlement.name}. See `/gm edit settlement`.")
        with settlement_edit(game, hex_id, "A settlement on the map"):
            freehold = self.freehold
            if settlement is None:
                settlement = game.settlements[hex_id] = Settlement(name, hex_id, freehold=True)
                game.edit_hex(hex_id, prepared=False)
                if freehold is None:
                    freehold = not game.holds(hex_id)
                if freehold:
                    game.note(f"{name} is a freehold in {hex_id}", BY_THE_GM, hexes=[hex_id])
            if freehold is not None:
                set_allegiance(game, settlement, freehold=freehold)
            if self.water:
                set_water(game, settlement, 0, self.water)
            game.report.focus = [hex_id]


class PlaceStructure(Action, frozen=True, stored_as="PlaceStructure"):
    """The structure is free, can be of any level, and has no one-off effects. A list is placed in its order."""

    settlement: str
    structure: str
    lot: str = ""
    force: bool = False
    trade: str = ""

    def apply(self, game: Game) -> None:
        settlement = find_settlement(game, self.settlement, unexplored=True)
        wanted = structures_and_places(game, self.structure, self.lot)
        title = "A structure is placed" if len(wanted) == 1 else "Structures are placed"
        with settlement_edit(game, settlement.hex, title):
            for structure, place in wanted:
                site = next(sites_at(SiteChecker(game, settlement), structure, place, forced=self.force))
                trade = clean_name(self.trade, "trade") if self.trade and structure.names_trade else ""
                erect(game, settlement, structure, site, BY_THE_GM, trade)


@contextmanager
def settlement_edit(game: Game, hex_id: str, title: str) -> Iterator[None]:
    """Wraps a GM's edit to a settlement: secret if the hex is unexplored, and refused if nothing changed."""
    game.report.title = title
    yield
    report = game.report
    if not report.changes:
        raise NothingChanges("That changes nothing: it is so already. Give an option with a new value.")
    if not game.hexes[hex_id].explored:
        report.changes = [replace(change, secret=True) for change in report.changes]
        report.title, report.focus, report.settlement = "The GM's map", [], ""


def set_allegiance(game: Game, settlement: Settlement, *, freehold: bool) -> None:
    if freehold and not settlement.freehold:
        with changing_borders(game):
            release_settlements(game, [settlement.hex], BY_THE_GM)
    elif settlement.freehold and not freehold:
        if not game.holds(settlement.hex):
            raise Refusal(
                f"The kingdom doesn't hold {settlement.hex}, so {settlement.name} can only be a freehold. "
                "`/gm annex` brings in a hex with its settlement."
            )
        gain_settlement(game, settlement, BY_THE_GM)


def set_water(game: Game, settlement: Settlement, index: int, typed: str) -> None:
    """Ignores the hex's limit on water borders. A border that stops being water loses its bridge."""
    grid, sides = settlement.grids[index], read_sides(typed)
    if sides == grid.water:
        return
    with remodelling(game, settlement):
        whose = settlement.name if len(settlement.grids) == 1 else f"Grid {index + 1} of {settlement.name}"
        game.note(f"{whose} has water to the {listed(sides)}" if sides else f"{whose} has no water borders", BY_THE_GM)
        for side in (side for side in grid.bridges if side not in sides):
            game.note(f"The bridge on {border_text(settlement, index, side)} is gone", "that border is land now")
        grid.water, grid.bridges = sides, [side for side in grid.bridges if side in sides]
