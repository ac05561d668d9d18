"""Lays a numbered grid on an uploaded picture, and moves or renumbers it as the GM asks."""

import math
from typing import Literal

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.files.picture_import import Fit, ImportPicture, has_fixed_layout
from rules.model.hex_grid import HexGrid
from rules.model.hex_numbering import NOTATIONS, Numbering
from rules.model.map_picture import MapPicture
from rules.pictures.grid_fit import GridFit, find_grid
from rules.pictures.picture_file import OpenedPicture

Nudge = Literal["left", "up", "down", "right", "wider", "narrower", "taller", "shorter"]
_SMALL_STEP, _LARGE_STEP = 1 / 50, 1 / 8  # of a hex
_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STRETCHES = {"narrower": (-1, 0), "wider": (1, 0), "shorter": (0, -1), "taller": (0, 1)}
_SAME_PLACE = 1 / 10  # of a hex


def first_placement(realm: Realm, digest: str, opened: OpenedPicture) -> ImportPicture | None:
    """None if no grid is found. The campaign's own picture keeps its fit, even if it was since saved anew or scaled."""
    saved = realm.campaign.picture
    if saved and (scaled := _scaled_to(saved, opened.size)):
        kept = ImportPicture(replace(scaled, digest=digest, drawn_on=True), realm.grid, "saved")
        if saved.digest == digest:
            return kept
        if not (fit := find_grid(opened)):
            return replace(kept, fit="by hand")
        return kept if _lies_on(kept, fit) else placement(realm, digest, opened.size, fit, "found")
    fit = find_grid(opened)
    return placement(realm, digest, opened.size, fit, "found") if fit else None


def placement(realm: Realm, digest: str, size: tuple[int, int], fit: GridFit, how: Fit) -> ImportPicture:
    """The top left hex is row 0, column 0, unless the campaign's own offset needs its line to be an odd one."""
    grid = HexGrid(fit.tops, fit.shifted, realm.grid.numbering)
    placed = ImportPicture(MapPicture(digest, size, fit.origin, fit.across, fit.down), grid, how)
    if has_fixed_layout(realm) and grid.tops == realm.grid.tops and grid != realm.grid:
        row, column = (0, 1) if grid.is_flat else (1, 0)
        return _anchored(placed, grid.name(0, 0), realm.grid, realm.grid.name(row, column))
    return placed


def _scaled_to(picture: MapPicture, size: tuple[int, int]) -> MapPicture | None:
    """The same fit on a copy of another size, or None if that has another shape."""
    wider, taller = size[0] / picture.size[0], size[1] / picture.size[1]
    if not math.isclose(wider, taller, rel_tol=0.01):
        return None
    origin = picture.origin[0] * wider, picture.origin[1] * taller
    return replace(picture, size=size, origin=origin, across=picture.across * wider, down=picture.down * taller)


def _lies_on(placed: ImportPicture, fit: GridFit) -> bool:
    """Whether the two grids agree to within a tenth of a hex, all over the picture."""
    picture, grid = placed.picture, placed.grid
    nearest = picture.centre(grid, picture.nearest(grid, fit.origin))
    drift = max(
        abs(fit.across / picture.across - 1) * picture.size[0], abs(fit.down / picture.down - 1) * picture.size[1]
    )
    return fit.tops == grid.tops and max(math.dist(nearest, fit.origin), drift) < _SAME_PLACE * picture.across


def nudged(placed: ImportPicture, nudge: Nudge, *, far: bool) -> ImportPicture:
    """A stretch leaves the top left hex where it is, and moves the picture's far edge by one step."""
    picture, grid = placed.picture, placed.grid
    step = picture.hex_width(grid) * (_LARGE_STEP if far else _SMALL_STEP)
    if nudge in _MOVES:
        right, down = _MOVES[nudge]
        moved = replace(picture, origin=(picture.origin[0] + right * step, picture.origin[1] + down * step))
    else:
        wider, taller = _STRETCHES[nudge]
        moved = replace(
            picture,
            across=picture.across * (1 + wider * step / picture.size[0]),
            down=picture.down * (1 + taller * step / picture.size[1]),
        )
        corner = picture.nearest(grid, (picture.across / 2, picture.down / 2))
        moved = _with_centre(moved, grid, corner, picture.centre(grid, corner))
    return replace(placed, picture=moved, fit="by hand" if placed.fit == "by hand" else "nudged")


def renumbered(realm: Realm, placed: ImportPicture, now: str, wanted: str, *, lettered_rows: bool) -> ImportPicture:
    """The hex that the preview numbers `now` becomes `wanted`, whose form chooses the numbering.

    The lines that are shifted on the picture stay so, which decides between odd and even. A campaign that has hexes
    keeps its own offset instead, since that says which of them touch.
    """
    old = placed.grid
    hex_id = old.read(now)
    if not (hex_id and placed.picture.covers(old, hex_id)):
        raise Refusal(f"No hex in the preview is numbered {quoted(now)}. Give one that it shows.")
    numbering, new_id = _read_any(wanted, lettered_rows)
    grid, line = replace(old, numbering=numbering), 1 if old.is_flat else 0
    if (grid.position(new_id)[line] - old.position(hex_id)[line]) % 2 and not has_fixed_layout(realm):
        grid = replace(grid, shifted="even" if old.shifted == "odd" else "odd")
    return _anchored(placed, hex_id, grid, new_id)


def _read_any(typed: str, lettered_rows: bool) -> tuple[Numbering, str]:
    unwanted = "A19" if lettered_rows else "A19-row"
    for numbering in NOTATIONS:
        if numbering != unwanted and (hex_id := HexGrid(numbering=numbering).read(typed)):
            return numbering, hex_id
    raise Refusal(f"{quoted(typed)} isn't a hex's number. Write it as your map does: `4.20`, `0101` or `A19`.")


def _anchored(placed: ImportPicture, hex_id: str, grid: HexGrid, new_id: str) -> ImportPicture:
    centre = placed.picture.centre(placed.grid, hex_id)
    return replace(placed, picture=_with_centre(placed.picture, grid, new_id, centre), grid=grid)


def _with_centre(picture: MapPicture, grid: HexGrid, hex_id: str, centre: tuple[float, float]) -> MapPicture:
    columns, rows = grid.offset(hex_id)
    return replace(picture, origin=(centre[0] - columns * picture.across, centre[1] - rows * picture.down))
