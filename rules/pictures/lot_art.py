"""One lot, or one structure across its lots. A lot is 100 units wide."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from rules.pictures.palette import CREAM, DARK_LEAF, INK, NIGHT, ROYAL, mixed
from rules.pictures.pen import Art, Pen, Sprite, between, rounded, sketch
from rules.pictures.structure_art import heap
from rules.pictures.text import Style, in_two_lines, legible, lettered, width_of

GRASS = "#c3d193"
_EDGE = 47.5


@dataclass(frozen=True, slots=True)
class Surface:
    """The ground under a plot, with its label in the legend."""

    label: str
    colour: str
    edge: str
    mark: Art | None = None  # in a corner, so that colour is never the only sign
    dashed: bool = False

    def __call__(self, pen: Pen) -> None:
        self.lay(pen, 8.5, 8.5, 0.5)
        if self.mark:
            self.mark(pen.at(0, 0, 0.65))

    def lay(self, pen: Pen, across: float, down: float, scale: float = 1) -> None:
        pen.shape(rounded(-across, -down, across, down, 5 * scale), self.colour, self.edge, 1.8 * scale)
        if self.dashed:
            corners = [(-across, -down), (across, -down), (across, down), (-across, down)]
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
                for gap in (0.2, 0.4, 0.6, 0.8):
                    path = [between(start, end, gap - 0.04), between(start, end, gap + 0.04)]
                    pen.line(path, self.colour, 3 * scale, round_ends=False)


def _home(pen: Pen) -> None:
    pen.fill("0,-9 10,0 7,0 7,8 2,8 2,2 -2,2 -2,8 -7,8 -7,0 -10,0", ROYAL)


def _plus(pen: Pen) -> None:
    pen.lines("-7,0 7,0|0,-7 0,7", DARK_LEAF, 3.2)


def _crack(pen: Pen) -> None:
    pen.line("2,-9 -3,-2 3,1 -2,9", NIGHT, 2.6)


def _coin(pen: Pen) -> None:
    pen.disc(0, 0, 8, "#f2c230", "#7d6400", 2)


RESIDENTIAL = Surface("Residential", "#fbc98a", "#8a4a1c", _home)
BUILT = Surface("Structure", "#d3e0ec", "#44586f")
BROKEN = Surface("Not working", "#aaa5a0", "#3d3935", _crack, dashed=True)
OPEN = Surface("Open lot", CREAM, DARK_LEAF, _plus, dashed=True)
PAID = Surface("Paid for", "#fff3bf", "#7d6400", _coin, dashed=True)
CLOSED = Surface("Not open", GRASS, mixed(GRASS, DARK_LEAF, 0.2))
RUBBLE = Surface("Rubble", "#b9a78c", "#6b5a42")


@dataclass(frozen=True, slots=True)
class Plot:
    surface: Surface
    lots: str  # the label in its corner: `E1`, or `E1 E2`
    name: str = ""
    drawing: Art | None = None
    state: str = ""  # a warning over the name, such as "Damaged"
    across: int = 1
    down: int = 1

    def paint(self, canvas: Image.Image, x: float, y: float, lot: int) -> None:
        """Paints the plot centred on `x`, `y`. `lot` is a lot's width in pixels."""

        def put(sprite: Sprite, across: float, down: float) -> None:
            sprite.stamp(canvas, x + across * lot / 100, y + down * lot / 100)

        def size(units: float) -> int:
            return round(units * lot / 100)

        if not self.name:
            put(_plot_sprite(self.surface, 1, 1, None, lot), 0, 0)
            is_open = self.surface is OPEN
            style = Style(size(27), DARK_LEAF, "Bold") if is_open else Style(size(21), mixed(GRASS, INK, 0.55))
            put(lettered(self.lots, style), 0, 0)
            return
        put(_plot_sprite(self.surface, self.across, self.down, self.drawing, lot), 0, 0)
        right, bottom = 50 * self.across, 50 * self.down
        lots = lettered(self.lots, Style(size(14), self.surface.edge, "Bold"))
        put(lots, 6 - right - lots.left * 100 / lot, 12 - bottom)
        lines, style = _fitted(self.name, size(17 + 2 * self.across * self.down), size(2 * right - 9))
        leading = style.size * 90 / lot
        top_of_name = (29 if self.down == 1 else 56) - leading * (len(lines) - 1) / 2 - 2 * (len(lines) - 1)
        for index, line in enumerate(lines):
            put(lettered(line, style, size(2 * right - 8)), 0, top_of_name + index * leading)
        if self.state:
            put(lettered(self.state, Style(size(15), CREAM, "Bold", plate=NIGHT)), 0, top_of_name - 21)


def rubble(lot: str) -> Plot:
    return Plot(RUBBLE, lot, RUBBLE.label, heap)


@lru_cache(maxsize=128)
def _plot_sprite(surface: Surface, across: int, down: int, drawing: Art | None, lot: int) -> Sprite:
    def art(pen: Pen) -> None:
        right, bottom = 50 * across - 50 + _EDGE, 50 * down - 50 + _EDGE
        surface.lay(pen, right, bottom)
        if surface.mark:
            surface.mark(pen.at(right - 12, 12 - bottom, 0.85))
        if drawing:
            scale, base = {(1, 1): (2.3, 7), (2, 1): (3, 13), (1, 2): (3.6, 26)}.get((across, down), (5.6, 30))
            drawing(pen.at(0, base, scale))

    return sketch(art, lot / 100, 50 * across, 50 * down)


def _fitted(name: str, size: int, widest: int) -> tuple[list[str], Style]:
    """The name on one or two lines, shrunk a little if a long word needs it."""
    for smaller in range(size, size * 3 // 4 - 1, -1):
        style = Style(smaller, INK, "Bold")
        lines = in_two_lines(legible(name), style, widest)
        if all(width_of(line, style) <= widest for line in lines):
            break
    return lines, style
