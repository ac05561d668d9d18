"""The GM chooses the map's layout and numbering."""

import re

from rules.base.refusal import NothingChanges, Refusal
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.model.hex_grid import HexGrid


class SetGrid(Action, frozen=True, stored_as="SetGrid"):
    """Each hex keeps its row and column, and takes its name in the new numbering."""

    grid: HexGrid

    def apply(self, game: Game) -> None:
        if self.grid == game.grid:
            raise NothingChanges(f"The map already has {grid_text(self.grid)}.")
        if game.campaign.picture and not is_grid_fixed(game) and not self.grid.is_laid_out_like(game.grid):
            raise Refusal(
                f"The map's picture is fitted to {game.grid.layout_text}, and another layout would miss its lines. "
                "Give the picture to `/gm import` again to fit it afresh."
            )
        set_grid(game, self.grid)
        game.report.title = "The map's grid changes"


def grid_text(grid: HexGrid) -> str:
    return f"{grid.layout_text}, numbered as in {grid.example}: {grid.notation.text}"


def set_grid(game: Game, grid: HexGrid, *, confirmed: bool = False) -> None:
    """`confirmed` is for a caller whose preview has said that a new layout gives the map's hexes other neighbours."""
    campaign, old = game.campaign, game.grid
    if grid == old:
        return
    if is_grid_fixed(game):
        raise Refusal(
            f"The kingdom's land and history are recorded on {grid_text(old)}. That is fixed at the founding. "
            "`/gm undo` back to before the founding, or start another kingdom with `/gm table new`."
        )
    names = _new_names(game, grid)
    if len(names) > 1 and not grid.is_laid_out_like(old) and not confirmed:
        game.confirm(
            f"The map's {len(names):,} hexes were entered as {old.layout_text}. Each would keep its row and column, "
            "but get other neighbours. Go ahead only if your own map has "
            f"{grid.layout_text}.",
            "Change the layout",
        )
    campaign.grid = grid
    campaign.hexes = {names[hex_id]: tile for hex_id, tile in campaign.hexes.items()}
    campaign.settlements = {names[hex_id]: settlement for hex_id, settlement in campaign.settlements.items()}
    for hex_id, settlement in campaign.settlements.items():
        settlement.hex = hex_id
    if campaign.draft and campaign.draft.hex:
        campaign.draft.hex = names[campaign.draft.hex]
    for army in campaign.forces.armies.values():
        army.hex = names[army.hex]
    if campaign.party_hex:
        campaign.party_hex = names[campaign.party_hex]
    game.replace_campaign(campaign)
    game.note("Grid", grid_text(grid))


def is_grid_fixed(realm: Realm) -> bool:
    """A kingdom from Foundry starts with no map, so nothing is yet recorded on its grid."""
    return realm.founded and bool(realm.hexes or realm.kingdom.affairs.land)


def _new_names(game: Game, grid: HexGrid) -> dict[str, str]:
    old = game.grid
    tag = re.search(rf"hex:{old.notation.written}", game.campaign.house_rules.overrides)
    if tag and grid.numbering != old.numbering:
        raise Refusal(
            f"The house rules name a hex by its number, in `{tag[0]}`. "
            "Take that rule out, change the numbering, then put it back with the hex's new number."
        )
    if beyond := next((hex_id for hex_id in game.hexes if not grid.can_name(*old.position(hex_id))), None):
        last = grid.notation
        raise Refusal(
            f"Hex {beyond} would have no number: that numbering ends at row {last.last_row} and column "
            f"{last.last_column}. Choose another."
        )
    named = [(hex_id, place.name) for places in (game.hexes, game.settlements) for hex_id, place in places.items()]
    for hex_id, name in named if grid.numbering != old.numbering else ():
        if re.fullmatch(grid.notation.alone, name):
            raise Refusal(f"The name of {game.place(hex_id)} would be mistaken for a hex's number. Rename it first.")
    return {hex_id: grid.name(*old.position(hex_id)) for hex_id in game.hexes}
