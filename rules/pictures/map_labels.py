"""Paints hex ids and names."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache

from rules.model.hexes import Hex
from rules.model.settlements import Settlement
from rules.pictures.frame import icon, pixels_per_point
from rules.pictures.hexagon import SMALL
from rules.pictures.influence_areas import Area
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.palette import CREAM, FADED_INK, GOLD, INK, NIGHT, ROYAL
from rules.pictures.pen import Box, Sprite, overlap
from rules.pictures.settlement_art import crown
from rules.pictures.text import Style, in_two_lines, legible, lettered, lettered_uncached

_MOST_HEX_NAMES = 120  # more would bury the map, and push each other out of the cache


def paint_ids(canvas: MapCanvas, hexes: Mapping[str, Hex]) -> None:
    size = round(6 + canvas.hex_width * 0.125)
    for hex_id in canvas.centres:
        canvas.stamp(_id(hex_id, size, hex_id in hexes), hex_id, 0, -37)


class NameLabels:
    """Places each name where it covers no earlier one, and counts those that find no room."""

    def __init__(self, canvas: MapCanvas) -> None:
        self.left_out = 0
        self._canvas = canvas
        self._taken: list[Box] = []

    def of_settlements(self, settlements: Mapping[str, Settlement], capital: str | None, areas: Sequence[Area]) -> None:
        canvas = self._canvas
        size = max(round(7.5 * pixels_per_point(canvas.image.width)), canvas.pixels(17))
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
            offset = canvas.pixels(26) + size // 2
            crowned = size if hex_id == capital else 0
            spot = self._place([plate], hex_id, (offset, -offset - canvas.pixels(22)), crowned)
            if spot and crowned:
                canvas.put(icon(crown, round(size * 1.15)), spot[0] + plate.left - size * 0.4, spot[1])

    def of_hexes(self, names: Mapping[str, str], claimed: Container[str]) -> None:
        """Names on claimed hexes are placed first."""
        canvas = self._canvas
        style = Style(round(7.5 + canvas.hex_width * 0.11), INK, "BoldIt", halo=CREAM)
        widest = max(canvas.pixels(104), 6 * style.size)
        named = [hex_id for hex_id in canvas.shown(names) if legible(names[hex_id])]
        named.sort(key=lambda hex_id: hex_id not in claimed)
        self.left_out += len(named[_MOST_HEX_NAMES:])
        for hex_id in named[:_MOST_HEX_NAMES]:
            lines = [lettered(line, style, widest) for line in in_two_lines(legible(names[hex_id]), style, widest)]
            self._place(lines, hex_id, (canvas.pixels(23) + style.size // 2,))

    def _place(self, lines: list[Sprite], hex_id: str, offsets: Sequence[int], lead: int = 0) -> tuple[int, int] | None:
        """Stamps the lines at the first free offset below the hex's centre. `lead` reserves pixels on their left."""
        image, (x, centre) = self._canvas.image, self._canvas.centres[hex_id]
        half, rise = max(-line.left for line in lines), -lines[0].top
        leading = round(rise * 1.25)
        below = rise + leading * (len(lines) - 1)
        x = max(half + lead + 4, min(x + lead // 2, image.width - half - 4))
        for offset in offsets:
            y = max(rise, min(centre + offset, image.height - below))
            box = (x - half - lead + 2, y - rise + 2, x + half - 2, y + below - 2)
            if not any(overlap(box, taken) for taken in self._taken):
                self._taken.append(box)
                for index, line in enumerate(lines):
                    self._canvas.put(line, x, y + index * leading)
                return x, y
        self.left_out += 1
        return None


@lru_cache(maxsize=4096)
def _id(hex_id: str, size: int, known: bool) -> Sprite:
    return lettered_uncached(hex_id, Style(size, INK, halo=CREAM) if known else Style(size, FADED_INK))
