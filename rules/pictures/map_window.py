"""Which hexes a map shows, and where each one falls in the picture."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.model.hex_grid import HexGrid

MAX_ROWS, MAX_COLUMNS = 30, 40
MOST_OF_A_PICTURE = 4800  # hexes, when the GM's picture is shown whole
# Even widths whose row spacing is nearly a whole number of pixels, so that tiles meet exactly.
_HEX_WIDTHS = (148, 120, 104, 90, 74, 60, 52, 44, 36)
MAX_WIDTH, _MAX_AREA = 1720, 1_050_000
_MARGIN = 14

Window = tuple[str, ...]  # in reading order


def overview(
    grid: HexGrid,
    known: Collection[str],
    focus: Collection[str] = (),
    anchor: str | None = None,
    *,
    whole_picture: bool = False,
) -> Window:
    """Every known hex, and a ring around `focus`. If that is too large, the part that fits around `anchor`."""
    if not known:
        return grid.hexes_in(range(3), range(5))
    places = [grid.position(hex_id) for hex_id in known]
    wanted = [grid.position(hex_id) for hex_id in focus] or places
    rows, columns = (
        _span([*axis, *_span(ringed, 1)], 0) for axis, ringed in zip(_axes(places), _axes(wanted), strict=True)
    )
    if len(rows) <= MAX_ROWS and len(columns) <= MAX_COLUMNS:
        return grid.hexes_in(rows, columns)
    if whole_picture and len(rows) * len(columns) <= MOST_OF_A_PICTURE:
        return grid.hexes_in(rows, columns)

    row, column = grid.position(anchor) if anchor else min(wanted)
    rows = _slid(MAX_ROWS, row, _span(_axes(wanted)[0], 1))
    columns = _slid(MAX_COLUMNS, column, _span(_axes(wanted)[1], 1))
    near = [place for place in wanted if place[0] in rows and place[1] in columns] or [(row, column)]
    near_rows, near_columns = (_span(axis, 3) for axis in _axes(near))
    return grid.hexes_in(_overlap(rows, near_rows), _overlap(columns, near_columns))


@dataclass(frozen=True)
class MapLayout:
    hex_width: int
    size: tuple[int, int]
    centres: dict[str, tuple[int, int]]


def lay_out(grid: HexGrid, window: Window, widest: int = MAX_WIDTH) -> MapLayout:
    """Uses the largest hexes that keep the picture narrow enough and quick to draw."""
    across, down = grid.extent(window)
    fitting = (w for w in _HEX_WIDTHS if across * w <= widest and across * down * w * w <= _MAX_AREA)
    width = next(fitting, _HEX_WIDTHS[-1])
    centres = {hex_id: (x + _MARGIN, y + _MARGIN) for hex_id, (x, y) in grid.centres(window, width).items()}
    xs, ys = zip(*centres.values(), strict=True)
    return MapLayout(width, (min(xs) + max(xs), min(ys) + max(ys)), centres)


def _axes(places: list[tuple[int, int]]) -> tuple[list[int], list[int]]:
    return [row for row, _ in places], [column for _, column in places]


def _span(values: Collection[int], margin: int) -> range:
    return range(max(0, min(values) - margin), max(values) + margin + 1)


def _slid(length: int, middle: int, wanted: range) -> range:
    """A range of that length around `middle`, shifted to cover as much of `wanted` as it can."""
    earliest, latest = sorted((wanted.start, wanted.stop - length))
    start = max(0, min(max(middle - length // 2, earliest), latest))
    return range(start, start + length)


def _overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
