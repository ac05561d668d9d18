"""Opens an uploaded picture, or refuses it."""

import io
import logging
import math
from dataclasses import dataclass
from threading import Lock

from PIL import Image, UnidentifiedImageError

from rules.base.limits import MAX_FILE_BYTES, MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE, MEGABYTE, MIN_PICTURE_SIDE
from rules.base.refusal import Refusal

WORKING_PIXELS = 5_000_000  # 20 MB
_KINDS = ("PNG", "JPEG", "WEBP")
_WHITE = 255
_TOO_LARGE = (
    f"A map's picture can have up to {MAX_PICTURE_PIXELS // 1_000_000} megapixels, "
    f"and {MAX_PICTURE_SIDE:,} pixels a side. Scale it down and upload it again."
)
_DAMAGED = "That picture is damaged or cut short. Save or download it again, and upload that."
# Decoding takes far more memory than any other work, so only one picture is decoded at a time.
_decoding = Lock()
logging.getLogger("pyvips").setLevel(logging.ERROR)  # it reports each step of its work


@dataclass(frozen=True)
class OpenedPicture:
    image: Image.Image  # upright, opaque and RGB. Smaller than `size` if the upload was large
    size: tuple[int, int]  # of the upload, turned upright. A grid is measured in these pixels


def open_picture(data: bytes, most_pixels: int = WORKING_PIXELS) -> OpenedPicture:
    """A PNG, JPEG or WebP, or the first frame of an animated one, scaled down to `most_pixels` if it has more."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"That picture is over {MAX_FILE_BYTES // MEGABYTE} MB. Save it as a JPEG, or scale it down.")
    _require_usable_size(data)
    with _decoding:
        return _decoded(data, most_pixels)


def _require_usable_size(data: bytes) -> None:
    """Reads only the header. It also keeps every other kind of file away from libvips, which would try to load it."""
    try:
        width, height = Image.open(io.BytesIO(data), formats=_KINDS).size
    except Image.DecompressionBombError as error:
        raise Refusal(f"That picture is too large. {_TOO_LARGE}") from error
    except UnidentifiedImageError as error:
        raise Refusal(
            "That file isn't a PNG, JPEG or WebP picture, or it is damaged. Save the map as one of those."
        ) from error
    except (OSError, ValueError) as error:
        raise Refusal(_DAMAGED) from error
    if width * height > MAX_PICTURE_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        raise Refusal(f"That picture is too large, at {width:,} × {height:,} pixels. {_TOO_LARGE}")
    if min(width, height) < MIN_PICTURE_SIDE:
        raise Refusal(
            f"That picture is too small for a map, at {width:,} × {height:,} pixels. "
            f"Upload one of at least {MIN_PICTURE_SIDE} each way."
        )


def _decoded(data: bytes, most_pixels: int) -> OpenedPicture:
    """libvips scales a picture while it decodes it. Pillow would hold all of it, and four copies of a WebP."""
    # Imported here, so that only a bot that reads a picture loads it.
    import pyvips  # type: ignore[import-untyped]

    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)  # each thread would hold buffers of its own
    try:
        upright = pyvips.Image.new_from_buffer(data, "").autorot()
        scale = min(1, math.sqrt(most_pixels / (upright.width * upright.height)))
        width, height = int(upright.width * scale), int(upright.height * scale)
        scaled = pyvips.Image.thumbnail_buffer(data, width, height=height, size="force", option_string="fail_on=error")
        scaled = scaled.colourspace("srgb")
        pixels = (scaled.flatten(background=_WHITE) if scaled.hasalpha() else scaled).write_to_memory()
    except pyvips.Error as error:
        raise Refusal(_DAMAGED) from error
    return OpenedPicture(Image.frombytes("RGB", (width, height), pixels), (upright.width, upright.height))
