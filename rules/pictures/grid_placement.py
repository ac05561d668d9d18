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
from rules.pictures.map_art import MapArt
from rules.pictures.picture_file import OpenedPicture
from rules.pictures.same_land import Fitted, same_hex

Nudge = Literal["left", "up", "down", "right", "wider", "narrower", "taller", "shorter"]
_SMALL_STEP, _LARGE_STEP = 1 / 50, 1 / 8  # of a hex
_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STRETCHES = {"narrower": (-1, 0), "wider": (1, 0), "shorter": (0, -1), "taller": (0, 1)}
_SAME_PLACE = 1 / 10  # of a hex


def first_placement(realm: Realm, digest: str, opened: OpenedPicture, old: MapArt | None) -> ImportPicture | None:
    """None if no grid is found. Hexes stay on their land if this is the `old` picture resaved, scaled or cropped."""
    saved = realm.campaign.picture
    scaled = saved and _scaled_to(saved, opened.size)
    kept = ImportPicture(replace(scaled, digest=digest, drawn_on=True), realm.grid, "saved") if scaled else None
    if saved and saved.digest == digest:
        return kept
    if fit := find_grid(opened):
        placed = placement(realm, digest, opened.size, fit, "found")
    elif kept:
        placed = replace(kept, fit="by hand")
    else:
        return None
    matched = old and _matched(realm, old, placed, opened)
    if kept and (not fit or _lies_on(kept, fit)) and (not matched or _is_in_place(matched.picture, kept.picture)):
        # Both pictures have one shape and grid, so a picture that doesn't match is the same land painted anew.
        return replace(kept, same_land=kept.picture) if fit or matched else placed
    return matched or placed


def _matched(realm: Realm, old: MapArt, placed: ImportPicture, opened: OpenedPicture) -> ImportPicture | None:
    """The placement, renumbered so that the table's hexes show the land that they did."""
    saved, grid = realm.campaign.picture, realm.grid
    if not saved or grid.tops != placed.grid.tops:
        return None
    known = [hex_id for hex_id in grid.in_reading_order(realm.hexes) if saved.covers(grid, hex_id)]
    known = [hex_id for hex_id in known if realm.hexes[hex_id].explored] or known
    if not known:
        return None
    middle = known[len(known) // 2]
    found = same_hex(Fitted(old.image, saved, grid), Fitted(opened.image, placed.picture, placed.grid), middle)
    if not found:
        return None
    moved = _anchored(placed, found, grid, middle)
    return replace(moved, fit="matched", same_land=moved.picture)


def _is_in_place(one: MapPicture, other: MapPicture) -> bool:
    """For two fits whose lines agree: whether their numbers do too."""
    return math.dist(one.origin, other.origin) < one.across / 2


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
    return _anchored(_by_the_gm(placed), hex_id, grid, new_id)


def _by_the_gm(placed: ImportPicture) -> ImportPicture:
    """Once it is renumbered, a fit is no longer the one that was saved or matched."""
    return replace(placed, fit="nudged") if placed.fit in ("saved", "matched") else placed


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
