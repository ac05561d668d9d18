"""Shared colours. Meaning never rests on colour alone: a shape, a pattern or a word always repeats it."""

from PIL import ImageColor

INK = "#33281f"
FADED_INK = "#6e5f4b"
PAPER = "#f1e6cb"
CREAM = "#fffaea"
ROYAL = "#7a1633"
GOLD = "#f4bf3a"
NIGHT = "#2b2440"
WATER = "#6fb1d8"
DEEP_WATER = "#35709f"
FOAM = "#d9eef7"
STONE = "#c4c0b6"
DARK_STONE = "#85827d"
WOOD = "#a8703c"
PALE_WOOD = "#e6c48c"
ROOF = "#c9503a"
SLATE = "#5f7896"
LEAF = "#4f8a4a"
DARK_LEAF = "#2f6240"
SAND = "#ecd9a6"


def mixed(colour: str, other: str, share: float) -> str:
    """A blend of two colours, in which `share` is the part of `other`, from 0 to 1."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(start + (end - start) * share):02x}" for start, end in pairs)


def translucent(colour: str, opacity: float) -> str:
    return f"{colour}{round(opacity * 255):02x}"
