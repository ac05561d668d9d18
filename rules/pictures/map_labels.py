"""Paints hex ids and names."""

import math
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from statistics import fmean

from rules.model.hexes import Hex
from rules.model.settlements import Settlement
from rules.pictures.frame import icon, pixels_per_point
from rules.pictures.hexagon import RADIUS, SMALL
from rules.pictures.influence_areas import Area
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.neighbours_art import Domain
from rules.pictures.palette import CREAM, FADED_INK, GOLD, INK, NIGHT, ROYAL
from rules.pictures.pen import Box, Sprite, overlap
from rules.pictures.settlement_art import crown
from rules.pictures.text import Style, in_two_lines, legible, lettered, lettered_uncached

_ID_RISE = 37  # how far above its hex's centre an id is drawn
_ROW, _ROW_WHEN_FLAT = 1.5 * RADIUS, 100  # from one row of hexes to the next
_MOST_HEX_NAMES = 120  # more would bury the map, and push each other out of the cache


def paint_ids(canvas: MapCanvas, hexes: Mapping[str, Hex]) -> None:
    size = _id_size(canvas)
    for hex_id in canvas.centres:
        canvas.stamp(_id(hex_id, size, hex_id in hexes or hex_id in canvas.on_art), hex_id, 0, -_ID_RISE)


class NameLabels:
    """Places each name between two rows of ids, where it covers no earlier name. It counts those with no room."""

    def __init__(self, canvas: MapCanvas) -> None:
        self.left_out = 0
        self._canvas = canvas
        self._taken: list[Box] = []
        half_id = round(_id_size(canvas) * 0.45)  # the digits and their halo
        # The strip that is free of ids, in pixels below a hex's centre.
        self._row = _ROW_WHEN_FLAT if canvas.flat else _ROW
        self._top, self._bottom = half_id - canvas.pixels(_ID_RISE), canvas.pixels(self._row - _ID_RISE) - half_id

    def of_settlements(self, settlements: Mapping[str, Settlement], capital: str | None, areas: Sequence[Area]) -> None:
        canvas = self._canvas
        size = self._plate_size()
        seated = {area.seat: area for area in areas}
        for hex_id in sorted(canvas.shown(settlements), key=lambda h: (h != capital, settlements[h].freehold)):
            name, style = legible(settlements[hex_id].name) or hex_id, Style(size, CREAM, "Bold", plate=ROYAL)
            if area := seated.get(hex_id):
                name = f"{area.tag} · {name}" if canvas.hex_width > SMALL else area.tag
                style = Style(size, CREAM, "Bold", plate=area.colour)
            elif hex_id == capital:
                style = Style(size, INK, "Bold", plate=GOLD)
            elif settlements[hex_id].freehold:
                style = Style(size, NIGHT, "BoldIt", plate="#ffffff")
            plate = lettered(name, style, 9 * size)
            crowned = size if hex_id == capital else 0
            spot = self._place([plate], hex_id, (0, -canvas.pixels(self._row)), crowned)
            if not spot:
                self.left_out += 1
            elif crowned:
                canvas.put(icon(crown, round(size * 1.15)), spot[0] + plate.left - size * 0.4, spot[1])

    def of_domains(self, domains: Sequence[Domain], hexes: Mapping[str, Hex]) -> None:
        """Each name goes in the middle of what is shown of its land: if it can, clear of borders and hexes' names."""
        canvas = self._canvas
        size = self._plate_size()
        for domain in domains:
            shown, name = canvas.shown(domain.hexes), legible(domain.name).upper()
            if not (shown and name):
                continue
            middle = [fmean(axis) for axis in zip(*(canvas.centres[hex_id] for hex_id in shown), strict=True)]
            shown.sort(key=lambda at: math.dist(canvas.centres[at], middle))
            shown.sort(key=lambda at: not domain.hexes >= set(canvas.grid.neighbours(at)))
            shown.sort(key=lambda at: at in hexes and bool(hexes[at].name))
            plate = lettered(name, Style(size, CREAM, "Bold", plate=domain.pattern.colour), 11 * size)
            if not any(self._place([plate], hex_id, (0,)) for hex_id in shown):
                self.left_out += 1

    def of_hexes(self, names: Mapping[str, str], claimed: Container[str], bare: Container[str]) -> None:
        """Names on claimed hexes are placed first. Two lines would hide badges, so only a `bare` hex prefers two."""
        canvas = self._canvas
        style = Style(round(7.5 + canvas.hex_width * 0.11), INK, "BoldIt", halo=CREAM)
        widest = max(canvas.pixels(104), 6 * style.size)
        named = [hex_id for hex_id in canvas.shown(names) if legible(names[hex_id])]
        named.sort(key=lambda hex_id: hex_id not in claimed)
        self.left_out += len(named[_MOST_HEX_NAMES:])
        for hex_id in named[:_MOST_HEX_NAMES]:
            name = legible(names[hex_id])
            lines = [lettered(line, style, widest) for line in in_two_lines(name, style, widest)]
            layouts = [lines]
            if len(lines) > 1:
                one_line = [lettered(name, style, round(1.6 * widest))]
                layouts = [lines, one_line] if hex_id in bare else [one_line, lines]
            if not any(self._place(layout, hex_id, (0,)) for layout in layouts):
                self.left_out += 1

    def _plate_size(self) -> int:
        size = max(round(7.5 * pixels_per_point(self._canvas.image.width)), self._canvas.pixels(17))
        return min(size, round((self._bottom - self._top) * 0.58))

    def _place(self, lines: list[Sprite], hex_id: str, shifts: Sequence[int], lead: int = 0) -> tuple[int, int] | None:
        """Stamps the lines at the foot of the hex's strip, moved by the first free shift. `lead` is room at left."""
        image, (x, centre) = self._canvas.image, self._canvas.centres[hex_id]
        half, rise = max(-line.left for line in lines), -lines[0].top
        leading = round(rise * 1.25)
        below = rise + leading * (len(lines) - 1)
        x = max(half + lead + 4, min(x + lead // 2, image.width - half - 4))
        for shift in shifts if rise + below <= self._bottom - self._top else ():
            y = centre + shift + self._bottom - below
            box = (x - half - lead + 2, y - rise + 2, x + half - 2, y + below - 2)
            if y >= rise and not any(overlap(box, taken) for taken in self._taken):
                self._taken.append(box)
                for index, line in enumerate(lines):
                    self._canvas.put(line, x, y + index * leading)
                return x, y
        return None


def _id_size(canvas: MapCanvas) -> int:
    return round(6 + canvas.hex_width * 0.125)


@lru_cache(maxsize=4096)
def _id(hex_id: str, size: int, known: bool) -> Sprite:
    return lettered_uncached(hex_id, Style(size, INK, halo=CREAM) if known else Style(size, FADED_INK))
