"""The party's marker on a map."""

from functools import partial

from rules.pictures.frame import icon
from rules.pictures.hexagon import ALL_SIDES, rim
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.palette import CREAM, INK
from rules.pictures.pen import Pen

_BLUE = "#1559c9"
_RING = ((7, 13, CREAM), (8.2, 11.8, _BLUE))  # inside a border or a highlight, so that both show
_FLAG_SPOT = (-36, -33)  # clear of the hex's number, its name and most badges


def ring_party(canvas: MapCanvas, hex_id: str) -> None:
    """Paint this under what stands in the hex."""
    if hex_id in canvas.centres:
        canvas.stamp(rim(ALL_SIDES, _RING, canvas.hex_width, canvas.flat), hex_id)


def flag_party(canvas: MapCanvas, hex_id: str) -> None:
    if hex_id in canvas.centres:
        canvas.stamp(icon(_flag, max(18, canvas.pixels(30))), hex_id, *_FLAG_SPOT)
        canvas.legend["The party"] = partial(icon, _flag)


def _flag(pen: Pen) -> None:
    pen.disc(0, 0, 10.4, CREAM, INK, 0.7)
    pen.disc(0, 0, 8.8, _BLUE)
    pen.line("-3,-5.5 -3,6", CREAM, 1.5)
    pen.fill("-3,-6 6,-2.5 -3,1", CREAM)
