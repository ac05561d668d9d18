"""Tells a picture from other uploads by its first bytes."""

import re

_SUFFIXES = {
    "png": rb"\x89PNG",
    "jpg": rb"\xff\xd8\xff",
    "webp": rb"RIFF.{4}WEBP",
    # These are refused, but as pictures, and not as spreadsheets with no header.
    "gif": rb"GIF8[79]a",
    "bmp": rb"BM.{4}\0{4}",
    "tiff": rb"II\*\0|MM\0\*",
    "heic": rb".{4}ftyp(?:hei[cx]|mif1|avif)",
    "pdf": rb"%PDF-",
}


def picture_suffix(file: bytes) -> str | None:
    """None if the file isn't a picture."""
    return next((suffix for suffix, start in _SUFFIXES.items() if re.match(start, file, re.DOTALL)), None)
