"""The GM's check of a grid on their picture: all of it with a few numbers, above a close-up with every number."""

import math
from collections.abc import Collection, Sequence, Set
from typing import NamedTuple

from PIL import Image, ImageDraw

from rules.model.hex_grid import HexGrid
from rules.model.map_picture import MapPicture
from rules.pictures.frame import as_jpeg
from rules.pictures.map_art import MapArt
from rules.pictures.palette import CREAM, GOLD, NIGHT
from rules.pictures.pen import Point, between
from rules.pictures.text import Style, lettered, width_of

# Where the close-up can be, in reading order.
SPOTS = ("Top left", "Top", "Top right", "Left", "Middle", "Right", "Bottom left", "Bottom", "Bottom right")
_WIDTH, _TALLEST_WHOLE, _CLOSE_HEIGHT, _GAP = 1000, 640, 600, 10  # a phone shows it at about a third of this
_PLAIN_SIDE = 2000
_CLOSE_HEXES = 5
_MARK = "#ff1fb4"  # unlike any terrain
_SHADE = "#000000a0"
_EXPLORED = "#0038ff"
_FAR_NUMBER, _NEAR_NUMBER = Style(30, plate=CREAM), Style(40, plate=CREAM)
_CHOSEN_NUMBER = Style(46, plate=GOLD)


class _View(NamedTuple):
    """A part of the picture, in the upload's pixels, and how much it is enlarged."""

    left: float
    top: float
    width: float
    height: float
    scale: float

    def place(self, point: Point) -> Point:
        return (point[0] - self.left) * self.scale, (point[1] - self.top) * self.scale

    def cut_from(self, art: MapArt) -> Image.Image:
        size = max(1, round(self.width * self.scale)), max(1, round(self.height * self.scale))
        return art.cut((self.left, self.top, self.left + self.width, self.top + self.height), size)


def hex_at_spot(picture: MapPicture, grid: HexGrid, spot: int) -> str:
    """The numbered hex that the close-up is about. A whole one is preferred to one that the picture's edge cuts."""
    row, column = divmod(spot, 3)
    point = picture.size[0] * column / 2, picture.size[1] * row / 2
    return min(
        picture.hexes(grid),
        key=lambda hex_id: (not picture.holds(grid, hex_id), math.dist(picture.centre(grid, hex_id), point)),
    )


def plain_preview(art: MapArt) -> bytes:
    """With no grid, and large enough to count its hexes."""
    return _jpeg([_View(0, 0, *art.size, _PLAIN_SIDE / max(art.size)).cut_from(art)])


def grid_preview(art: MapArt, picture: MapPicture, grid: HexGrid, chosen: str, explored: Set[str]) -> bytes:
    """The `explored` hexes are outlined, since players will see whatever lies in them."""
    far, near = _whole_view(art), _close_view(picture, picture.centre(grid, chosen))
    whole, close = far.cut_from(art), near.cut_from(art)
    hexes, left_off = picture.hexes(grid), picture.unnumbered(grid)
    for image, view in ((whole, far), (close, near)):
        pen = ImageDraw.Draw(image, "RGBA")
        for hex_id in left_off:
            pen.polygon([view.place(corner) for corner in picture.corners(grid, hex_id)], _SHADE)
        for hex_id in filter(explored.__contains__, hexes):
            corners = [view.place(corner) for corner in picture.corners(grid, hex_id)]
            pen.polygon(corners, f"{_EXPLORED}30")
            # Well inside the hex, so that the picture's own line can still be checked against the marks.
            inside = [between(corner, view.place(picture.centre(grid, hex_id)), 0.2) for corner in corners]
            pen.line([*inside, inside[0]], _EXPLORED, 4)

    pen = ImageDraw.Draw(whole, "RGBA")
    for hex_id in hexes:
        pen.polygon([far.place(corner) for corner in picture.corners(grid, hex_id)], outline=f"{_MARK}b0")
    frame = [far.place((near.left, near.top)), far.place((near.left + near.width, near.top + near.height))]
    pen.rectangle(frame, outline=GOLD, width=5)
    for hex_id in _spaced_out(picture, grid, hexes, far):
        _write_number(whole, hex_id, far.place(picture.centre(grid, hex_id)), _FAR_NUMBER)

    pen = ImageDraw.Draw(close)
    for hex_id in grid.within(chosen, _CLOSE_HEXES + 1, set(hexes)):
        _mark_corners(pen, [near.place(corner) for corner in picture.corners(grid, hex_id)])
        style = _CHOSEN_NUMBER if hex_id == chosen else _NEAR_NUMBER
        _write_number(close, hex_id, near.place(picture.centre(grid, hex_id)), style)
    return _jpeg([whole, close])


def _whole_view(art: MapArt) -> _View:
    width, height = art.size
    return _View(0, 0, width, height, min(_WIDTH / width, _TALLEST_WHOLE / height))


def _close_view(picture: MapPicture, centre: Point) -> _View:
    width = min(picture.size[0], _CLOSE_HEXES * picture.across)
    height = min(picture.size[1], width * _CLOSE_HEIGHT / _WIDTH)
    left = max(0, min(centre[0] - width / 2, picture.size[0] - width))
    top = max(0, min(centre[1] - height / 2, picture.size[1] - height))
    return _View(left, top, width, height, _WIDTH / width)


def _spaced_out(picture: MapPicture, grid: HexGrid, hexes: Collection[str], view: _View) -> list[str]:
    """Every so many rows and columns, so that their numbers hide little of the picture."""
    widest = width_of(max(hexes, key=len), _FAR_NUMBER)
    every_column = math.ceil(2.6 * widest / (picture.across * view.scale))
    every_row = math.ceil(3.4 * _FAR_NUMBER.size / (picture.down * view.scale))
    places = {hex_id: grid.position(hex_id) for hex_id in hexes}
    first_row, first_column = (min(lines) for lines in zip(*places.values(), strict=True))
    return [
        hex_id
        for hex_id, (row, column) in places.items()
        if (row - first_row) % every_row == every_row // 2
        and (column - first_column) % every_column == every_column // 2
    ]


def _write_number(image: Image.Image, hex_id: str, at: Point, style: Style) -> None:
    """A number that the edge would cut is left out, since the rest of it would read as another."""
    number = lettered(hex_id, style)
    if -number.left <= at[0] <= image.width + number.left and -number.top <= at[1] <= image.height + number.top:
        number.stamp(image, *at)


def _mark_corners(pen: ImageDraw.ImageDraw, corners: Sequence[Point]) -> None:
    """Only the ends of each side, so that the picture's own line shows between them."""
    for index, (x, y) in enumerate(corners):
        for other_x, other_y in (corners[index - 1], corners[index - 5]):
            pen.line([(x, y), (x + (other_x - x) / 5, y + (other_y - y) / 5)], _MARK, 5)


def _jpeg(parts: Sequence[Image.Image]) -> bytes:
    width = max(part.width for part in parts)
    sheet = Image.new("RGB", (width, sum(part.height + _GAP for part in parts) - _GAP), NIGHT)
    top = 0
    for part in parts:
        sheet.paste(part, ((width - part.width) // 2, top))
        top += part.height + _GAP
    return as_jpeg(sheet)
