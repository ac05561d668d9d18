"""Opens an uploaded picture, or refuses it."""

import io
import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from rules.base.limits import MAX_FILE_BYTES, MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE, MEGABYTE, MIN_PICTURE_SIDE
from rules.base.refusal import Refusal

WORKING_PIXELS = 5_000_000  # 20 MB, beside the 120 MB of the largest picture while it is decoded
_KINDS = ("PNG", "JPEG", "WEBP")
_ON_ITS_SIDE = (5, 6, 7, 8)  # the EXIF orientations that swap width and height
_STRIP_PIXELS = 200_000
_BACKING = "white"
_TOO_LARGE = (
    f"A map's picture can have up to {MAX_PICTURE_PIXELS // 1_000_000} megapixels, "
    f"and {MAX_PICTURE_SIDE:,} pixels a side. Scale it down and upload it again."
)
# Decoding takes far more memory than any other work, so only one picture is decoded at a time.
_decoding = Lock()


@dataclass(frozen=True)
class OpenedPicture:
    image: Image.Image  # upright, opaque and RGB. Smaller than `size` if the upload was large
    size: tuple[int, int]  # of the upload, turned upright. A grid is measured in these pixels


def open_picture(data: bytes, most_pixels: int = WORKING_PIXELS) -> OpenedPicture:
    """A PNG, JPEG or WebP, or the first frame of an animated one, scaled down to `most_pixels` if it has more."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"That picture is over {MAX_FILE_BYTES // MEGABYTE} MB. Save it as a JPEG, or scale it down.")
    with _decoding, _refusing_bad_files():
        image, (width, height), orientation = _decoded(data, most_pixels)
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    return OpenedPicture(image, (height, width) if orientation in _ON_ITS_SIDE else (width, height))


@contextmanager
def _refusing_bad_files() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError as error:
        raise Refusal(f"That picture is too large. {_TOO_LARGE}") from error
    except UnidentifiedImageError as error:
        raise Refusal(
            "That file isn't a PNG, JPEG or WebP picture, or it is damaged. Save the map as one of those."
        ) from error
    except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
        raise Refusal("That picture is damaged or cut short. Save or download it again, and upload that.") from error


def _decoded(data: bytes, most_pixels: int) -> tuple[Image.Image, tuple[int, int], int]:
    """The scaled picture, the file's own size and its EXIF orientation. The whole picture is freed on return."""
    whole = Image.open(io.BytesIO(data), formats=_KINDS)
    width, height = whole.size
    if width * height > MAX_PICTURE_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        raise Refusal(f"That picture is too large, at {width:,} × {height:,} pixels. {_TOO_LARGE}")
    if min(width, height) < MIN_PICTURE_SIDE:
        raise Refusal(
            f"That picture is too small for a map, at {width:,} × {height:,} pixels. "
            f"Upload one of at least {MIN_PICTURE_SIDE} each way."
        )
    scale = min(1, math.sqrt(most_pixels / (width * height)))
    size = max(1, int(width * scale)), max(1, int(height * scale))
    drafted = whole.draft(None, size)  # a JPEG can be decoded at a fraction of its size
    image = _scaled(whole, drafted[1][2:] if drafted else whole.size, size)
    return image, (width, height), whole.getexif().get(ExifTags.Base.Orientation, 1)


def _scaled(whole: Image.Image, extent: tuple[float, float], size: tuple[int, int]) -> Image.Image:
    """Works in strips, since converting a whole picture would hold a second copy of it."""
    scaled = Image.new("RGB", size)
    step = extent[1] / size[1]
    rows, overlap = max(1, int(_STRIP_PIXELS / whole.width / step)), math.ceil(step) + 1
    for row in range(0, size[1], rows):
        end = min(row + rows, size[1])
        top, bottom = max(0, int(row * step) - overlap), min(whole.height, int(end * step) + overlap)
        strip = _opaque(whole.crop((0, top, whole.width, bottom)))
        box = (0, row * step - top, extent[0], min(end * step - top, strip.height))
        scaled.paste(strip.resize((size[0], end - row), Image.Resampling.HAMMING, box), (0, row))
    return scaled


def _opaque(strip: Image.Image) -> Image.Image:
    if strip.mode == "I;16":  # which `convert` would clip to white
        strip = strip.point(lambda level: level / 257)
    if strip.has_transparency_data:
        strip = Image.alpha_composite(Image.new("RGBA", strip.size, _BACKING), strip.convert("RGBA"))
    return strip.convert("RGB")
