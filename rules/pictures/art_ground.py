"""Lays the GM's picture under a map, without any part that its readers may not see.

The picture is stretched to the canvas's regular hexes, so that every overlay fits it, however squashed its own are.
"""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageDraw

from rules.core.realm import Realm
from rules.model.hexes import Hex
from rules.model.map_picture import MapPicture
from rules.pictures.hexagon import ALL_SIDES, rim
from rules.pictures.map_art import Extent, MapArt
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.palette import INK, translucent
from rules.pictures.pen import Point

_ROUNDING = 1.5  # pixels by which a filled polygon may fall short of its true edge
_BEYOND_THE_HEXES = 110  # the picture's opacity there, of 255: at full strength it would pass for explored land
_NEAREST_FIRST = [min(255, 4 * alpha) for alpha in range(256)]  # so that a blur takes nearby colours, not the average
_GRID_LINE = ((0, 1, translucent(INK, 0.35)),)


@dataclass(frozen=True)
class Backdrop:
    art: MapArt
    picture: MapPicture
    fogless: bool  # its readers may see the whole picture


def backdrop_of(realm: Realm, art: MapArt | None, *, for_gm: bool = False) -> Backdrop | None:
    """None if the map is to be the drawn one."""
    picture = realm.campaign.picture
    if not (art and picture and picture.drawn_on):
        return None
    return Backdrop(art, picture, is_shown_whole(realm, for_gm=for_gm))


def is_shown_whole(realm: Realm, *, for_gm: bool) -> bool:
    """Whether maps are drawn on a picture, and this reader sees it with no fog."""
    picture = realm.campaign.picture
    return bool(picture and picture.drawn_on and (for_gm or picture.players_have_map))


def paint_art(canvas: MapCanvas, backdrop: Backdrop, hexes: Mapping[str, Hex]) -> None:
    """Sets `canvas.on_art`. The other hexes are left for `paint_terrain`: fog, and land that is off the picture."""
    grid, picture = canvas.grid, backdrop.picture
    placing = _Placing(canvas, picture)
    image = backdrop.art.cut(placing.extent, canvas.image.size)
    if backdrop.fogless:
        canvas.image.paste(image, mask=placing.mask(canvas.centres, elsewhere=_BEYOND_THE_HEXES))
        canvas.on_art = {hex_id for hex_id in canvas.centres if hex_id not in hexes or picture.covers(grid, hex_id)}
    else:
        explored = {hex_id for hex_id, land in hexes.items() if land.explored and picture.covers(grid, hex_id)}
        clear = _clear_of_fog(canvas, placing, backdrop.art, explored)
        canvas.on_art = {hex_id for hex_id in canvas.shown(explored) if _shows_enough(canvas, clear, hex_id)}
        canvas.image.paste(_spread(image, clear), mask=placing.mask(canvas.on_art))
    line = rim(ALL_SIDES, _GRID_LINE, canvas.hex_width, canvas.flat)
    for hex_id in canvas.shown(canvas.on_art):
        canvas.stamp(line, hex_id)


class _Placing:
    """Where the picture and its hexes lie on the canvas."""

    def __init__(self, canvas: MapCanvas, picture: MapPicture) -> None:
        self._grid, self._picture, self._size = canvas.grid, picture, canvas.image.size
        first, third = canvas.grid.name(0, 0), canvas.grid.name(2, 2)
        (x, y), (far_x, far_y) = canvas.grid.centres((first, third), canvas.hex_width).values()
        self.scale = (far_x - x) / 2 / picture.across, (far_y - y) / 2 / picture.down
        hex_id, (x, y) = next(iter(canvas.centres.items()))
        centre = picture.centre(canvas.grid, hex_id)
        left, top = centre[0] - x / self.scale[0], centre[1] - y / self.scale[1]
        self.extent: Extent = left, top, left + self._size[0] / self.scale[0], top + self._size[1] / self.scale[1]

    def outline(self, hex_id: str) -> list[Point]:
        """Clockwise, as `ImageDraw` takes them: it counts from the middle of a pixel."""
        (left, top, _, _), (across, down) = self.extent, self.scale
        corners = self._picture.corners(self._grid, hex_id)
        points = [((x - left) * across - 0.5, (y - top) * down - 0.5) for x, y in corners]
        return points[::-1] if self._grid.is_flat else points

    def mask(self, hexes: Iterable[str], elsewhere: int = 0) -> Image.Image:
        mask = Image.new("L", self._size, elsewhere)
        draw = ImageDraw.Draw(mask)
        for hex_id in hexes:
            draw.polygon([(round(x), round(y)) for x, y in self.outline(hex_id)], 255)
        return mask


def _clear_of_fog(canvas: MapCanvas, placing: _Placing, art: MapArt, explored: Set[str]) -> Image.Image:
    """The pixels of explored hexes that are too far from any other hex to have taken colour from it."""
    near = {other for hex_id in canvas.shown(explored) for other in canvas.grid.neighbours(hex_id)} & explored
    near.update(canvas.shown(explored))
    beyond = {other for hex_id in near for other in canvas.grid.neighbours(hex_id)} - near
    clear = placing.mask(canvas.shown(explored))
    draw = ImageDraw.Draw(clear)
    across, down = (art.bleed_in_cut(scale) + _ROUNDING for scale in placing.scale)
    for hex_id in beyond:
        draw.polygon(_grown(placing.outline(hex_id), across, down), 0)
    return clear


def _grown(outline: Sequence[Point], across: float, down: float) -> list[Point]:
    """A clockwise convex outline, with all that lies within that many pixels across and down from it."""
    grown = []
    for start, end in pairwise([*outline, outline[0]]):
        right, below = math.copysign(across, end[1] - start[1]), math.copysign(down, start[0] - end[0])
        grown += [(x + right, y + below) for x, y in (start, end)]
    return [(round(x), round(y)) for x, y in grown]


def _shows_enough(canvas: MapCanvas, clear: Image.Image, hex_id: str) -> bool:
    """A tiny hex at the fog's edge may have no clear pixel near its middle, and is better drawn."""
    (x, y), reach = canvas.centres[hex_id], canvas.pixels(30)
    return bool(clear.crop((x - reach, y - reach, x + reach, y + reach)).getbbox())


def _spread(image: Image.Image, clear: Image.Image) -> Image.Image:
    """Keeps the clear pixels only, and blurs them outwards, so that a hex is painted right up to the fog."""
    kept = Image.new("RGBA", image.size)
    kept.paste(image, mask=clear)
    blurs = [kept.reduce(2)]
    while max(blurs[-1].size) > 1:
        blur = blurs[-1].reduce(2)
        blur.putalpha(blur.getchannel("A").point(_NEAREST_FIRST))
        blurs.append(blur)
    spread = blurs.pop().convert("RGB")
    for blur in reversed(blurs):
        spread = spread.resize(blur.size, Image.Resampling.BILINEAR)
        spread.paste(blur, mask=blur)
    spread = spread.resize(image.size, Image.Resampling.NEAREST)
    spread.paste(image, mask=clear)
    return spread
