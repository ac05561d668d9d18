"""The image that a map is painted on, with the place of each hex and the legend so far."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from copy import copy
from typing import TypeVar

from PIL import Image

from rules.model.hex_grid import HexGrid
from rules.pictures.frame import Heading, Swatch, body_corner, framed
from rules.pictures.hexagon import SMALL, Band, Sides, reach, rim
from rules.pictures.map_window import MAX_WIDTH, Window, lay_out
from rules.pictures.palette import INK, PAPER
from rules.pictures.pen import Box, Point, Sprite, Stamp
from rules.pictures.road_and_river_art import Course

# For each count of marks in a hex: their size, and where they go.
Arrangement = tuple[int, tuple[Point, ...]]
_IN_THE_OPEN: tuple[Arrangement, ...] = (
    (44, ((0, 0),)),
    (38, ((-20, 0), (20, 0))),
    (33, ((-18, -9), (18, -9), (0, 17))),
    (29, ((-16, -12), (16, -12), (-16, 17), (16, 17))),
    (27, ((-29, -12), (0, -12), (29, -12), (-15, 15), (15, 15))),
    (27, ((-29, -12), (0, -12), (29, -12), (-29, 15), (0, 15), (29, 15))),
)
_AROUND_A_TOWN: tuple[Arrangement, ...] = tuple(
    (27, ((34, -17), (-34, -17), (38, 10), (-38, 10))[:count]) for count in range(1, 5)
)
_WHEN_SMALL: tuple[Arrangement, ...] = (
    (56, ((0, 8),)),
    (46, ((-22, 6), (22, 6))),
    (40, ((-21, -5), (21, -5), (0, 27))),
)
Marker = TypeVar("Marker")


class MapCanvas:
    """Each painting function also adds to `legend`, so that the legend lists only what is shown."""

    def __init__(self, grid: HexGrid, window: Window, widest: int = MAX_WIDTH) -> None:
        layout = lay_out(grid, window, widest)
        self.grid = grid
        self.flat = grid.is_flat
        self.centres = layout.centres
        self.hex_width = layout.hex_width
        self.image = Image.new("RGB", layout.size, PAPER)
        self.on_art: Set[str] = frozenset()  # the hexes whose ground is the GM's picture
        self.legend: dict[str, Swatch] = {}
        self.courses: defaultdict[str, list[Course]] = defaultdict(list)  # of the roads and water painted so far

    def pixels(self, units: float) -> int:
        """Converts drawing units, of which a hex is 100 wide."""
        return round(units * self.hex_width / 100)

    def stamp(self, sprite: Sprite, hex_id: str, across: float = 0, down: float = 0) -> None:
        x, y = self.centres[hex_id]
        self.put(sprite, x + self.pixels(across), y + self.pixels(down))

    def put(self, sprite: Sprite, x: float, y: float) -> None:
        sprite.stamp(self.image, x, y)

    def add_frame(self) -> None:
        """Puts a frame with a blank heading around the image, and shifts the hexes' centres to match."""
        left, top = body_corner(self.image)
        self.image = framed(self.image, Heading("", ""), {})
        self.centres = {hex_id: (x + left, y + top) for hex_id, (x, y) in self.centres.items()}

    def part(self, box: Box) -> "MapCanvas":
        """A cropped copy, which knows only the hexes whose art reaches into the box."""
        left, top, right, bottom = box
        across, down = (self.pixels(units) + 1 for units in reach(self.flat))
        rows, columns = range(top - down, bottom + down), range(left - across, right + across)
        part = copy(self)
        part.image = self.image.crop(box)
        part.centres = {h: (x - left, y - top) for h, (x, y) in self.centres.items() if y in rows and x in columns}
        return part

    def arranged(self, marks: Sequence[Marker], more: Marker, beside_town: bool) -> list[tuple[Marker, int, Point]]:
        """Each mark with its size in pixels and its spot in the hex. `more` stands for those that don't fit."""
        arrangements = _AROUND_A_TOWN if beside_town else _WHEN_SMALL if self.hex_width < SMALL else _IN_THE_OPEN
        if len(marks) > len(arrangements):
            marks = [*marks[: len(arrangements) - 1], more]
        size, spots = arrangements[len(marks) - 1]
        return [(mark, self.pixels(size), spot) for mark, spot in zip(marks, spots, strict=True)]

    def shown(self, hexes: Iterable[str]) -> list[str]:
        """The given hexes that are in the window, sorted so that the picture never depends on a set's order."""
        return sorted(self.centres.keys() & hexes)

    def outline(self, region: Set[str], bands: tuple[Band, ...]) -> None:
        for hex_id, sides in self._outer_sides(region):
            self.stamp(rim(sides, bands, self.hex_width, self.flat), hex_id)

    def stripe(self, region: Set[str], outer: float, inner: float, colour: str) -> None:
        """A one-band outline, coloured as it is stamped: sprites for each colour would overflow the cache."""
        for hex_id, sides in self._outer_sides(region):
            band = rim(sides, ((outer, inner, INK),), self.hex_width, self.flat)
            band.stencil(self.image, *self.centres[hex_id], colour)

    def _outer_sides(self, region: Set[str]) -> Iterator[tuple[str, Sides]]:
        for hex_id in self.shown(region):
            if sides := tuple(side for side, other in enumerate(self.grid.neighbours(hex_id)) if other not in region):
                yield hex_id, sides


class StampRecorder(MapCanvas):
    """Stands in for a canvas, and records each stamp instead of painting it."""

    def __init__(self, canvas: MapCanvas) -> None:
        vars(self).update(vars(canvas))
        self.stamps: list[Stamp] = []

    def put(self, sprite: Sprite, x: float, y: float) -> None:
        self.stamps.append(Stamp(sprite, x, y))
