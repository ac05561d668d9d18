"""Searches a picture for a hex grid: the steps at which its thin lines repeat, each then tested against the lines.

Everything here is for pointy tops. Flat tops are the same search on the picture's transpose.
"""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageFilter

from rules.base.limits import MIN_PICTURE_SIDE
from rules.pictures.grid_fit import ROW_SPACING, SMALLEST_HEX, GridFit
from rules.pictures.grid_lines import Match, Plane, match_lines, sample
from rules.pictures.picture_file import OpenedPicture

_MOST_PIXELS = 2_500_000
_WIDEST_HEX = 420  # pixels. A wider one is found at the next scale
_SQUASHES = np.linspace(0.84, 1.18, 137)  # square tiles laid as hexes are stretched by 1.155
_NEIGHBOURS = ((1, 0), (0.5, 1), (-0.5, 1), (0, 2), (1.5, 1), (-1.5, 1))  # in steps across and down
_CANDIDATES = 4
_NEARLY_AS_STRONG = 0.9


def search(picture: OpenedPicture) -> GridFit | None:
    found = []
    for grey in _scales(picture.image):
        lines = _thin_lines(grey)
        repeats = _autocorrelation(lines)
        for flat in (False, True):
            turned, turned_repeats = (lines.T, repeats.T) if flat else (lines, repeats)
            for across, down in _likely_steps(turned_repeats, turned.shape):
                if match := match_lines(turned, *_refined(turned_repeats, across, down)):
                    found.append((match, flat, grey.size))
    if not found:
        return None
    # A multiple or a fraction of the true grid lies on some of its lines, so only the strongest matches can be right.
    # Of those, the one at the largest scale is placed most exactly.
    enough = _NEARLY_AS_STRONG * max(match.strength for match, _, _ in found)
    match, flat, size = max(found, key=lambda each: (each[0].strength >= enough, each[2], each[0].strength))
    return _as_fit(match, flat, picture.size[0] / size[0], picture.size[1] / size[1]) if match.sound else None


def _as_fit(match: Match, flat: bool, wider: float, taller: float) -> GridFit:
    x, y = match.origin
    if flat:
        return GridFit("flat", match.shifted, (y * wider, x * taller), match.down * wider, match.across * taller)
    return GridFit("pointy", match.shifted, (x * wider, y * taller), match.across * wider, match.down * taller)


def _scales(image: Image.Image) -> Iterator[Image.Image]:
    """The picture in grey, halved again and again, so that a line of any width is thin in one of them."""
    grey = image.convert("L")
    scale = min(1, (_MOST_PIXELS / (image.width * image.height)) ** 0.5)
    while min(image.size) * scale >= MIN_PICTURE_SIDE:
        yield grey.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.HAMMING)
        scale /= 2


def _thin_lines(grey: Image.Image) -> Plane:
    """How much darker each pixel is than those round it, for the contrast there: a faint line counts as much as ink."""
    darker: Plane = np.asarray(grey.filter(ImageFilter.GaussianBlur(2)), np.float32) - np.asarray(grey)
    busy = Image.fromarray((np.abs(darker) * 4).clip(0, 255).astype(np.uint8)).filter(ImageFilter.BoxBlur(4))
    darker /= np.asarray(busy, np.float32) / 4 + 1
    darker -= darker.mean()
    return darker


def _autocorrelation(lines: Plane) -> Plane:
    """How like itself the picture is when moved down and across. Negative moves wrap round."""
    shape = [-(-side // 64) * 64 for side in lines.shape]  # sizes that the FFT is quick at
    power = np.abs(np.fft.rfft2(lines, shape)) ** 2
    power[0, :] = power[:, 0] = 0  # a frame or a ruled line matches itself at every move along it
    return np.fft.irfft2(power, shape)


def _likely_steps(repeats: Plane, shape: tuple[int, ...]) -> Iterator[tuple[float, float]]:
    """The steps across and down at which a hex's neighbours all repeat best."""
    widths = np.arange(SMALLEST_HEX, min(_WIDEST_HEX, min(shape) / 2.5), 0.5)
    across, down = widths[:, None], widths[:, None] * ROW_SPACING * _SQUASHES
    likeness = np.sort([sample(repeats, across * x, down * y) for x, y in _NEIGHBOURS], axis=0)
    scores = likeness[:4].sum(axis=0)  # leaving out the best two, which a square grid or stripes can supply
    best = scores.max(axis=1)
    for _ in range(_CANDIDATES):
        at = best.argmax()
        yield float(widths[at]), float(down[at, scores[at].argmax()])
        best[np.abs(widths - widths[at]) <= 2] = -np.inf


def _refined(repeats: Plane, across: float, down: float) -> tuple[float, float]:
    """Sharpens the steps on ever farther hexes, where a small error has grown into a large one."""
    nudges = np.linspace(-1.5, 1.5, 13)
    for reach in (2, 4, 8, 16, 32):
        columns = max(1, min(reach, int(repeats.shape[1] / across / 2)))
        rows = max(1, min(reach, int(repeats.shape[0] / down / 2)))
        y, x = np.mgrid[: rows + 1, -columns:columns].reshape(2, -1)
        widths, heights = across + nudges / columns, down + nudges / rows
        scores = sample(repeats, widths[:, None, None] * (x + y % 2 / 2), heights[:, None] * y).sum(axis=2)
        wide, tall = np.unravel_index(scores.argmax(), scores.shape)
        across, down = float(widths[wide]), float(heights[tall])
    return across, down
