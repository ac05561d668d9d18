"""Lays pointy-top hexes of a given size on a picture's thin lines, and tests whether they are really drawn there."""

import math
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.model.hex_grid import Shifted

Plane = NDArray[np.floating[Any]]

# A hex's left, upper left and upper right sides, in steps from its centre. Its neighbours have the other three.
_CORNERS = np.array([(-0.5, 1 / 3), (-0.5, -1 / 3), (0, -2 / 3), (0.5, -1 / 3)])
_STRETCHES = 4  # of each side, tested apart, so that a line which only crosses the side doesn't pass for it
_CERTAIN = 3.5  # standard errors, by which every stretch of every side must stand out
_FEWEST_HEXES = 8
_PRIMES, _FEWEST_COLUMNS = (2, 3, 5, 7, 11, 13, 17, 19), 6  # fewer columns than that could all lie in a margin
_PARTS = 3  # each way, that the picture is cut into to see whether the grid drifts
_MOST_DRIFT = 0.07  # of a hex's width
_NEARLY_WHOLE = 0.3  # steps from the picture's edge to a hex's centre


@dataclass(frozen=True)
class Match:
    across: float
    down: float
    origin: tuple[float, float]
    shifted: Shifted
    strength: float  # how far the lines stand out, in standard errors
    sound: bool  # false if the hexes drift, as in a tilted scan, or if they fit as well in another place


def sample(plane: Plane, x: Plane, y: Plane) -> Plane:
    """The values between pixels, wrapping round at the edges."""
    height, width = plane.shape
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    right, lower = x - left, y - top
    above, below = (
        plane[row % height, left % width] * (1 - right) + plane[row % height, (left + 1) % width] * right
        for row in (top, top + 1)
    )
    return np.asarray(above * (1 - lower) + below * lower)


def match_lines(lines: Plane, across: float, down: float) -> Match | None:
    """None unless all three sides of the hexes are drawn, dark or light, along their whole length."""
    parts = _likeness_to_hexes(lines, across, down)
    whole = parts.sum(axis=0)
    sign = 1 if whole.max() >= -whole.min() else -1
    x, y = _peak(whole * sign, across, down)
    # Every other place in this lattice of half steps is a hex's centre.
    rows, halves = np.mgrid[-2 : int(lines.shape[0] / down) + 2, -2 : int(2 * lines.shape[1] / across) + 2]
    xs, ys = x + halves * across / 2, y + rows * down
    sides = sign * _along_sides(lines, xs, ys, across, down, (rows + halves) % 2 == 0)
    stretches = sides.reshape(-1, 3 * _STRETCHES)
    if np.isfinite(stretches).sum(axis=0).min() < _FEWEST_HEXES:
        return None
    means, errors = _mean_and_error(stretches, axis=0)
    if (means / errors).min() < _CERTAIN or means.min() < means.max() / 5 or _skips_columns(sides):
        return None
    row, half = _first_drawn(sides, ys[:, 0] / down), _first_drawn(sides.swapaxes(0, 1), xs[0] / across)
    row_starts_first = (rows[row, half] + halves[row, half]) % 2 == 0
    origin = float(xs[0, half if row_starts_first else half + 1]), float(ys[row, 0])
    strength = float(means.mean() / errors.mean())
    shifted: Shifted = "odd" if row_starts_first else "even"
    sound = _is_even(parts * sign, (x, y), across, down) and not _fits_from_a_corner(whole * sign)
    return Match(across, down, origin, shifted, strength, sound)


def _skips_columns(sides: Plane) -> bool:
    """Whether the upright sides are drawn only in every second column, every third and so on, as with squares."""
    upright = sides[:, :, 0].mean(axis=2)
    spacings = (spacing for spacing in _PRIMES if spacing * _FEWEST_COLUMNS <= upright.shape[1])
    spaced = (upright[:, first::spacing].ravel() for spacing in spacings for first in range(spacing))
    figures = (_mean_and_error(some, axis=0) for some in spaced)
    return any(mean + 2 * error < np.nanmean(upright) / 3 for mean, error in figures)


