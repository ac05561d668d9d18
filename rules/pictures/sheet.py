"""A map in the making."""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import TypeVar

from PIL import Image

from rules.pictures.card import Swatch
from rules.pictures.hexagon import SMALL, Band, Sides, rim
from rules.pictures.palette import PAPER
from rules.pictures.pen import Point, Sprite
from rules.pictures.window import MAX_WIDTH, Window, lay_out
from rules.territory.geometry import neighbours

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
Mark = TypeVar("Mark")


class Sheet:
    """Whatever paints on it also adds to its legend, so that the legend lists just what is shown."""

    def __init__(self, window: Window, widest: int = MAX_WIDTH) -> None:
        layout = lay_out(window, widest)
        self.centres = layout.centres
        self.hex_width = layout.hex_width
        self.image = Image.new("RGB", layout.size, PAPER)
        self.legend: dict[str, Swatch] = {}

    def pixels(self, units: float) -> int:
        """A hex is 100 units wide."""
        return round(units * self.hex_width / 100)

    def stamp(self, sprite: Sprite, hex_id: str, across: float = 0, down: float = 0) -> None:
        x, y = self.centres[hex_id]
        sprite.stamp(self.image, x + self.pixels(across), y + self.pixels(down))

    def arranged(self, marks: Sequence[Mark], more: Mark, beside_town: bool) -> list[tuple[Mark, int, Point]]:
        """Each mark with its size in pixels and its spot in the hex. `more` stands for those that don't fit."""
        arrangements = _AROUND_A_TOWN if beside_town else _WHEN_SMALL if self.hex_width < SMALL else _IN_THE_OPEN
        if len(marks) > len(arrangements):
            marks = [*marks[: len(arrangements) - 1], more]
        size, spots = arrangements[len(marks) - 1]
        return [(mark, self.pixels(size), spot) for mark, spot in zip(marks, spots, strict=True)]

    def shown(self, hexes: Iterable[str]) -> list[str]:
        """Those in the window, in an order that doesn't depend on how a set is hashed."""
        return sorted(self.centres.keys() & hexes)

    def outline(self, region: Set[str], bands: tuple[Band, ...]) -> None:
        for hex_id, sides in self._outer_sides(region):
            if sides:
                self.stamp(rim(sides, bands, self.hex_width), hex_id)

    def _outer_sides(self, region: Set[str]) -> Iterator[tuple[str, Sides]]:
        for hex_id in self.shown(region):
            yield hex_id, tuple(side for side, other in enumerate(neighbours(hex_id)) if other not in region)
