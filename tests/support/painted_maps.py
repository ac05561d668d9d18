"""Map pictures of our own, painted from a seed, whose grid and terrain are known.

`paint_map()` is a pleasant one. `paint_map(3, tops="flat", lines="none")` changes any field of `Style`, and
`varied_map(seed)` picks them all at random. `.file()` is the picture as a GM would upload it.
"""

import io
import math
from dataclasses import dataclass, replace
from itertools import pairwise, product
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from rules.base.terms import Terrain

ROW_SPACING = math.sqrt(3) / 2
PAPER, INK = (236, 224, 194), (58, 44, 30)
WASHES = {
    Terrain.PLAINS: (196, 200, 128),
    Terrain.HILLS: (192, 168, 112),
    Terrain.FOREST: (104, 144, 88),
    Terrain.SWAMP: (122, 140, 116),
    Terrain.MOUNTAINS: (156, 146, 136),
    Terrain.WATER: (112, 162, 190),
}
MARKS_IN_A_HEX = dict(zip(WASHES, (4, 4, 15, 7, 3, 3), strict=True))
LINES = {"ink": (*INK, 130), "faint": (*INK, 45), "light": (255, 255, 245, 130), "broken": (*INK, 130)}


@dataclass(frozen=True)
class Style:
    rows: int = 9
    columns: int = 13
    hex_size: float = 96  # pixels between neighbouring centres, before any squash
    tops: str = "pointy"  # or "flat"
    shifted: str = "odd"  # or "even": the rows that lie half a hex to the right, or the columns half a hex down
    squash: float = 1  # multiplies every height
    lines: str = "ink"  # one of LINES, "squares" for a square grid, or "none"
    line_width: float = 1.5
    margins: tuple[float, float, float, float] = (16, 16, 16, 16)  # left, top, right, bottom. A negative one cuts hexes
    tint: int = 0  # how far each terrain's colour may stray from its usual one, out of 255
    grain: float = 2
    jpeg_quality: int | None = None  # without one, the file is a PNG

    @property
    def across(self):
        """Pixels from one column to the next."""
        return self.hex_size * (1 if self.tops == "pointy" else ROW_SPACING)

    @property
    def down(self):
        """Pixels from one row to the next."""
        return self.hex_size * self.squash * (ROW_SPACING if self.tops == "pointy" else 1)

    @property
    def corners(self):
        """A hex's corners, from its centre."""
        steps = [(0, -2 / 3), (0.5, -1 / 3), (0.5, 1 / 3), (0, 2 / 3), (-0.5, 1 / 3), (-0.5, -1 / 3)]
        if self.tops == "flat":
            steps = [(y, x) for x, y in steps]
        return [(x * self.across, y * self.down) for x, y in steps]

    def centre(self, row, column):
        """In pixels from the picture's top left corner."""
        odd = self.shifted == "odd"
        if self.tops == "pointy":
            x, y = column + 0.5 + (row % 2 == odd) / 2, row + 2 / 3
        else:
            x, y = column + 2 / 3, row + 0.5 + (column % 2 == odd) / 2
        return self.margins[0] + x * self.across, self.margins[1] + y * self.down

    @property
    def size(self):
        wider, taller = (1 / 2, 1 / 3) if self.tops == "pointy" else (1 / 3, 1 / 2)
        left, top, right, bottom = self.margins
        return (
            round(left + (self.columns + wider) * self.across + right),
            round(top + (self.rows + taller) * self.down + bottom),
        )


@dataclass(frozen=True)
class PaintedMap:
    image: Image.Image
    style: Style
    terrains: dict[tuple[int, int], Terrain]  # by row and column, from 0

    def file(self, kind=None):
        """The bytes of a PNG, JPEG or WEBP file."""
        kind = kind or ("JPEG" if self.style.jpeg_quality else "PNG")
        return saved(self.image, kind, quality=self.style.jpeg_quality or 85, compress_level=1, method=0)

    def place(self, row, column):
        """A hex's centre, in hexes from the picture's corner."""
        x, y = self.style.centre(row, column)
        return x / self.style.across, y / self.style.down

    def piece(self, row, column):
        """The rectangle round one hex."""
        (x, y), (wide, tall) = self.style.centre(row, column), np.max(self.style.corners, axis=0)
        return self.image.crop((round(x - wide), round(y - tall), round(x + wide), round(y + tall)))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def paint_map(seed=0, **changes):
    style, random = Style(**changes), Random(seed)
    noise = np.random.default_rng(seed)
    terrains = _terrains(style, noise)
    washes = {
        terrain: tuple(part + random.randint(-style.tint, style.tint) for part in wash)
        for terrain, wash in WASHES.items()
    }
    image = _washed(style, terrains, washes, noise)
    _draw_marks(image, style, terrains, washes, random)
    _draw_lines(image, style, random)
    grain = noise.standard_normal((image.height, image.width, 1), np.float32) * style.grain
    return PaintedMap(Image.fromarray((np.asarray(image) + grain).clip(0, 255).astype(np.uint8)), style, terrains)


