"""The GM's own picture of the map, and where the campaign's grid lies on it. The file is stored apart."""

import math

from rules.base.structs import Value
from rules.model.hex_grid import HexGrid
from rules.model.secrecy_marks import Public

_NEARLY_WHOLE = 0.4  # of a step, from the hex's centre to the picture's edge


class MapPicture(Value, frozen=True):
    """Every figure is in the pixels of the uploaded picture, turned upright."""

    digest: Public[str]  # the file's SHA-256, in hexadecimal
    size: Public[tuple[int, int]]  # width and height
    origin: Public[tuple[float, float]]  # the centre of row 0, column 0, which may be off the picture
    across: Public[float]  # from one column to the next
    down: Public[float]  # from one row to the next
    drawn_on: Public[bool] = True  # or else the GM has chosen the drawn map
    players_have_map: Public[bool] = False  # so no fog hides the picture's unexplored hexes

    def centre(self, grid: HexGrid, hex_id: str) -> tuple[float, float]:
        columns, rows = grid.offset(hex_id)
        return self.origin[0] + columns * self.across, self.origin[1] + rows * self.down

    def hex_width(self, grid: HexGrid) -> float:
        """Between the centres of two hexes side by side in a row, or in a column if their tops are flat."""
        return self.down if grid.is_flat else self.across

    def corners(self, grid: HexGrid, hex_id: str) -> list[tuple[float, float]]:
        x, y = self.centre(grid, hex_id)
        steps = ((0, -2 / 3), (1 / 2, -1 / 3), (1 / 2, 1 / 3), (0, 2 / 3), (-1 / 2, 1 / 3), (-1 / 2, -1 / 3))
        turned = [(over, along) if grid.is_flat else (along, over) for along, over in steps]
        return [(x + columns * self.across, y + rows * self.down) for columns, rows in turned]

    def covers(self, grid: HexGrid, hex_id: str) -> bool:
        """Whether the hex's centre is on the picture."""
        x, y = self.centre(grid, hex_id)
        return 0 <= x < self.size[0] and 0 <= y < self.size[1]

    def holds(self, grid: HexGrid, hex_id: str) -> bool:
        """Whether nearly all of the hex is on the picture."""
        (x, y), (width, height) = self.centre(grid, hex_id), self.size
        return min(x, width - x) >= _NEARLY_WHOLE * self.across and min(y, height - y) >= _NEARLY_WHOLE * self.down

    @property
    def room(self) -> float:
        """About how many hexes it has, without listing them."""
        return self.size[0] / self.across * self.size[1] / self.down

    def nearest(self, grid: HexGrid, point: tuple[float, float]) -> str:
        """The hex that the point is in, which may lie beyond the numbering's edge."""
        row, column = round((point[1] - self.origin[1]) / self.down), round((point[0] - self.origin[0]) / self.across)
        around = grid.hexes_in(range(row - 1, row + 2), range(column - 1, column + 2))
        return min(around, key=lambda hex_id: math.dist(self.centre(grid, hex_id), point))

    def unnumbered(self, grid: HexGrid) -> list[str]:
        """The nearly whole hexes that lie beyond the numbering's edge, as those of a negative row do."""
        return [h for h in self._around(grid) if not grid.can_name(*grid.position(h)) and self.holds(grid, h)]

    def hexes(self, grid: HexGrid) -> list[str]:
        """The hexes that it covers and that the grid can number, in reading order."""
        return [h for h in self._around(grid) if grid.can_name(*grid.position(h)) and self.covers(grid, h)]

    def _around(self, grid: HexGrid) -> tuple[str, ...]:
        rows = _lines(self.origin[1], self.down, self.size[1])
        return grid.hexes_in(rows, _lines(self.origin[0], self.across, self.size[0]))


def _lines(origin: float, step: float, length: int) -> range:
    """The rows or columns that may have a centre on the picture, allowing for those that are half a hex out."""
    return range(math.floor(-origin / step), math.ceil((length - origin) / step) + 1)
