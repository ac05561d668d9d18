"""The picture of a settlement's urban grid."""

import dataclasses
import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PIL import Image, ImageDraw

from rules.base.terms import Side
from rules.base.wording import listed
from rules.book.structures import Trait
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import all_lots, borders, filled_lots, grid_beside, grid_of, place_in_grid
from rules.derived.settlement_figures import is_capital, structure_of
from rules.model.settlements import Building, Condition, Grid, Settlement
from rules.pictures import grid_border_art, lot_art
from rules.pictures.frame import Heading, Swatch, as_png, framed, icon
from rules.pictures.grid_border_art import BLOCK_PITCH, PAVING, REACH, STREET, TOWN
from rules.pictures.lot_art import GRASS, Plot
from rules.pictures.palette import CREAM, INK, mixed
from rules.pictures.pen import Art, Point
from rules.pictures.structure_art import drawing_of, ruin
from rules.pictures.text import Style, legible, lettered
from rules.settlements.paid_retries import paid_sites
from rules.settlements.site_rules import SiteChecker

_LOT = 106  # a lot's width in pixels, at which one grid fills the frame
_MAX_AREA = 2_000_000
_MOST_STACKED = 3
_SHORT_LABELS = {Condition.HALF_DEMOLISHED: "Half razed"}


def draw_grid(realm: Realm, settlement: Settlement, open_lots: Collection[str]) -> bytes:
    """A PNG of every grid of the settlement."""
    cells = _arranged(settlement.grids)
    rows, columns = (max(axis) + 1 for axis in zip(*cells, strict=True))
    lot = min(_LOT, int(100 * math.sqrt(_MAX_AREA / (rows * columns)) / (2 * REACH)))
    side = round(2 * REACH * lot / 100)
    body = Image.new("RGB", (columns * side, rows * side), GRASS)
    legend: dict[str, Swatch] = {}
    all_plots = list(_plots(realm, settlement, open_lots))
    for index, (row, column) in enumerate(cells):
        panel = _Panel(side, lot, legend)
        panel.paint_streets(settlement.grids[index])
        for lots, plot in all_plots:
            if grid_of(lots[0]) == index:
                panel.paint_plot(lots, plot)
        panel.paint_sides(realm, settlement, index)
        body.paste(panel.image, (column * side, row * side))

    standing = ["Freehold"] if settlement.freehold else ["Capital"] if is_capital(realm, settlement) else []
    subtitle = " · ".join([*standing, settlement.type.label, settlement.hex])
    heading = Heading(legible(settlement.name) or settlement.hex, subtitle)
    return as_png(framed(body, heading, legend, _infrastructure(realm, settlement)))


class _Panel:
    """One grid, drawn in units from its centre."""

    def __init__(self, side: int, lot: int, legend: dict[str, Swatch]) -> None:
        self.image = Image.new("RGB", (side, side), GRASS)
        self._lot = lot
        self._legend = legend

    def paint_streets(self, grid: Grid) -> None:
        colour = PAVING if "paved-streets" in grid.infrastructure else STREET
        corners = (self._pixel((-TOWN, -TOWN)), self._pixel((TOWN, TOWN)))
        ImageDraw.Draw(self.image).rectangle(corners, colour, mixed(colour, INK, 0.25), 2)

    def paint_plot(self, lots: Sequence[str], plot: Plot) -> None:
        xs, ys = zip(*map(_centre, lots), strict=True)
        plot.paint(self.image, *self._pixel(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)), self._lot)
        if plot.surface is not lot_art.RUBBLE:
            self._legend[plot.surface.label] = partial(icon, plot.surface)

    def paint_sides(self, realm: Realm, settlement: Settlement, index: int) -> None:
        outer = [border for border in borders(settlement) if border.grid == index]
        joined = {side: other for side in Side if (other := grid_beside(settlement, index, side)) is not None}
        water = [border.side for border in outer if border.water]
        self._along(list(joined), grid_border_art.avenue)
        self._along(water, grid_border_art.bank)
        self._along(water, grid_border_art.water, "Water")
        for border in outer:
            if border.wall:
                cost = structure_of(realm, border.wall).cost
                is_wooden = cost.get("lumber", 0) > cost.get("stone", 0)
                art = grid_border_art.palisade if is_wooden else grid_border_art.stone_wall
                self._along([border.side], art, _name_of(realm, border.wall))
        self._along([border.side for border in outer if border.bridge], grid_border_art.bridge, "Bridge")
        for side, other in joined.items():
            text = f"To grid {other + 1}" if side in (Side.NORTH, Side.SOUTH) else f"To {other + 1}"
            sign = lettered(text, Style(round(self._lot * 0.18), INK, "Bold", plate=CREAM))
            sign.stamp(self.image, *self._pixel(grid_border_art.middle_of(side)))

    def _along(self, sides: Sequence[Side], art: Art, label: str = "") -> None:
        for side in sides:
            grid_border_art.along(art, side, self._lot).stamp(self.image, *self._pixel((0, 0)))
            if label:
                self._legend[label] = partial(grid_border_art.sample, art)

    def _pixel(self, point: Point) -> Point:
        middle = self.image.width / 2
        return middle + point[0] * self._lot / 100, middle + point[1] * self._lot / 100


