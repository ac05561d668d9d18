"""Where a hex grid lies on a picture."""

import math
from dataclasses import dataclass

from rules.base.refusal import Refusal
from rules.model.hex_grid import Shifted, Tops
from rules.pictures.picture_file import OpenedPicture

ROW_SPACING = math.sqrt(3) / 2  # of regular pointy-top hexes, in widths
SMALLEST_HEX = 12  # pixels between centres


@dataclass(frozen=True)
class GridFit:
    """In the pixels of the uploaded picture, turned upright."""

    tops: Tops
    shifted: Shifted  # the rows that lie half a hex to the right, or the columns half a hex down
    origin: tuple[float, float]  # the centre of row 0, column 0: the top left hex that is drawn and nearly whole
    across: float  # from one column to the next
    down: float  # from one row to the next


def find_grid(picture: OpenedPicture) -> GridFit | None:
    """The grid that is drawn on the picture, or None unless one fits all of it well."""
    from rules.pictures.grid_search import search  # here, so that only a bot that reads a picture loads numpy

    return search(picture)


def grid_of_width(size: tuple[int, int], hexes_wide: int, tops: Tops = "pointy") -> GridFit:
    """Regular hexes from the top left corner, in so many columns that they just fill the picture's width."""
    most = size[0] // SMALLEST_HEX
    if not 2 <= hexes_wide <= most:
        raise Refusal(f"A picture {size[0]:,} pixels wide can be from 2 to {most:,} hexes wide. Count along one row.")
    if tops == "pointy":
        across = size[0] / (hexes_wide + 1 / 2)
        down = across * ROW_SPACING
        return GridFit(tops, "odd", (across / 2, down * 2 / 3), across, down)
    across = size[0] / (hexes_wide + 1 / 3)
    down = across / ROW_SPACING
    return GridFit(tops, "odd", (across * 2 / 3, down / 2), across, down)