def varied_map(seed, **changes):
    """Any size, layout, line and margin, from 5 to 60 hexes wide and up to about 6 megapixels."""
    random = Random(f"style {seed}")
    hex_size = math.exp(random.uniform(math.log(28), math.log(240)))
    widest_margin = random.choice((0, 0.5, 2))
    style = Style(
        rows=random.randint(5, min(40, int(2000 / hex_size))),
        columns=random.randint(5, min(60, int(3000 / hex_size))),
        hex_size=hex_size,
        tops=random.choice(("pointy", "flat")),
        shifted=random.choice(("odd", "even")),
        squash=random.choice((1, random.uniform(0.94, 1.06))),
        lines=random.choice(list(LINES)),
        line_width=max(1, hex_size * random.uniform(0.008, 0.03)),
        margins=tuple(hex_size * random.uniform(-0.6, widest_margin) for _ in range(4)),
        tint=random.choice((0, 15, 30)),
        grain=random.uniform(0, 7),
        jpeg_quality=random.choice((None, random.randint(35, 90))),
    )
    return paint_map(seed, **vars(replace(style, **changes)))


def _clouds(noise, size, cell):
    """Smooth noise, mostly between -2 and 2, which changes over about `cell` pixels."""
    coarse = noise.standard_normal((int(size[1] / cell) + 2, int(size[0] / cell) + 2), np.float32)
    return np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC))


def _terrains(style, noise):
    """Regions: mountains on the highest ground, lakes on the lowest, and forest where it is damp."""
    height, damp = (_clouds(noise, (style.columns, style.rows), 3) for _ in range(2))
    lake, marsh, upland, peak = np.quantile(height, (0.09, 0.2, 0.72, 0.89))
    wooded = np.quantile(damp, 0.58)

    def terrain_at(place):
        if height[place] < marsh:
            return Terrain.WATER if height[place] < lake else Terrain.SWAMP
        if height[place] > upland:
            return Terrain.MOUNTAINS if height[place] > peak else Terrain.HILLS
        return Terrain.FOREST if damp[place] > wooded else Terrain.PLAINS

    return {place: terrain_at(place) for place in product(range(style.rows), range(style.columns))}


def _outline(style, place, scale=1):
    x, y = style.centre(*place)
    return [((x + right) * scale, (y + down) * scale) for right, down in style.corners]


def _washed(style, terrains, washes, noise):
    """Each hex's colour, painted small and warped, so that the regions' edges don't give the grid away."""
    scale = 24 / style.hex_size
    width, height = size = tuple(round(side * scale) for side in style.size)
    flat = Image.new("RGB", size, PAPER)
    for place, terrain in terrains.items():
        ImageDraw.Draw(flat).polygon(_outline(style, place, scale), washes[terrain])
    ys, xs = (
        (at + _clouds(noise, size, 13) * 2.6).round().clip(0, side - 1).astype(int)
        for at, side in zip(np.indices((height, width)), (height, width), strict=True)
    )
    light = _clouds(noise, size, 30) * 4 + _clouds(noise, size, 5) * 2.5
    warped = (np.asarray(flat)[ys, xs] + light[..., None]).clip(0, 255).astype(np.uint8)
    return Image.fromarray(warped).filter(ImageFilter.GaussianBlur(1.1)).resize(style.size, Image.Resampling.BILINEAR)


def _draw_marks(image, style, terrains, washes, random):
    marks = []
    for place, terrain in terrains.items():
        x, y = style.centre(*place)
        for _ in range(MARKS_IN_A_HEX[terrain]):
            angle, reach = random.uniform(0, math.tau), math.sqrt(random.random()) * style.hex_size * 0.5
            marks.append((y + reach * math.sin(angle), x + reach * math.cos(angle), terrain, random.randrange(3)))
    stamps = {
        (terrain, variant): _stamp(terrain, wash, round(style.hex_size * (0.5 + 0.09 * variant)))
        for (terrain, wash), variant in product(washes.items(), range(3))
    }
    for y, x, terrain, variant in sorted(marks):
        stamp = stamps[terrain, variant]
        image.paste(stamp, (round(x - stamp.width / 2), round(y - stamp.height / 2)), stamp)


