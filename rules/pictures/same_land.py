"""Finds where the land of a table's picture lies on another picture of it, such as another crop."""

import math
from collections.abc import Iterable, Mapping
from heapq import nsmallest
from statistics import fmean
from typing import NamedTuple

from PIL import Image

from rules.model.hex_grid import HexGrid
from rules.model.map_picture import MapPicture

Colours = Mapping[tuple[float, float], bytes]  # a few pixels of each hex's middle, by its `grid.offset`

_SIDE, _REACH = 3, 0.3  # pixels each way, taken from within this many steps of a hex's centre
_COMPARED, _FEWEST = 60, 12  # hexes
_CLEAR_LEAD = 2  # how many times worse every other place must match
_NOISE = 4  # added to every difference, so that a blank area never matches clearly


class Fitted(NamedTuple):
    """A picture with a grid on it."""

    image: Image.Image  # at any scale
    picture: MapPicture
    grid: HexGrid

    def colours(self, hexes: Iterable[str]) -> Colours:
        image, picture, grid = self
        scale, found = image.width / picture.size[0], {}
        across, down = _REACH * picture.across * scale, _REACH * picture.down * scale
        for hex_id in hexes:
            x, y = (at * scale for at in picture.centre(grid, hex_id))
            if across <= x <= image.width - across and down <= y <= image.height - down:
                box = x - across, y - down, x + across, y + down
                found[grid.offset(hex_id)] = image.resize((_SIDE, _SIDE), Image.Resampling.BOX, box).tobytes()
        return found


def same_hex(old: Fitted, new: Fitted, hex_id: str) -> str | None:
    """The new picture's hex that shows what `hex_id` does on the old one, or None unless one clearly does."""
    around = old.grid.nearest_first(old.picture.hexes(old.grid), hex_id)[:_COMPARED]
    left, top = old.grid.offset(hex_id)
    sought = {(x - left, y - top): colours for (x, y), colours in old.colours(around).items()}
    hexes = new.picture.hexes(new.grid)
    there = new.colours(hexes)
    ranked = nsmallest(2, ((_difference(sought, there, new.grid.offset(other)), other) for other in hexes))
    if len(ranked) < 2:
        return None
    (least, best), (next_least, _) = ranked
    return best if _CLEAR_LEAD * least < next_least < math.inf else None


def _difference(sought: Colours, there: Colours, at: tuple[float, float]) -> float:
    differences = [
        math.dist(colours, other) for (x, y), colours in sought.items() if (other := there.get((at[0] + x, at[1] + y)))
    ]
    return _NOISE + fmean(differences) if len(differences) >= _FEWEST else math.inf
