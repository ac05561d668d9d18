"""The GM's own picture of the map, decoded, and pieces cut from it."""

import math
from dataclasses import dataclass

from PIL import Image

from rules.model.hex_grid import HexGrid
from rules.model.map_picture import MapPicture
from rules.pictures.palette import PAPER
from rules.pictures.picture_file import open_picture

Extent = tuple[float, float, float, float]  # left, top, right and bottom, in the uploaded picture's pixels

_PNG_SIGNATURE = b"\x89PNG"
# JPEG and WebP code blocks of up to 16 pixels a side, and a decoder blends colours a little way across their edges.
_BLOCK_BLEED = 20
_SCALING_BLEED = 4  # in pixels of the scaled picture: the reach of the Lanczos filter that scaled it


@dataclass(frozen=True, eq=False)
class MapArt:
    """It has no fog, so it is the GM's secret. Threads share it, so never edit its image."""

    image: Image.Image  # RGB, and scaled down if the upload was large
    size: tuple[int, int]  # of the upload
    bleed: float  # how far a colour may have spread in `image`, in the upload's pixels

    @property
    def bytes_in_memory(self) -> int:
        return 4 * self.image.width * self.image.height  # Pillow pads RGB to four bytes

    def cut(self, extent: Extent, size: tuple[int, int]) -> Image.Image:
        """That part of the picture, scaled to `size`. Whatever lies off the picture is blank paper."""
        left, right, start, end = self._span(0, extent, size)
        top, bottom, first, last = self._span(1, extent, size)
        piece = Image.new("RGB", size, PAPER)
        if left < right and top < bottom:
            inside, box = (right - left, bottom - top), (start, first, end, last)
            piece.paste(self.image.resize(inside, Image.Resampling.BILINEAR, box, reducing_gap=1), (left, top))
        return piece

    def bleed_in_cut(self, scale: float) -> float:
        """How many pixels a colour may spread in a cut that has `scale` pixels to each of the upload's."""
        enlargement = scale * self.size[0] / self.image.width
        return self.bleed * scale + 1.5 * max(1, enlargement)

    def _span(self, axis: int, extent: Extent, size: tuple[int, int]) -> tuple[int, int, float, float]:
        """Along one axis, the cut's pixels that are on the picture, and where those start and end in `image`."""
        start, step = extent[axis], (extent[axis + 2] - extent[axis]) / size[axis]
        first, last = max(0, math.ceil(-start / step)), min(size[axis], math.floor((self.size[axis] - start) / step))
        length = self.image.size[axis]
        scale = length / self.size[axis]
        return first, last, max(0, (start + first * step) * scale), min(length, (start + last * step) * scale)


def open_art(file: bytes) -> MapArt:
    opened = open_picture(file)
    scaling = 0 if opened.image.size == opened.size else _SCALING_BLEED * opened.size[0] / opened.image.width
    return MapArt(opened.image, opened.size, scaling + (0 if file.startswith(_PNG_SIGNATURE) else _BLOCK_BLEED))


def hex_piece(art: MapArt, picture: MapPicture, grid: HexGrid, hex_id: str, width: int) -> Image.Image:
    """The rectangle round a hex, `width` pixels wide. Its corners show the hex's neighbours: it is for the GM only."""
    xs, ys = zip(*picture.corners(grid, hex_id), strict=True)
    across, down = grid.extent([hex_id])
    return art.cut((min(xs), min(ys), max(xs), max(ys)), (width, round(width * down / across)))