def _likeness_to_hexes(lines: Plane, across: float, down: float) -> Plane:
    """For each part of the picture, how well it matches hexes centred at each place in a tile two rows tall."""
    wide, tall = 2 * max(24, round(across / 2)), 2 * max(42, round(down))
    columns = ((np.arange(lines.shape[1]) + 0.5) / across * wide).round().astype(int) % wide
    rows = ((np.arange(lines.shape[0]) + 0.5) / down / 2 * tall).round().astype(int) % tall
    outline = np.zeros((tall, wide))
    points = np.concatenate([np.linspace(start, end, wide) for start, end in pairwise(_CORNERS)])
    for x, y in (points.T, (points + np.array((0.5, 1))).T):
        np.add.at(outline, ((y * tall / 2).round().astype(int) % tall, (x * wide).round().astype(int) % wide), 1)
    # Blurred by most of a pixel, since the lines are.
    frequencies = np.hypot(np.fft.fftfreq(tall, 2 * down / tall)[:, None], np.fft.rfftfreq(wide, across / wide))
    pattern = np.fft.rfft2(outline - outline.mean()).conj() * np.exp(-2 * (math.pi * 0.7 * frequencies) ** 2)
    likeness = np.empty((_PARTS**2, tall, wide), np.float32)
    for part, (ys, xs) in enumerate(product(*map(_cuts, lines.shape))):
        tile = np.bincount((rows[ys, None] * wide + columns[xs]).ravel(), lines[ys, xs].ravel(), wide * tall)
        likeness[part] = np.fft.irfft2(np.fft.rfft2(tile.reshape(tall, wide)) * pattern)
    return likeness


def _cuts(length: int) -> list[slice]:
    return [slice(length * part // _PARTS, length * (part + 1) // _PARTS) for part in range(_PARTS)]


def _peak(likeness: Plane, across: float, down: float) -> tuple[float, float]:
    tall, wide = likeness.shape
    row, column = divmod(int(likeness.argmax()), wide)
    return column / wide * across, row / tall * 2 * down


def _fits_from_a_corner(likeness: Plane) -> bool:
    """Hexes centred on the best fit's corners match half as well on a grid of hexes, and just as well on triangles."""
    from_a_corner = np.roll(likeness, round(len(likeness) / 3), axis=0).flat[likeness.argmax()]
    return bool(from_a_corner > 0.8 * likeness.max())


def _along_sides(lines: Plane, xs: Plane, ys: Plane, across: float, down: float, is_hex: NDArray[np.bool_]) -> Plane:
    """The line's strength by row, half column, side and stretch. NaN where there is no hex, or no picture."""
    points = max(2, round(across / 10))
    shares = np.linspace(0.08, 0.92, _STRETCHES * points)
    steps = _CORNERS[:-1, None] + np.diff(_CORNERS, axis=0)[:, None] * shares[:, None]
    x = xs[is_hex][:, None, None] + steps[..., 0] * across - 0.5
    y = ys[is_hex][:, None, None] + steps[..., 1] * down - 0.5
    inside = (x >= 0) & (y >= 0) & (x < lines.shape[1] - 1) & (y < lines.shape[0] - 1)
    sides = np.full((*xs.shape, 3, _STRETCHES), np.nan)
    sides[is_hex] = np.where(inside, sample(lines, x, y), np.nan).reshape(-1, 3, _STRETCHES, points).mean(axis=3)
    return sides


def _mean_and_error(values: Plane, axis: int) -> tuple[Plane, Plane]:
    """Of those that aren't NaN. A little is added to the spread, or a flawless drawing would have none."""
    count = np.isfinite(values).sum(axis=axis).clip(1)
    mean = np.nansum(values, axis=axis) / count
    variance = (np.nansum(values**2, axis=axis) / count - mean**2).clip(0)
    return mean, np.sqrt((variance + 0.05) / count)


def _first_drawn(sides: Plane, places: Plane) -> int:
    """The first row or half column that is in the picture, and isn't plainly its margin."""
    # A hex in the margin can share its right-hand sides with the map, but not those on its left.
    on_the_left = sides[:, :, :2, 2:].mean(axis=3)
    usual = np.nanmean(on_the_left)
    mean, error = _mean_and_error(on_the_left, axis=1)
    seen = np.isfinite(on_the_left).any(axis=1)
    blank = ((mean < usual / 3) & (mean + 1.5 * error < usual) | ~seen).all(axis=1)
    return int(np.argmax((places >= _NEARLY_WHOLE) & ~blank))


def _is_even(parts: Plane, centre: tuple[float, float], across: float, down: float) -> bool:
    """Whether each part that plainly shows hexes has them where the whole picture does."""
    strongest = parts.max()
    for part in parts:
        if part.max() > max(strongest / 3, 5 * part.std()):
            x, y = _peak(part, across, down)
            rows = round((y - centre[1]) / down)
            sideways = math.remainder(x - centre[0] - rows * across / 2, across)
            if math.hypot(sideways, y - centre[1] - rows * down) > max(1.5, _MOST_DRIFT * across):
                return False
    return True