def _stamp(terrain, wash, side):
    """A tree, peak, hill, tuft or wave."""
    stamp = Image.new("RGBA", (120, 120))
    pen = ImageDraw.Draw(stamp)
    pale, shade, dark = (tuple(min(255, round(part * by)) for part in wash) for by in (1.12, 0.8, 0.55))
    match terrain:
        case Terrain.FOREST:
            pen.line((60, 70, 60, 86), INK, 4)
            pen.ellipse((42, 38, 78, 76), shade, dark, 3)
            pen.ellipse((49, 44, 64, 58), wash)
        case Terrain.MOUNTAINS:
            pen.polygon((10, 96, 58, 16, 110, 96), pale)
            pen.polygon((58, 16, 110, 96, 70, 96, 56, 60), shade)
            pen.polygon((58, 16, 44, 40, 55, 35, 62, 44, 72, 38), (246, 244, 238))
            pen.line((10, 96, 58, 16, 110, 96), dark, 3, "curve")
        case Terrain.HILLS:
            pen.chord((22, 42, 98, 114), 195, 345, pale)
            pen.arc((22, 42, 98, 114), 195, 345, dark, 3)
        case Terrain.SWAMP:
            pen.ellipse((34, 62, 86, 76), (104, 136, 138))
            for lean in (-11, 0, 11):
                pen.line((60 + lean / 2, 68, 60 + lean, 44 + abs(lean) / 2), dark, 3)
        case Terrain.WATER:
            for left in (36, 59):
                pen.arc((left, 46, left + 25, 64), 20, 160, pale, 4)
        case Terrain.PLAINS:
            for lean in (-8, 0, 8):
                pen.line((60 + lean / 2, 66, 60 + lean, 55), shade, 3)
    return stamp.resize((side, side), Image.Resampling.LANCZOS)


def _draw_lines(image, style, random):
    """Drawn at twice the size, for smooth edges."""
    if style.lines == "none":
        return
    *colour, opacity = LINES["ink" if style.lines == "squares" else style.lines]
    mask = Image.new("L", (image.width * 2, image.height * 2))
    pen = ImageDraw.Draw(mask)
    for start, end in _square_edges(style) if style.lines == "squares" else _hex_edges(style):
        for dash in _dashes(start, end, random) if style.lines == "broken" else [(start, end)]:
            pen.line([(x * 2 - 0.5, y * 2 - 0.5) for x, y in dash], opacity, round(style.line_width * 2))
    image.paste(tuple(colour), mask=mask.reduce(2))


def _hex_edges(style):
    edges = set()
    for place in product(range(style.rows), range(style.columns)):
        corners = [(round(x, 3), round(y, 3)) for x, y in _outline(style, place)]
        edges.update(tuple(sorted(edge)) for edge in pairwise([*corners, corners[0]]))
    return sorted(edges)


def _square_edges(style):
    width, height = style.size
    upright = [((x, 0), (x, height)) for x in np.arange(style.margins[0], width, style.hex_size)]
    return upright + [((0, y), (width, y)) for y in np.arange(style.margins[1], height, style.hex_size * style.squash)]


def _dashes(start, end, random):
    """About half of an edge, in pieces."""
    points = [(start[0] + (end[0] - start[0]) * n / 5, start[1] + (end[1] - start[1]) * n / 5) for n in range(6)]
    return [dash for dash in pairwise(points) if random.random() < 0.5]


def is_right(fit, style):
    """The tops are right, both steps are within 1%, and each corner hex is within a tenth of a hex of its place."""
    if fit.tops != style.tops or max(abs(fit.across / style.across - 1), abs(fit.down / style.down - 1)) > 0.01:
        return False
    for place in product((0, style.rows - 1), (0, style.columns - 1)):
        x, y = np.subtract(style.centre(*place), fit.origin) / (fit.across, fit.down)
        along, between = (x, y) if style.tops == "pointy" else (y, x)
        if math.hypot(math.remainder(along - round(between) / 2, 1), math.remainder(between, 1)) > 0.1:
            return False
    return True
