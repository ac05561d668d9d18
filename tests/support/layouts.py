"""Every grid that a campaign can have, and a kingdom on any of them."""

from typing import get_args

from msgspec.structs import replace

from rules.files.grid_column import ALL_GRIDS
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.map_grid import SetGrid
from rules.model.hex_grid import HexGrid
from rules.model.hex_numbering import Numbering
from tests.support.kingdoms import Scenario

LAYOUTS = [grid for grid in ALL_GRIDS if grid.numbering == "row.column"]
# Between them, every layout and every numbering.
UNLIKE_GRIDS = [replace(layout, numbering=it) for layout, it in zip(LAYOUTS, get_args(Numbering), strict=True)]


def a_map(grid):
    """Plains of ten rows and ten columns, with no kingdom yet."""
    game = Scenario()
    if grid != HexGrid():
        game.play(SetGrid(grid))
    return game.describe(f"{grid.name(0, 0)}..{grid.name(9, 9)}")


def a_kingdom_on(grid):
    """Just founded on `a_map`, with its capital in row 4 and column 4."""
    game = a_map(grid)
    game.play(FoundQuickly("Greenmarch", grid.name(4, 4), "Oakhold"))
    return game
