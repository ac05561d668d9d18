"""Text as sprites."""

from dataclasses import dataclass
from functools import lru_cache

from font_source_sans_pro import font_files_ttf  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from rules.pictures.palette import INK
from rules.pictures.pen import Sprite, rounded, sketch

_UNASSIGNED = "\U0010ffff"  # no font has this character, so it draws as the "missing" box


@dataclass(frozen=True, slots=True)
class Style:
    size: int
    colour: str = INK
    face: str = "Semibold"
    halo: str = ""  # the colour of an outline, for text on a busy background
    plate: str = ""  # the colour of a filled label behind it


@lru_cache(maxsize=256)
def lettered(text: str, style: Style, widest: int = 2000) -> Sprite:
    """One line, anchored at its middle. What is wider than `widest` ends in an ellipsis."""
    return lettered_uncached(_fitted(legible(text), style, widest), style)


def lettered_uncached(text: str, style: Style) -> Sprite:
    """For callers with a cache of their own. It neither shortens the text nor drops missing characters."""
    font = _font(style.face, style.size)
    stroke = max(1, round(style.size / 9)) if style.halo else 0
    across = round(font.getlength(text) / 2 + (style.size * 0.36 if style.plate else stroke + 2))
    down = round(style.size * 0.62) + stroke
    image = Image.new("RGBA", (2 * across, 2 * down), (style.halo or style.colour) + "00")
    if style.plate:
        outline = rounded(1 - across, 1 - down, across - 1, down - 1, style.size / 4)
        plate = sketch(lambda pen: pen.shape(outline, style.plate, INK, 1.5), 1, across, down)
        image.paste(plate.image, (across + plate.left, down + plate.top))
    baseline = (across, down + round(style.size * 0.3))
    ImageDraw.Draw(image).text(
        baseline, text, style.colour, font, "ms", stroke_width=stroke, stroke_fill=style.halo or None
    )
    return Sprite(image, -across, -down)


@lru_cache(maxsize=1024)
def width_of(text: str, style: Style) -> float:
    return _font(style.face, style.size).getlength(text)


def legible(text: str) -> str:
    """The text without the characters that the font would draw as boxes."""
    return " ".join("".join(filter(_has_glyph, text)).split())


def in_two_lines(text: str, style: Style, widest: float) -> list[str]:
    """One line if it fits or is one word; otherwise the most even two."""
    words = text.split()
    if len(words) < 2 or width_of(text, style) <= widest:
        return [text]
    splits = ([" ".join(words[:count]), " ".join(words[count:])] for count in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(len, lines)))


def _fitted(text: str, style: Style, widest: int) -> str:
    font = _font(style.face, style.size)
    while len(text) > 1 and font.getlength(text) > widest:
        text = text[:-2].rstrip() + "…"
    return text


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    font = _font("Semibold", 12)
    return character.isascii() or bytes(font.getmask(character)) != bytes(font.getmask(_UNASSIGNED))


@lru_cache(maxsize=64)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has, so every host draws the same picture.
    return ImageFont.truetype(font_files_ttf[f"SourceSansPro{face}"], size, layout_engine=ImageFont.Layout.BASIC)