def _arranged(grids: Sequence[Grid]) -> list[tuple[int, int]]:
    """Each grid's row and column in the picture. Up to three are stacked in one column, which a phone shows larger."""
    places = [(grid.row, grid.column) for grid in grids]
    if len(places) <= _MOST_STACKED:
        return [(sorted(places).index(place), 0) for place in places]
    top, left = (min(axis) for axis in zip(*places, strict=True))
    return [(row - top, column - left) for row, column in places]


def _plots(realm: Realm, settlement: Settlement, open_lots: Collection[str]) -> Iterator[tuple[Sequence[str], Plot]]:
    filled, paid = filled_lots(settlement), _paid_lots(realm, settlement)
    for building in settlement.buildings:
        # A half-demolished building's lots may not form a rectangle, so each is drawn alone.
        broken_up = building.condition is Condition.HALF_DEMOLISHED
        for lots in [(lot,) for lot in building.lots] if broken_up else [building.lots]:
            plot = _plot_of(realm, replace(building, lots=lots))
            yield lots, dataclasses.replace(plot, state="Retry paid") if lots[0] in paid else plot
    for lot in all_lots(settlement):
        if lot in settlement.rubble:
            yield [lot], lot_art.rubble(lot)
        elif lot in paid and lot not in filled:
            yield [lot], Plot(lot_art.PAID, lot, paid[lot], state=lot_art.PAID.label)
        elif lot not in filled:
            yield [lot], Plot(lot_art.OPEN if lot in open_lots else lot_art.CLOSED, lot)


def _paid_lots(realm: Realm, settlement: Settlement) -> dict[str, str]:
    """Each lot that is kept for a failed build's retry, with that structure's name."""
    retries = paid_sites(SiteChecker(realm, settlement))
    return {lot: _name_of(realm, attempt.structure) for attempt in retries for lot in attempt.site.lots}


def _plot_of(realm: Realm, building: Building) -> Plot:
    residential = Trait.RESIDENTIAL in structure_of(realm, building.structure).traits
    surface = lot_art.RESIDENTIAL if residential else lot_art.BUILT
    drawing = drawing_of(building.structure, residential)
    state = ""
    if building.condition is not Condition.WORKING:
        surface, state = lot_art.BROKEN, _SHORT_LABELS.get(building.condition, building.condition.label)
        drawing = drawing if building.condition in (Condition.DAMAGED, Condition.UNFINISHED) else ruin
    across, down = (len(set(axis)) for axis in zip(*map(_centre, building.lots), strict=True))
    return Plot(
        surface, " ".join(sorted(building.lots)), _name_of(realm, building.structure), drawing, state, across, down
    )


def _name_of(realm: Realm, key: str) -> str:
    return legible(structure_of(realm, key).name) or key


def _infrastructure(realm: Realm, settlement: Settlement) -> str:
    keys = dict.fromkeys(key for grid in settlement.grids for key in grid.infrastructure)
    return f"Also: {listed((_name_of(realm, key) for key in keys), most=3)}." if keys else ""


def _centre(lot: str) -> Point:
    row, column = place_in_grid(lot)
    x, y = ((at // 2 - 1) * BLOCK_PITCH + at % 2 * 100 - 50 for at in (column, row))
    return x, y
