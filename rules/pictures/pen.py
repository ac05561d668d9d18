"""Smooth vector drawing, kept as sprites."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from rules.pictures.palette import INK

Point = tuple[float, float]
Points = str | Sequence[Point]  # as text: "0,0 4,-2"
Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels

# Pillow doesn't smooth edges, so shapes are drawn this many times too large and then reduced.
_OVERSAMPLING = 4


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """Finished art, with the offset of its top left corner from its anchor. Threads share it, so never edit it."""

    image: Image.Image
    left: int
    top: int

    def stamp(self, canvas: Image.Image, x: float, y: float) -> None:
        canvas.paste(self.image, (round(x) + self.left, round(y) + self.top), self.image)

    def stencil(self, canvas: Image.Image, x: int, y: int, colour: str) -> None:
        """Stamps the sprite's silhouette in one colour."""
        canvas.paste(colour, (x + self.left, y + self.top), self.image)


class Stamp(NamedTuple):
    """A sprite, and where its anchor goes."""

    sprite: Sprite
    x: float
    y: float

    @property
    def box(self) -> Box:
        left, top = round(self.x) + self.sprite.left, round(self.y) + self.sprite.top
        return left, top, left + self.sprite.image.width, top + self.sprite.image.height


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws in its own units, with y growing downwards. A translucent colour replaces what is under it: no blending."""

    draw: ImageDraw.ImageDraw
    x: float
    y: float
    scale: float

    def at(self, x: float, y: float, scale: float = 1) -> "Pen":
        return replace(self, x=self.x + x * self.scale, y=self.y + y * self.scale, scale=self.scale * scale)

    def fill(self, points: Points, colour: str) -> None:
        self.draw.polygon(self._pixels(points), colour)

    def shape(self, points: Points, colour: str, edge: str = INK, width: float = 1) -> None:
        corners = parsed(points)
        self.fill(corners, colour)
        self.line([*corners, corners[0]], edge, width)

    def line(self, points: Points, colour: str = INK, width: float = 1, *, round_ends: bool = True) -> None:
        path = parsed(points)
        self.draw.line(self._pixels(path), colour, max(1, round(width * self.scale)))
        for x, y in path if round_ends else path[1:-1]:
            self.disc(x, y, width / 2, colour)

    def lines(self, paths: str, colour: str = INK, width: float = 1) -> None:
        """Several lines, separated by `|`."""
        for path in paths.split("|"):
            self.line(path, colour, width)

    def disc(self, x: float, y: float, radius: float, colour: str, edge: str = "", width: float = 1) -> None:
        if edge:
            self.disc(x, y, radius + width / 2, edge)
            radius -= width / 2
        across, down, reach = self.x + x * self.scale, self.y + y * self.scale, max(0, radius * self.scale - 0.5)
        self.draw.ellipse((across - reach, down - reach, across + reach, down + reach), colour)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, edge: str = INK) -> None:
        self.shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour, edge)

    def _pixels(self, points: Points) -> list[Point]:
        return [(self.x + x * self.scale, self.y + y * self.scale) for x, y in parsed(points)]


Art = Callable[[Pen], None]


def sketch(art: Art, pixels_per_unit: float, reach: float, reach_down: float | None = None) -> Sprite:
    """Draws art into a sprite. Anything further than `reach` units from the anchor is cut off."""
    across, down = math.ceil(reach * pixels_per_unit), math.ceil((reach_down or reach) * pixels_per_unit)
    large = Image.new("RGBA", (2 * across * _OVERSAMPLING, 2 * down * _OVERSAMPLING))
    art(Pen(ImageDraw.Draw(large), large.width / 2, large.height / 2, pixels_per_unit * _OVERSAMPLING))
    image = large.reduce(_OVERSAMPLING)
    box = image.getbbox() or (0, 0, 1, 1)
    return Sprite(image.crop(box), box[0] - across, box[1] - down)


def curve(points: Points, steps: int = 12) -> list[Point]:
    """The Bézier curve with these control points."""
    path = []
    for step in range(steps + 1):
        controls = parsed(points)
        while len(controls) > 1:
            controls = [between(start, end, step / steps) for start, end in pairwise(controls)]
        path.append(controls[0])
    return path


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(radius: float, degrees: float) -> Point:
    """The point at that distance from the origin, with degrees counted clockwise from the east."""
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def oval(x: float, y: float, across: float, down: float, start: int = 0, end: int = 360) -> list[Point]:
    return [(x + polar(across, turn)[0], y + polar(down, turn)[1]) for turn in range(start, end + 1, 15)]


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> list[Point]:
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    centres = ((right, bottom), (left, bottom), (left, top), (right, top))
    return [p for turn, (x, y) in enumerate(centres) for p in oval(x, y, radius, radius, turn * 90, turn * 90 + 90)]


def star(points: int, outer: float, inner: float) -> list[Point]:
    return [polar(inner if tip % 2 else outer, tip * 180 / points - 90) for tip in range(2 * points)]


def parsed(points: Points) -> Sequence[Point]:
    if isinstance(points, str):
        return [(float(x), float(y)) for x, y in (pair.split(",") for pair in points.split())]
    return points
