"""Paints whole regions: the kingdom, its secondary territory, a layer's areas and highlighted hexes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from functools import lru_cache, partial

from rules.pictures.frame import icon
from rules.pictures.hexagon import ALL_SIDES, Band, half_size, hatching, hexagon, rim, wash
from rules.pictures.influence_areas import Area
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.palette import CREAM, GOLD, INK, NIGHT, PAPER, ROYAL, translucent
from rules.pictures.pen import Box, Pen, Sprite, sketch
from rules.pictures.text import Style, legible, lettered_uncached

_HIGHLIGHT = ((0, 9, INK), (1, 7.8, GOLD), (4.4, 5.8, CREAM))
_VEIL, _VEIL_ON_ART = translucent(NIGHT, 0.42), translucent(NIGHT, 0.24)
_MOST_AREAS_LISTED = 20


def fade_outside(canvas: MapCanvas, region: Set[str], hexes: Collection[str], strength: float) -> None:
    faded = wash(translucent(PAPER, strength), canvas.hex_width, canvas.flat)
    for hex_id in canvas.centres:
        if hex_id in hexes and hex_id not in region:
            canvas.stamp(faded, hex_id)


def veil(canvas: MapCanvas, unexplored: Collection[str]) -> None:
    for hex_id in canvas.shown(unexplored):
        colour = _VEIL_ON_ART if hex_id in canvas.on_art else _VEIL
        canvas.stamp(wash(colour, canvas.hex_width, canvas.flat), hex_id)
        canvas.legend["Unexplored"] = partial(icon, _veil_swatch)


def hatch(canvas: MapCanvas, secondary: Set[str]) -> None:
    for hex_id in canvas.shown(secondary):
        canvas.stamp(hatching(canvas.hex_width, canvas.flat, hex_id in canvas.on_art), hex_id)
        canvas.legend["Secondary"] = partial(icon, _secondary_swatch)


def paint_border(canvas: MapCanvas, claimed: Set[str]) -> None:
    canvas.outline(claimed, _border(canvas.hex_width))
    if canvas.shown(claimed):
        canvas.legend["Kingdom"] = partial(icon, _border_swatch)


def border_box(canvas: MapCanvas, hex_id: str) -> Box:
    """The pixels that can change when the hex is claimed or lost. The border's glow reaches into its neighbours."""
    depth = max(inner for _, inner, _ in _border(canvas.hex_width))
    x, y = canvas.centres[hex_id]
    across, down = (canvas.pixels(radius * (1 + depth / 50)) + 2 for radius in half_size(canvas.flat))
    return x - across, y - down, x + across, y + down


def highlight(canvas: MapCanvas, marked: Collection[str]) -> None:
    for hex_id in canvas.shown(marked):
        canvas.stamp(rim(ALL_SIDES, _HIGHLIGHT, canvas.hex_width, canvas.flat), hex_id)


def paint_areas(canvas: MapCanvas, areas: Sequence[Area]) -> None:
    """Each outline has a different inset, so that two areas with a shared edge both show."""
    for hex_id, within in _areas_by_hex(canvas, areas).items():
        canvas.stamp(wash(translucent(within[0].colour, 0.25), canvas.hex_width, canvas.flat), hex_id)
    for index, area in enumerate(areas):
        inset = 4 + 3.5 * (index % 3)
        canvas.stripe(area.hexes, inset, inset + 3.5, area.colour)


def tag_areas(canvas: MapCanvas, areas: Sequence[Area], towns: Set[str]) -> None:
    """Each hex gets the number of every area that it is in. A settlement's own number goes on its name instead."""
    for hex_id, within in _areas_by_hex(canvas, areas).items():
        if tags := [(area.tag, area.colour) for area in within if area.seat != hex_id]:
            for (tag, colour), size, spot in canvas.arranged(tags, ("+", INK), hex_id in towns):
                canvas.stamp(_tag(tag, colour, max(12, round(size * 0.9))), hex_id, *spot)
    shown = [area for area in areas if canvas.shown(area.hexes)]
    for area in shown[:_MOST_AREAS_LISTED]:
        canvas.legend[f"{legible(area.label)} {area.seat}".lstrip()] = partial(_tag, area.tag, area.colour)
    if len(shown) > _MOST_AREAS_LISTED:
        canvas.legend[f"{len(shown) - _MOST_AREAS_LISTED} more"] = partial(_tag, "+", INK)


def tag_risks(canvas: MapCanvas, risks: Mapping[str, int], towns: Set[str]) -> None:
    for hex_id in canvas.shown(risks):
        ((text, size, spot),) = canvas.arranged([str(risks[hex_id])], "", hex_id in towns)
        canvas.stamp(_tag(text, INK, max(12, size)), hex_id, *spot)
        canvas.legend["Its loss cuts off n hexes"] = partial(_tag, "n", INK)


def _border(hex_width: int) -> tuple[Band, ...]:
    half = max(2.6, 240 / hex_width)
    return (0, 3.2 * half, translucent(ROYAL, 0.22)), (-1.6 * half, 0, CREAM), (-half, half, ROYAL)


def _areas_by_hex(canvas: MapCanvas, areas: Sequence[Area]) -> dict[str, list[Area]]:
    """The areas that cover each hex, the nearest settlement's first."""
    found = defaultdict(list)
    for area in areas:
        for hex_id in canvas.shown(area.hexes):
            found[hex_id].append(area)
    return {h: sorted(within, key=lambda area: canvas.grid.distance(h, area.seat)) for h, within in found.items()}


@lru_cache(maxsize=512)
def _tag(text: str, colour: str, size: int) -> Sprite:
    disc = sketch(lambda pen: pen.disc(0, 0, 9.4, colour, CREAM, 1.2), size / 20, 11)
    figure = lettered_uncached(text, Style(round(size * (0.8 if len(text) < 2 else 0.62)), "#ffffff", "Bold"))
    disc.image.alpha_composite(figure.image, (figure.left - disc.left, figure.top - disc.top))
    return disc


def _border_swatch(pen: Pen) -> None:
    pen.at(0, 0, 0.17).shape(hexagon(), CREAM, ROYAL, 13)


def _secondary_swatch(pen: Pen) -> None:
    _border_swatch(pen)
    pen.lines("-8,3 -1,-9|-4,7 4,-7|1,9 8,-3", ROYAL, 1.3)


def _veil_swatch(pen: Pen) -> None:
    pen.at(0, 0, 0.18).shape(hexagon(), "#7c7d6c", NIGHT, 4)
